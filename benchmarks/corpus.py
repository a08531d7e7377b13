"""Measures `paraphrase corpus candidates` on ParaPhraser: how many of its pairs are paraphrases."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from paraphrase.corpus.spelling import text_key
from paraphrase_training.corpora.files import read_rows

METHODS = ("cosine", "no-synonyms", "wurae", "hybrid")


def candidates(headlines: Path, method: str) -> set[frozenset[str]]:
    sheet, nothing = headlines.with_name("sheet.jsonl"), headlines.with_name("nothing.txt")
    nothing.touch()
    flags = {"cosine": [], "no-synonyms": ["--synonyms", str(nothing)]}.get(method, ["--model", method])
    command = ["corpus", "candidates", str(headlines), "--output", str(sheet), "--random-share", "0", *flags]
    subprocess.run([sys.executable, "-m", "paraphrase", *command], check=True, stdout=subprocess.DEVNULL)
    return {key_of(row) for row in read_rows(sheet)}


def key_of(row: dict[str, str]) -> frozenset[str]:
    return frozenset((text_key(row["text_a"]), text_key(row["text_b"])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--split", choices=("train", "test"), default="test")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    arguments = parser.parse_args()
    rows = read_rows(arguments.data / f"ru/paraphraser/{arguments.split}.jsonl.gz")
    labels = {key: row["label"] for row in rows if len(key := key_of(row)) == 2}
    texts = sorted({row[side] for row in rows for side in ("text_a", "text_b")})
    paraphrases = sum(labels.values())
    print(
        f"{len(texts):,} headlines; {paraphrases / len(labels):.1%} of {len(labels):,} pairs are positive\n"
    )
    print("| method | candidates | with a label | precision | recall |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        headlines = Path(folder, "headlines.txt")
        headlines.write_text("\n".join(texts), encoding="utf-8")
        for method in arguments.methods:
            found = candidates(headlines, method)
            known = [labels[pair] for pair in found if pair in labels]
            figures = f"{sum(known) / len(known):.2%} | {sum(known) / paraphrases:.1%}"
            print(f"| {method} | {len(found):,} | {len(known):,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
