"""A fresh `gridx label` process, against a plain script: python benchmarks/one_paragraph.py PLAIN_SCRIPT

PLAIN_SCRIPT takes a paragraph and embeds it with sentence-transformers' defaults.
"""

import sys
from statistics import median

from processes import GRIDX, timed

import gridx

PARAGRAPH = (
    "Our direct emissions fell by 12% to 18,240 tonnes of CO2e after we replaced two gas boilers with heat pumps."
)
RUNS = 5


def main(plain_script: str) -> None:
    gridx.Installation("mpnet").setup()
    commands = ([sys.executable, plain_script, PARAGRAPH], [*GRIDX, "label", PARAGRAPH, "--no-validate"])
    runs = [[timed(*command)[0] for command in commands] for _ in range(RUNS)]
    plain, ours = map(median, zip(*runs, strict=True))
    print(f"median of {RUNS}: plain script {plain:.2f} s, gridx {ours:.2f} s, {plain / ours:.1f} times")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
