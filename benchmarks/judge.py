"""The judge's calls for each report, against the paper's way: python benchmarks/judge.py STORE [MODEL]

The baseline is the paper method, with a call for every label. Without a MODEL the calls are only counted. With one, a
sample of each method's calls is timed, the paper's generating a short reply in full.
"""

import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable

import gridx
from gridx.models.ollama import Ollama

# Room for "Answer: Yes". A small model would talk on, which would flatter the ratio.
REPLY_TOKENS = 8
TIMED_CALLS = 10


class CountingJudge:
    name = identity = "counting"
    threshold, concurrency = 0.5, 1

    def __init__(self) -> None:
        self.prompts: list[str] = []

    def p_yes(self, prompt: str) -> float:
        self.prompts.append(prompt)
        return 0.5


def prompts_of(store: gridx.Store, method: str) -> list[str]:
    judge = CountingJudge()
    store.relabel(method=method, policy="conservative")
    store.validate(judge, rejudge=True)
    print(f"{method}: {len(judge.prompts) / len(store.reports()):.0f} calls for each report")
    return judge.prompts


def seconds_for(prompts: list[str], call: Callable[[str], object]) -> float:
    first, *timed = random.Random(0).sample(prompts, min(len(prompts), TIMED_CALLS + 1))
    call(first)
    start = time.perf_counter()
    for prompt in timed:
        call(prompt)
    return (time.perf_counter() - start) / len(timed) * len(prompts)


def main(path: str, model: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = gridx.Store(shutil.copytree(path, folder, dirs_exist_ok=True))
        paper, default = prompts_of(store, "paper"), prompts_of(store, "default")
    print(f"{len(default) / len(paper):.3f} of the paper method's calls")
    if model:
        baseline = seconds_for(paper, lambda prompt: Ollama(model).text("", prompt, REPLY_TOKENS))
        print(f"{baseline / seconds_for(default, gridx.OllamaJudge(model).p_yes):.1f} times less LLM time")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
