"""Time claim extraction on a report, against its encoder run plainly: float32, batches of 16 in reading order.

Usage: python benchmarks/claims.py REPORT.pdf MODEL_DIR
"""

import argparse
import time
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

import gridx
from gridx.claims.card import read_card
from gridx.claims.sentences import sentence_spans
from gridx.models.hub import model_folder

BATCH = 16


def plain_seconds(sentences: list[str], encoder: str) -> float:
    folder = model_folder(encoder)
    tokenizer, network = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    start = time.perf_counter()
    with torch.no_grad():
        for first in range(0, len(sentences), BATCH):
            network(**tokenizer(sentences[first : first + BATCH], padding=True, truncation=True, return_tensors="pt"))
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    parser.add_argument("model", type=Path)
    arguments = parser.parse_args()
    document = gridx.inspect(arguments.report)
    texts = [paragraph.text for paragraph in document.paragraphs if paragraph.kind != "table"]
    sentences = [text[start:end] for text in texts for start, end in sentence_spans(text)]

    start = time.perf_counter()
    claims = sum(map(len, gridx.ClaimExtractor(arguments.model, device="cpu").extract(texts)))
    seconds = time.perf_counter() - start
    print(f"{document.pages} pages, {len(sentences)} sentences, {claims} claims")
    print(f"gridx, with loading: {seconds:.1f} s ({100 * seconds / document.pages:.0f} s per 100 pages)", flush=True)
    plain = plain_seconds(sentences, read_card(arguments.model).recipe["encoder"])
    print(f"plain encoder, without loading: {plain:.1f} s ({plain / seconds:.1f} times as long)")


if __name__ == "__main__":
    main()
