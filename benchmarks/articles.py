"""Times the article comparison on unseen news, and measures its memory at the size limit."""

import argparse
import multiprocessing
import random
import statistics
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

from paraphrase import Detector
from paraphrase.options import ModelName
from paraphrase.text.reading import read_article
from paraphrase_training.corpora.news import language_of, read_news
from paraphrase_training.generation.rewriting import Rewriter

NEWS = {"en": "en/bbc-news", "zh": "zh/news-sogou", "ru": "ru/tg-news-articles"}
THESAURI = ("en/wordnet", "zh/cilin", "ru/synonyms-aot")
SENTENCES = 30
LENGTHS = (20_000, 200_000)

Pair = tuple[str, str]


class Newsroom:
    """Hands out each article once, so that nothing is cached."""

    def __init__(self, data: Path, source: str, rewriter: Rewriter) -> None:
        self._language, self._rewriter, self._rng = language_of(source), rewriter, random.Random(0)
        articles = read_news(data, source)
        self._articles = iter(self._rng.sample(articles, len(articles)))

    def sentences(self, count: int = 0, characters: int = 0) -> list[str]:
        lines: list[str] = []
        while len(lines) < count or sum(map(len, lines)) < characters:
            lines += [passage.whole.text for passage in read_article(next(self._articles).text).passages]
        return lines[:count] if count else lines

    def rewritten(self, lines: list[str]) -> list[str]:
        return [self._rewriter.rewrite(line, self._language, 0.9, self._rng) for line in lines]


def measure(model: ModelName, pairs: list[Pair]) -> tuple[list[float], float]:
    """Seconds for each pair, and the most megabytes that the process held."""
    process, peaks, finished = psutil.Process(), [0], threading.Event()

    def watch() -> None:
        while not finished.wait(0.02):
            peaks.append(process.memory_info().rss)

    seconds = []
    with Detector(redis_url=None) as detector:
        detector.warm_up()
        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            for pair in pairs:
                started = time.perf_counter()
                detector.compare_articles(*pair, model=model)
                seconds.append(time.perf_counter() - started)
        finally:
            finished.set()
            watcher.join()
    return seconds, max(*peaks, process.memory_info().rss) / 1e6


def in_fresh_process(model: ModelName, pairs: list[Pair]) -> tuple[list[float], float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, model, pairs).result()


def workloads(data: Path, languages: list[str], count: int, lengths: list[int]) -> dict[str, list[Pair]]:
    rewriter = Rewriter(data, THESAURI)
    rooms = {language: Newsroom(data, NEWS[language], rewriter) for language in languages}
    loads: dict[str, list[Pair]] = {}
    for language, room in rooms.items():
        loads[f"{language}, {SENTENCES} sentences"] = pairs = []
        for number in range(count):
            lines = room.sentences(SENTENCES)
            other = room.sentences(SENTENCES) if number % 2 else room.rewritten(lines)
            pairs.append(("\n".join(lines), "\n".join(other)))
        for length in lengths:
            lines = room.sentences(characters=length)
            texts = "\n".join(lines)[:length], "\n".join(room.rewritten(lines))[:length]
            loads[f"{language}, {length:,} characters"] = [texts]
    return loads


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--models", nargs="+", choices=("hybrid", "wurae"), default=["hybrid", "wurae"])
    parser.add_argument("--languages", nargs="+", choices=NEWS, default=list(NEWS))
    parser.add_argument("--pairs", type=int, default=20, help="of 30 sentences; half are rewrites")
    parser.add_argument("--lengths", nargs="*", type=int, default=LENGTHS, help="in characters, a pair each")
    arguments = parser.parse_args()
    loads = workloads(arguments.data, arguments.languages, arguments.pairs, arguments.lengths)
    print("| two articles | model | median s | slowest s | peak MB |\n| --- | --- | --: | --: | --: |")
    for name, pairs in loads.items():
        for model in arguments.models if pairs else ():
            seconds, megabytes = in_fresh_process(model, pairs)
            figures = f"{statistics.median(seconds):.3f} | {max(seconds):.3f} | {megabytes:.0f}"
            print(f"| {name} | `{model}` | {figures} |", flush=True)


if __name__ == "__main__":
    main()
