"""Times `paraphrase mine --passages` on folders of long texts under one header, with copying planted."""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.articles import NEWS, THESAURI, Newsroom
from benchmarks.mining import SENTENCE_END, run_and_watch
from paraphrase_training.corpora.files import read_rows
from paraphrase_training.corpora.news import read_news
from paraphrase_training.generation.rewriting import Rewriter

SOURCES = ("en/bbc-news", "en/allsides-news")
WORDS = 1000
HEADER = (
    "Media Studies, second assignment\n\n"
    "Report on the week's news in about a thousand words. Use your own words, and hand it in by Friday.\n\n"
)
KINDS = ("rewritten", "paragraph copied", "paragraph reworded")
PLANTED_EVERY = 8
LIFTED_SENTENCES = 4


def essays_of(data: Path, count: int) -> list[list[str]]:
    """News articles, joined until there are enough words. No sentence is used twice."""
    articles = [article.text for source in SOURCES for article in read_news(data, source)]
    random.Random(0).shuffle(articles)
    essays: list[list[str]] = [[]]
    for line in dict.fromkeys(
        line for text in articles for line in SENTENCE_END.split(text) if len(line) > 30
    ):
        if sum(len(each.split()) for each in essays[-1]) >= WORDS:
            if len(essays) == count:
                return essays
            essays.append([])
        essays[-1].append(line)
    raise SystemExit(f"The corpora make only {len(essays) - 1:,} essays.")


def write_class(folder: Path, essays: list[list[str]], room: Newsroom) -> dict[tuple[str, str], str]:
    """Returns the kind of each planted pair."""
    planted, half = {}, len(essays) // 2
    for number, lines in enumerate(essays):
        if number >= half and number % (PLANTED_EVERY // 2) == 0:
            source, kind = essays[number - half], KINDS[len(planted) % len(KINDS)]
            taken = source[10 : 10 + LIFTED_SENTENCES]
            taken = taken if kind == "paragraph copied" else room.rewritten(taken)
            lines = room.rewritten(source) if kind == "rewritten" else lines[:20] + taken + lines[20:]
            planted[f"{number - half:05}.txt", f"{number:05}.txt"] = kind
        (folder / f"{number:05}.txt").write_text(HEADER + "\n\n".join(lines), encoding="utf-8")
    return planted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--sizes", nargs="+", type=int, default=[200, 2000])
    arguments = parser.parse_args()
    essays = essays_of(arguments.data, max(arguments.sizes))
    room = Newsroom(arguments.data, NEWS["en"], Rewriter(arguments.data, THESAURI[:1]))
    print(f"| essays | s | CPU s | peak MB | {' | '.join(KINDS)} | other pairs |\n|" + "--:|" * 8)
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as name:
            folder, output = Path(name, "class"), Path(name, "pairs.jsonl")
            folder.mkdir()
            planted = write_class(folder, essays[:size], room)
            flags = ["--output", str(output), "--passages", "--min-grade", "precise"]
            wall, cpu, megabytes = run_and_watch(
                [sys.executable, "-m", "paraphrase", "mine", str(folder), *flags]
            )
            found = [planted.get((row["place_a"], row["place_b"])) for row in read_rows(output)]
        cells = " | ".join(f"{found.count(kind)} of {[*planted.values()].count(kind)}" for kind in KINDS)
        print(
            f"| {size:,} | {wall:.0f} | {cpu:.0f} | {megabytes:,.0f} | {cells} | {found.count(None)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
