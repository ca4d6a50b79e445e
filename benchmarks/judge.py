"""LLM time for a report, against the paper's way: python benchmarks/judge.py MODEL PDF

The baseline is the paper method with one call for every triple, each generating a short reply in full.
"""

import sys
import tempfile
import time

import ollama

import gridx
from gridx.models.ollama import OPTIONS, Ollama

# Room for "Answer: Yes". A small model would talk on, which would flatter the ratio.
REPLY_TOKENS = 8


class FullCallJudge(gridx.OllamaJudge):
    def p_yes(self, prompt: str) -> float:
        with ollama.Client(Ollama().url, trust_env=False) as client:
            options = OPTIONS | {"num_predict": REPLY_TOKENS}
            reply = client.chat(self.name, [{"role": "user", "content": prompt}], options=options)
        return float("yes" in (reply.message.content or "").lower())


def judging_seconds(pdf: str, method: str, judge: gridx.OllamaJudge) -> float:
    with tempfile.TemporaryDirectory() as folder:
        store = gridx.Store(folder)
        store.index(pdf, method=method)
        judge.p_yes("Loads the model.")
        start = time.perf_counter()
        summary = store.validate(judge)
        seconds = time.perf_counter() - start
    print(f"{method}: {summary.asked} calls and {summary.decided_by_confidence} skipped, {seconds:.1f} s")
    return seconds


def main(model: str, pdf: str) -> None:
    baseline = judging_seconds(pdf, "paper", FullCallJudge(model))
    print(f"{baseline / judging_seconds(pdf, 'default', gridx.OllamaJudge(model)):.2f} times less LLM time")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
