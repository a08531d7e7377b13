"""The two experiments' texts, read and parsed once for every run."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from tqdm import tqdm

from paraphrase.features.figures import number_flags
from paraphrase.features.lexical import N_PAPER_FEATURES, lexical_features
from paraphrase.graders.paper_articles import MAX_UNITS
from paraphrase.inference.models import Models
from paraphrase.inference.word_vectors import RARITY_FILE, TABLE_FILE
from paraphrase.syntax.tree import Tree
from paraphrase.text.reading import read_article
from paraphrase.text.sentence import Sentence
from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.articles.examples import Split
from paraphrase_training.articles.generated import generated_pairs
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.corpora.sentence_pairs import held_out_pairs, training_pairs
from paraphrase_training.recipe import WuraeRecipe
from paraphrase_training.reproduce.memory import digest, remembered
from paraphrase_training.run import Run
from paraphrase_training.sentences import news_texts, read_pair, readable
from paraphrase_training.splitting import split_pairs
from paraphrase_training.steps.wurae import parse_all

MSRPC = "en/mrpc"
_FEWEST_UNLABELLED = 3

logger = logging.getLogger(__name__)


class Row(NamedTuple):
    """A pair. Each side is the indexes of its sentences."""

    a: list[int]
    b: list[int]
    is_paraphrase: bool
    features: list[float]


@dataclass(frozen=True)
class Corpus:
    name: str  # changes with all that shapes the corpus
    words: list[list[str]]
    trees: list[Tree]
    splits: dict[Split, list[Row]]
    unlabelled: list[int]  # the sentences that the autoencoder learns from


def msrpc(run: Run, models: Models) -> Corpus:
    recipe = run.recipe
    everything, test = training_pairs(run.data, MSRPC), held_out_pairs(run.data, MSRPC)
    parts = *split_pairs(everything, recipe.validation_share, recipe.seed), test

    def read(collection: _Collection) -> None:
        for split, pairs in zip(get_args(Split), parts, strict=True):
            for pair in tqdm(pairs, f"reading MSRPC, {split}", leave=False, mininterval=2):
                if (both := read_pair(models, pair)) is None:
                    logger.warning("Left out a %s pair that cannot be read: %r", split, pair.text_a[:40])
                    continue
                features = lexical_features(*both, *map(models.word_vectors.weights, both))
                collection.add(split, both[:1], both[1:], pair.label != "non", features[:N_PAPER_FEATURES])
        collection.add_unlabelled(filter(None, map(readable, news_texts(run))))

    return _corpus(run, models, "msrpc", read, digest(parts), recipe.news, recipe.sentences_per_news_corpus)


def cnpa_style(run: Run, models: Models) -> Corpus:
    """The autoencoder learns from the training pairs' articles, so it has seen no held-out one."""
    recipe = _only_cnpa(run.recipe.articles)

    def read(collection: _Collection) -> None:
        logger.info("Generating CNPA-style pairs from %s", ", ".join(recipe.news))
        for split in get_args(Split):
            pairs = generated_pairs(run.data, recipe, split, [])
            for pair in tqdm(pairs, f"reading articles, {split}", leave=False, mininterval=2):
                a, b = (
                    [passage.sentence for passage in read_article(text).passages][:MAX_UNITS]
                    for text in (pair.text_a, pair.text_b)
                )
                collection.add(split, a, b, pair.label != "non", number_flags(_values(a), _values(b)))
            if split == "train":
                originals = (index for row in collection.splits[split] for index in row.a)
                sentences = list(collection.indexes)
                collection.add_unlabelled(sentences[index] for index in originals)

    return _corpus(run, models, "articles", read, recipe.pair_settings())


class _Collection:
    """Holds each distinct sentence once."""

    def __init__(self, recipe: WuraeRecipe) -> None:
        self.indexes: dict[Sentence, int] = {}
        self.splits: dict[Split, list[Row]] = {split: [] for split in get_args(Split)}
        self.unlabelled: dict[int, None] = {}
        self._recipe = recipe

    def add(
        self, split: Split, a: Sequence[Sentence], b: Sequence[Sentence], answer: bool, features: Iterable
    ) -> None:
        sides = [*map(self._index, a)], [*map(self._index, b)]
        self.splits[split].append(Row(*sides, answer, [*map(float, features)]))

    def add_unlabelled(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            if len(self.unlabelled) == self._recipe.sentences:
                return
            if 2 <= len(sentence.words) <= self._recipe.max_words:
                self.unlabelled[self._index(sentence)] = None

    def _index(self, sentence: Sentence) -> int:
        return self.indexes.setdefault(sentence, len(self.indexes))


def _corpus(
    run: Run, models: Models, title: str, read: Callable[[_Collection], None], *inputs: object
) -> Corpus:
    recipe = run.recipe.wurae

    def prepare() -> dict[str, Any]:
        collection = _Collection(recipe)
        read(collection)
        for split, rows in collection.splits.items():
            if len({row.is_paraphrase for row in rows}) < 2:
                raise CorpusError(
                    f"The {split} split of {title} needs pairs of both answers: give more data."
                )
        if len(collection.unlabelled) < _FEWEST_UNLABELLED:
            raise CorpusError(f"Too few sentences for the autoencoder of {title}: see the recipe's `wurae`.")
        sentences = list(collection.indexes)
        return {
            "words": [[word.key for word in sentence.words] for sentence in sentences],
            "merges": [tree.merges for tree in parse_all(models, sentences)],
            "splits": collection.splits,
            "unlabelled": list(collection.unlabelled),
        }

    origin = models.parser_name, models.bundle.fingerprint(TABLE_FILE, RARITY_FILE, "parser.onnx")
    path = run.scratch(title, origin, recipe.sentences, recipe.max_words, *inputs, suffix=".json")
    saved = remembered(path, prepare)
    return Corpus(
        name=path.stem,
        words=saved["words"],
        trees=[Tree(tuple(map(tuple, merges))) for merges in saved["merges"]],
        splits={split: [Row(*row) for row in rows] for split, rows in saved["splits"].items()},
        unlabelled=saved["unlabelled"],
    )


def _only_cnpa(recipe: ArticleRecipe) -> ArticleRecipe:
    counts = [name for name in ArticleRecipe.model_fields if name.endswith("_pairs") and name != "cnpa_pairs"]
    corpora = "translations", "paraphrases", "test_paraphrases", "parallel", "parallel_treebanks"
    return recipe.model_copy(update=dict.fromkeys(counts, 0) | dict.fromkeys(corpora, ()))


def _values(sentences: Sequence[Sentence]) -> set[float]:
    return {number.value for sentence in sentences for number in sentence.numbers}
