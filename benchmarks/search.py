"""What a search and `mine` find, beside a cosine search with the same encoder."""

import argparse
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.tickets import Labelled, mistyped, signed, signed_with_remarks, tickets
from paraphrase import Detector
from paraphrase.graders.hybrid import embed
from paraphrase.inference.encodings import Encodings
from paraphrase.store.collection import Collection
from paraphrase.text.reading import read_article, read_sentence
from paraphrase_training.corpora.files import read_rows

TOP_K = 5
COSINE_DEPTH = 10
SURE = 0.9
A_CROWD = 40  # texts of one intent, as in banking77's test split
DRESSES: dict[str, Callable[[str, random.Random], str]] = {
    "with slips": mistyped,
    "greeted and signed": signed,
    "signed, with two more sentences": signed_with_remarks,
}


class Trial(NamedTuple):
    queries: list[Labelled]
    archive: list[Labelled]


def texts_of(items: Sequence[Labelled]) -> list[str]:
    return [each.text for each in items]


def by_matter(items: Sequence[Labelled], rng: random.Random) -> list[list[Labelled]]:
    clusters = defaultdict(list)
    for each in rng.sample(items, len(items)):
        clusters[each.matter].append(each)
    return list(clusters.values())


def banking(arguments: argparse.Namespace, rng: random.Random) -> list[list[Labelled]]:
    rows = read_rows(arguments.data / f"en/banking77/{arguments.split}.jsonl.gz")
    intents = by_matter([Labelled(row["text"].strip(), row["intent"]) for row in rows], rng)
    return [each[:A_CROWD] for each in intents]


def split_off(items: list[Labelled], count: int, rng: random.Random) -> Trial:
    items = rng.sample(items, len(items))
    return Trial(items[:count], items[count:])


def news(arguments: argparse.Namespace, rng: random.Random) -> Trial:
    """A newspaper's sentences, against the agency's on the same events."""
    rows = [row for row in read_rows(arguments.data / "en/meter/all.jsonl.gz") if row["label"] == 1]
    events = list({row["group"]: row for row in rows}.values())[arguments.split == "test" :: 2]
    trial = Trial([], [])
    for row in rng.sample(events, len(events)):
        for side, field, most in ((trial.queries, "text_b", 6), (trial.archive, "text_a", 25)):
            lines = [each.whole.text for each in read_article(row[field]).passages]
            side += [Labelled(line, None) for line in lines if 40 <= len(line) <= 300][:most]
        if len(trial.archive) >= arguments.archive:
            break
    return Trial(rng.sample(trial.queries, min(arguments.queries, len(trial.queries))), trial.archive)


def halved(clusters: list[list[Labelled]], queries: int, kept: int) -> Trial:
    """Every other cluster is in the archive with `kept` texts. The queries of the rest have no duplicate."""
    each = -(-queries // len(clusters))
    asked = [text for cluster in clusters for text in cluster[:each]]
    return Trial(asked, [text for cluster in clusters[::2] for text in cluster[each : each + kept]])


def quora(arguments: argparse.Namespace, rng: random.Random) -> Trial:
    """Half the queries have their duplicate in the archive, and half a question that only looks like them."""
    rows = read_rows(arguments.data / f"en/qqp/{arguments.split}.jsonl.gz")
    trial = Trial([], [])
    for label in (0, 1):
        for row in rng.sample([row for row in rows if row["label"] == label], arguments.queries // 2):
            trial.queries.append(Labelled(row["text_a"], row["text_a"]))
            trial.archive.append(Labelled(row["text_b"], row["text_a" if label else "text_b"]))
    return trial


@contextmanager
def stored(detector: Detector, texts: list[str]) -> Iterator[Collection]:
    collection = detector.collection("benchmark")
    collection.add({"id": str(place), "text": text} for place, text in enumerate(texts))
    yield collection
    collection.drop()


def cosines(detector: Detector, queries: list[str], archive: list[str]) -> np.ndarray:
    sentences = [read_sentence(text).sentence for text in queries + archive]
    vectors = embed(sentences, Encodings(detector._models, detector._cache, sentences, ["states"]))
    return vectors[: len(queries)] @ vectors[len(queries) :].T


def recall(detector: Detector, arguments: argparse.Namespace) -> None:
    print("| archive | pairs judged | accepted | `mine` | search | cosine's top 10 | cosine's top 5 |")
    print("|---|" + "--:|" * 6)
    for name in arguments.sets or ("news", "tickets", "banking77"):
        rng = random.Random(0)
        if name == "news":
            trial = news(arguments, rng)
        elif name == "tickets":
            trial = split_off(tickets(arguments.split), arguments.queries, rng)
        else:
            intents = banking(arguments, rng)[: round((arguments.archive + arguments.queries) / A_CROWD)]
            trial = split_off([each for intent in intents for each in intent], arguments.queries, rng)
        queries, archive = map(texts_of, trial)
        verdicts = detector.compare_many((query, text) for query in queries for text in archive)
        every = np.reshape([verdict.probability for verdict in verdicts], (len(queries), -1))
        mined, searched = np.zeros(every.shape, bool), np.zeros(every.shape, bool)
        for pair in detector.mine(queries, archive).pairs:
            mined[pair.index_a, pair.index_b] = True
        with stored(detector, archive) as collection:
            for row, query in enumerate(queries):
                searched[row, [int(hit.id) for hit in collection.search(query, top_k=TOP_K)]] = True
        ranks = np.argsort(np.argsort(-cosines(detector, queries, archive)))
        for title, accepted in ((name, every >= 0.5), (f"{name}, at {SURE} or more", every >= SURE)):
            # A search gives five texts at most, so no more are owed to one query.
            total, owed = max(1, accepted.sum()), max(1, np.minimum(accepted.sum(axis=1), TOP_K).sum())
            ways = (mined, total), (searched, owed), (ranks < COSINE_DEPTH, total), (ranks < TOP_K, owed)
            shares = " | ".join(f"{(found & accepted).sum() / whole:.1%}" for found, whole in ways)
            print(f"| {title} | {every.size:,} | {accepted.sum():,} | {shares} |", flush=True)


def first(detector: Detector, arguments: argparse.Namespace) -> None:
    print(
        "| queries | | right | false hits | cosine: right | false hits | its threshold | ours at its best |"
    )
    print("|---|" + "--:|" * 7)
    for name in arguments.sets or ("tickets", "qqp", "banking77"):
        rng = random.Random(0)
        if name == "qqp":
            trial = quora(arguments, rng)
        elif name == "tickets":
            trial = halved(by_matter(tickets(arguments.split), rng), arguments.queries, 1)
        else:
            trial = halved(banking(arguments, rng), arguments.queries, 8)
        archive, matters = texts_of(trial.archive), [each.matter for each in trial.archive]
        has_one = np.array([each.matter in matters for each in trial.queries])
        forms = {name: texts_of(trial.queries)}
        for title, dress in DRESSES.items() if name == "tickets" else ():
            forms[f"{name}, {title}"] = [dress(text, rng) for text in forms[name]]
        with stored(detector, archive) as collection:
            for title, queries in forms.items():
                hits = [collection.search(query, top_k=TOP_K)[0] for query in queries]
                scores = cosines(detector, queries, archive)
                ours, theirs = (
                    Firsts(np.array(values), has_one, is_right(trial, places))
                    for values, places in (
                        ([hit.probability for hit in hits], [int(hit.id) for hit in hits]),
                        (scores.max(axis=1), scores.argmax(axis=1)),
                    )
                )
                cut, own_cut = theirs.best_threshold(), ours.best_threshold()
                tuned = f"{ours.at(own_cut).replace(' |', ',')} at {own_cut:.2f}"
                print(
                    f"| {title} | {len(queries)} | {ours.at(0.5)} | {theirs.at(cut)} | {cut:.2f} | {tuned} |"
                )


def is_right(trial: Trial, places: Sequence[int]) -> np.ndarray:
    pairs = zip(trial.queries, places, strict=True)
    return np.array([query.matter == trial.archive[place].matter for query, place in pairs])


class Firsts(NamedTuple):
    """Of each query's first result."""

    scores: np.ndarray
    has_one: np.ndarray
    is_right: np.ndarray

    def shares(self, threshold: float) -> tuple[float, float]:
        is_hit = self.scores >= threshold
        return (is_hit & self.is_right)[self.has_one].mean(), is_hit[~self.has_one].mean()

    def at(self, threshold: float) -> str:
        return "{:.0%} | {:.0%}".format(*self.shares(threshold))

    def best_threshold(self) -> float:
        """Chosen on these very queries, which flatters it."""
        return max(np.sort(self.scores), key=lambda threshold: np.subtract(*self.shares(threshold)))


def groups(detector: Detector, arguments: argparse.Namespace) -> None:
    archive = tickets(arguments.split)
    found = detector.mine(texts_of(archive)).groups
    mixed = [group for group in found if len({archive[index].matter for index in group}) > 1]
    together = sum(
        archive[a].matter == archive[b].matter for group in found for a, b in combinations(group, 2)
    )
    duplicates = sum(a.matter == b.matter for a, b in combinations(archive, 2))
    print(f"{len(archive)} tickets, {len(found)} groups, {len(mixed)} of them mixed.")
    print(f"{together / duplicates:.0%} of the pairs of duplicates are in one group.")
    for group in mixed:
        print([archive[index].text for index in group])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["recall", "first", "groups"])
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--split", choices=["train", "test"], default="test")
    parser.add_argument("--sets", nargs="+", choices=["news", "tickets", "banking77", "qqp"])
    parser.add_argument("--queries", type=int, default=100)
    parser.add_argument("--archive", type=int, default=1000, help="for recall, about so many texts")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Detector(redis_url=None, cache_bytes=2**29, store=f"sqlite:///{folder}/store") as detector,
    ):
        {"recall": recall, "first": first, "groups": groups}[arguments.measure](detector, arguments)
    print(f"\n{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
