"""The sentences that a run learns from, read as the service reads them."""

import json
import random
from collections.abc import Iterable

from tqdm import tqdm

from paraphrase.compare import pairs
from paraphrase.errors import InputError
from paraphrase.graders.protocol import SentencePair
from paraphrase.graders.sentences import in_canonical_order
from paraphrase.inference.models import Models
from paraphrase.text.reading import read_sentence
from paraphrase.text.sentence import Sentence
from paraphrase_training.corpora.news import news_sentences
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.run import Run


def readable(text: str) -> Sentence | None:
    """None for a text that the service would refuse."""
    try:
        return read_sentence(text).sentence
    except InputError:
        return None


def read_pair(models: Models, pair: Pair) -> SentencePair | None:
    """None for a pair that the service would refuse."""
    try:
        a, b, _ = pairs.read_pair(models, pair.text_a, pair.text_b, (pair.language_a, pair.language_b))
    except InputError:
        return None
    return in_canonical_order(a.sentence, b.sentence)


def read_all(texts: Iterable[str], title: str) -> list[Sentence]:
    return [
        sentence for text in tqdm(texts, title, leave=False, mininterval=2) if (sentence := readable(text))
    ]


def news_texts(run: Run) -> list[str]:
    """Sentences of the recipe's news corpora, shuffled."""
    recipe = run.recipe
    path = run.scratch(
        "news", recipe.news, recipe.sentences_per_news_corpus, recipe.articles.split, suffix=".json"
    )
    if not path.exists():
        texts = [
            text
            for source in tqdm(recipe.news, "news", leave=False)
            for text in news_sentences(
                run.data, source, recipe.sentences_per_news_corpus, recipe.seed, recipe.articles.split
            )
        ]
        random.Random(recipe.seed).shuffle(texts)
        run.write(path, json.dumps(texts).encode())
    return json.loads(path.read_bytes())
