"""Thesauri cut down to tight synonyms and true antonyms, and the lexicon that is made of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from itertools import product
from pathlib import Path
from typing import Any

import jieba

from paraphrase.options import LANGUAGES, Language
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.words import stem
from paraphrase_training.corpora.files import CorpusError, read_rows, read_text
from paraphrase_training.corpora.news import language_of
from paraphrase_training.corpora.word_forms import all_forms, readings

# (lemma, part of speech) -> lemmas
Table = defaultdict[tuple[str, str], set[str]]
CHINESE_PARTS = {"n": "noun", "v": "verb", "a": "adj", "d": "adv", "i": "adj"}
MIN_CHINESE_COUNT = 30
MAX_SET = 6


class Thesaurus:
    """The synonyms and antonyms of one language."""

    def __init__(self) -> None:
        self.synonyms: Table = defaultdict(set)
        self.antonyms: Table = defaultdict(set)

    def add_synonyms(self, words: Iterable[str], others: Sequence[str], part: str) -> None:
        for word, other in product(words, others):
            if word != other and word.isalpha() and other.isalpha():
                self.synonyms[word, part].add(other)

    def add_antonyms(self, words: Iterable[str], others: Sequence[str], part: str) -> None:
        for word, other in product(words, others):
            if word != other and word.isalpha() and other.isalpha():
                self.antonyms[word, part].add(other)
                self.antonyms[other, part].add(word)


def everyday_thesaurus(language: Language) -> Thesaurus:
    """The project's own short list of common words."""
    thesaurus, part = Thesaurus(), ""
    path = resources.files(__package__) / "word_lists" / f"{language}.txt"
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            part = line.strip("[]")
        elif not line.startswith("#"):
            left, _, right = line.partition("|")
            for side in (left, right):
                replaceable = [word for word in side.split() if not word.endswith("*")]
                thesaurus.add_synonyms(replaceable, side.replace("*", "").split(), part)
            thesaurus.add_antonyms(left.replace("*", "").split(), right.replace("*", "").split(), part)
    return thesaurus


def read_thesaurus(data: Path, sources: Sequence[str], language: Language) -> Thesaurus:
    """What the thesauri among `sources` hold for one language."""
    thesaurus = Thesaurus()
    for source in (source for source in sources if language_of(source) == language):
        folder = data / source
        files = {name: folder / name for name in ("all.jsonl.gz", "cilin_ex.txt", "antonyms.jsonl.gz")}
        found = {name: path for name, path in files.items() if path.exists()}
        if not found:
            raise CorpusError(f"{folder} is not a thesaurus: it holds none of {', '.join(files)}.")
        try:
            if "cilin_ex.txt" in found:
                _add_cilin(thesaurus, read_text(found["cilin_ex.txt"]))
            if "all.jsonl.gz" in found:
                _add_sets(thesaurus, read_rows(found["all.jsonl.gz"]), language)
            if "antonyms.jsonl.gz" in found:
                _add_antonyms(thesaurus, read_rows(found["antonyms.jsonl.gz"]), language)
        except KeyError as error:
            raise CorpusError(f"A row of the thesaurus {folder} has no {error} field.") from error
    return thesaurus


def build_lexicon(data: Path, sources: Sequence[str]) -> Lexicon:
    """The project's own lists and the thesauri named in `sources`, as symmetric links between stems."""
    synonyms: defaultdict[str, set[str]] = defaultdict(set)
    antonyms: defaultdict[str, set[str]] = defaultdict(set)
    for language in LANGUAGES:
        everyday, public = everyday_thesaurus(language), read_thesaurus(data, sources, language)
        _link(synonyms, everyday.synonyms, language, inflected=True)
        _link(synonyms, public.synonyms, language, inflected=language == "en")
        _link(antonyms, everyday.antonyms, language, inflected=True)
        _link(antonyms, public.antonyms, language, inflected=language == "en")
    return Lexicon({key: stems - antonyms.get(key, set()) for key, stems in synonyms.items()}, antonyms)


def _link(links: defaultdict[str, set[str]], table: Table, language: Language, *, inflected: bool) -> None:
    @cache
    def stems(lemma: str, part: str) -> set[str]:
        forms = all_forms(lemma, part, language) if inflected else {lemma}
        return {stem(form.replace("ё", "е"), language) for form in forms}

    for (word, part), others in table.items():
        for other in others:
            ours, theirs = stems(word, part), stems(other, part)
            for first, second in product(ours - theirs, theirs - ours):
                links[first].add(second)
                links[second].add(first)


def _add_sets(thesaurus: Thesaurus, rows: list[dict[str, Any]], language: Language) -> None:
    for row in rows:
        # WordNet says whose main sense a set is. Elsewhere a long set is a loose one.
        words = [
            word for word in row.get("main_sense_of", row["synonyms"]) if word.isalpha() and word.islower()
        ]
        if language == "en":
            words = [word for word in words if readings(word, "en")]  # drops the rarest words
        if 1 < len(words) <= MAX_SET:
            thesaurus.add_synonyms(words, words, row.get("pos") or _part(words[0], language))


def _add_cilin(thesaurus: Thesaurus, text: str) -> None:
    lines = [line.split() for line in text.splitlines() if line.strip()]
    senses = Counter(word for line in lines for word in line[1:])
    known = chinese_words()
    for code, *words in lines:
        common = [word for word in words if word in known and len(word) > 1]
        if code.endswith("=") and common:
            # Cilin lists the most typical words first.
            common = [word for word in common[:MAX_SET] if senses[word] <= 2]
            for word in common:
                part = known[word]
                thesaurus.add_synonyms([word], [other for other in common if known[other] == part], part)


def _add_antonyms(thesaurus: Thesaurus, rows: list[dict[str, Any]], language: Language) -> None:
    for row in rows:
        word = row["word"]
        part = row.get("pos") or _part(word, language)
        others = [other for other in row["antonyms"] if "pos" in row or _part(other, language) == part]
        # Lists without senses drift into loose contrasts when they grow long.
        if part and ("pos" in row or len(others) <= 3):
            thesaurus.add_antonyms([word], others, part)


def _part(word: str, language: Language) -> str:
    if language == "zh":
        return chinese_words().get(word, "")
    return next((reading.part for reading in readings(word, language)), "")


@cache
def chinese_words() -> dict[str, str]:
    """The part of speech of each common content word in jieba's dictionary."""
    with jieba.get_dict_file() as file:
        entries = (line.decode().split() for line in file)
        return {
            word: CHINESE_PARTS[tag[0]]
            for word, count, tag in entries
            if int(count) >= MIN_CHINESE_COUNT
            and tag[0] in CHINESE_PARTS
            and tag[:2] not in ("nr", "ns", "nt")
        }
