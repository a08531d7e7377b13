"""Test articles in the encoder's other languages, strung from FLORES documents."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from paraphrase.options import LANGUAGES, Language
from paraphrase_training.articles.examples import ArticlePair
from paraphrase_training.corpora.files import read_rows

SOURCE = "multi/flores200"

_DOCUMENTS_AN_ARTICLE = 2
_PAIRS_A_LANGUAGE = 10  # of each kind


def other_language_pairs(data: Path, served: Collection[Language]) -> Iterator[ArticlePair]:
    path = data / SOURCE / "devtest.jsonl.gz"
    documents: dict[Language, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in read_rows(path) if path.exists() else ():
        documents[row["lang"]][row["doc"]].append(row["text"])

    def article(language: Language, names: list[str]) -> str:
        return "\n\n".join(" ".join(documents[language][name]) for name in names)

    for language in sorted(documents.keys() & set(served) - set(LANGUAGES)):
        rng = random.Random(language)
        for _ in range(_PAIRS_A_LANGUAGE):
            names = rng.sample(sorted(documents[language]), 2 * _DOCUMENTS_AN_ARTICLE)
            own, other = names[:_DOCUMENTS_AN_ARTICLE], names[_DOCUMENTS_AN_ARTICLE:]
            text = article(language, own)
            yield ArticlePair(text, article("en", own), "precise", SOURCE, "other language")
            yield ArticlePair(text, article(rng.choice((language, "en")), other), "non", SOURCE, "stranger")
