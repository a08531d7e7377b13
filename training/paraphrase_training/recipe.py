"""Every value that shapes a bundle, read from TOML."""

import tomllib
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.corpora.files import CorpusError, read_text
from paraphrase_training.corpora.sentence_pairs import folder_of
from paraphrase_training.fitting import Schedule, Section
from paraphrase_training.networks.alignment import HeadShape
from paraphrase_training.networks.classifier import ClassifierShape
from paraphrase_training.networks.parser import ParserShape

RECIPES = Path(__file__).parent / "recipes"


class VectorsRecipe(Section):
    source: Literal["distilled", "word2vec", "file"] = "distilled"
    width: int = Field(default=128, ge=2)
    # The most word pieces to keep, or words for word2vec and a file.
    max_rows: int = Field(default=64_000, ge=1)
    file: Path | None = None
    word2vec_epochs: int = Field(default=5, ge=1)
    min_count: int = Field(default=3, ge=1)


class ParserRecipe(Section):
    # The parser whose trees the later steps learn from. The built-in one is trained either way.
    name: Literal["builtin", "stanza"] = "builtin"
    train: tuple[str, ...]
    validation: tuple[str, ...]
    test: tuple[str, ...] = ()
    shape: ParserShape = ParserShape()
    schedule: Schedule = Schedule()


class WuraeRecipe(Section):
    sentences: int = Field(default=60_000, ge=2)
    max_words: int = Field(default=50, ge=2)
    # False gives Socher's URAE, in which every word counts the same.
    weighted: bool = True
    schedule: Schedule = Schedule()


class Share(Section):
    """How much of a corpus to use."""

    limit: int | None = Field(default=None, ge=1)
    repeat: int = Field(default=1, ge=1)


class Mix(Section):
    corpora: dict[str, Share]
    # Minimal pairs, drawn from those that `generation` describes.
    generated: int = Field(default=0, ge=0)
    # Further ones in which two parts change places: who did what to whom takes many examples to learn.
    swaps: int = Field(default=0, ge=0)
    # Pairs of sentences that have nothing to do with each other: the corpora have few.
    unrelated: int = Field(default=0, ge=0)
    # The same of a word or two each, as in labels and search boxes.
    scraps: int = Field(default=0, ge=0)
    neighbours: int = Field(default=0, ge=0)
    # How many times an epoch the model-written sentence families are seen.
    written: int = Field(default=0, ge=0)
    # The rounds of writing that join the first families; by default all.
    written_rounds: int | None = Field(default=None, ge=0)
    # Further languages to learn from, where the corpora and families have them. They need their download.
    languages: tuple[str, ...] = ()
    # Pairs across languages, from corpora that translate each other.
    translated: int = Field(default=0, ge=0)
    # How much a `non` pair teaches the second logit too. See `grade_loss`.
    ordinal_weight: float = Field(default=0, ge=0)
    # Corpora kept out of training whose pairs are scored after each epoch, to stand for unfamiliar text.
    left_out: tuple[str, ...] = ()

    def repeats(self, source: str) -> int:
        return self.written if source.startswith("written/") else self.corpora.get(source, Share()).repeat


class GenerationRecipe(Section):
    sources: tuple[str, ...] = ()
    count: int = Field(default=0, ge=0)


class ClassifierRecipe(Section):
    pairs: Mix
    shape: ClassifierShape = ClassifierShape()
    schedule: Schedule = Schedule()


class EncoderRecipe(Section):
    layers: tuple[int, ...] = (2, 7, 12)
    width: int = Field(default=128, ge=2)


class HybridRecipe(Section):
    pairs: Mix
    # A bundle whose heads training starts from: a folder, or "commercial". They must have this shape.
    start_from: Path | None = None
    encoder: EncoderRecipe = EncoderRecipe()
    shape: HeadShape = HeadShape()
    # How much it counts to point at the words that conflict. See causes.py.
    cause_weight: float = Field(default=0, ge=0)
    schedule: Schedule = Schedule()


class Recipe(Section):
    seed: int = 0
    validation_share: float = Field(default=0.1, gt=0, lt=1)
    # A model's name at Hugging Face, or its folder.
    base_model: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    # Take the tokenizer, word vectors and encoder from the shipped bundle, and make none anew.
    shipped_encoder: bool = False
    # What the corpora allow, as `/info` will tell it.
    terms: Literal["commercial", "non-commercial"] = "non-commercial"
    news: tuple[str, ...]
    sentences_per_news_corpus: int = Field(default=20_000, ge=1)
    thesauri: tuple[str, ...] = ()
    vectors: VectorsRecipe = VectorsRecipe()
    parser: ParserRecipe
    wurae: WuraeRecipe = WuraeRecipe()
    generation: GenerationRecipe = GenerationRecipe()
    classifier: ClassifierRecipe
    hybrid: HybridRecipe | None = None
    articles: ArticleRecipe = ArticleRecipe()

    def pair_corpora(self) -> list[str]:
        mixes = [self.classifier.pairs, *([self.hybrid.pairs] if self.hybrid else [])]
        return sorted({corpus for mix in mixes for corpus in mix.corpora})

    def corpora(self) -> list[str]:
        """Every folder of the data folder that the bundle learns from."""
        articles = self.articles
        names = [
            *(*self.news, *self.thesauri, *self.generation.sources, *self.pair_corpora()),
            *(str(Path(file).parent) for file in self.parser.train),
            *(*articles.reuse, *articles.rewrites, *articles.translations, *articles.events),
            *(*articles.news, *articles.thesauri, *articles.paraphrases, *articles.dated),
            *(corpus for corpora in articles.parallel for corpus in corpora),
        ]
        return sorted(set(map(folder_of, names)))


def load_recipe(name: str) -> Recipe:
    """`name` is a TOML file, or one of the recipes in the package."""
    path = Path(name) if Path(name).is_file() else RECIPES / f"{name}.toml"
    if not path.is_file():
        known = ", ".join(sorted(each.stem for each in RECIPES.glob("*.toml")))
        raise CorpusError(f"No recipe {name!r}: give a TOML file, or one of {known}.")
    try:
        return Recipe.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise CorpusError(f"{path} is not TOML: {error}") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise CorpusError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from error
