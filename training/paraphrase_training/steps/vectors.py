"""Word vectors, word rarity and the thesaurus."""

import gzip
import io
import json
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from tokenizers import Tokenizer
from tqdm import tqdm

from paraphrase.inference import word_vectors as files
from paraphrase.inference.context_encoder import to_int8
from paraphrase.inference.models import LEXICON_FILE
from paraphrase.text.normalise import normalise
from paraphrase.text.sentence import Sentence
from paraphrase_training.base_model import BaseModel, principal_axes
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.corpora.held_out import untested
from paraphrase_training.corpora.sentence_pairs import training_pairs
from paraphrase_training.corpora.thesauri import build_lexicon
from paraphrase_training.recipe import VectorsRecipe
from paraphrase_training.run import Run, shipped_files
from paraphrase_training.sentences import news_texts, read_all

_PIECES_AT_ONCE = 512
_PAIRS_PER_CORPUS = 3000


def train(run: Run) -> None:
    recipe = run.recipe
    pairs = [
        untested(run.data, training_pairs(run.data, corpus))
        for corpus in recipe.pair_corpora()
        if not corpus.startswith("multi/")
    ]
    texts = news_texts(run) + [pair.text_a for corpus in pairs for pair in corpus[:_PAIRS_PER_CORPUS]]
    sentences = read_all(texts, "reading")
    made: dict[str, bytes | None] = {
        files.RARITY_FILE: _packed(_rarity(sentences)),
        LEXICON_FILE: build_lexicon(run.data, recipe.thesauri).to_bytes(),
        files.TOKENIZER_FILE: None,
        files.WORDS_FILE: None,
    }
    if recipe.shipped_encoder:
        run.add_to_bundle(made | shipped_files(files.TOKENIZER_FILE, files.TABLE_FILE))
        return
    if recipe.vectors.source == "distilled" or recipe.hybrid:
        base = BaseModel(recipe.base_model)
        # The encoder reads a sentence as written, and the table reads lower-cased words.
        seen = [text for corpus in pairs for pair in corpus for text in (pair.text_a, pair.text_b)]
        seen += [each.text for each in sentences]
        seen += sorted({word.key for each in sentences for word in each.words})
        tokenizer = base.pruned_tokenizer(seen, recipe.vectors.max_rows)
        made[files.TOKENIZER_FILE] = tokenizer.encode()
    if recipe.vectors.source == "distilled":
        table = _distil(base, Tokenizer.from_str(tokenizer), recipe.vectors.width)
    else:
        words, table = _whole_words(recipe.vectors, sentences, recipe.seed)
        made[files.WORDS_FILE] = _packed(words)
    saved = io.BytesIO()
    np.save(saved, to_int8(table))
    run.add_to_bundle(made | {files.TABLE_FILE: saved.getvalue()})


@torch.no_grad()
def _distil(base: BaseModel, tokenizer: Tokenizer, width: int) -> np.ndarray:
    """Encode each piece alone, and reduce by PCA."""
    rows = base.rows_of(tokenizer)
    first, last = base.tokenizer.encode("").ids
    encoded = []
    for chunk in tqdm(rows.split(_PIECES_AT_ONCE), "distilling", leave=False, mininterval=2):
        ids = torch.stack([torch.full_like(chunk, first), chunk, torch.full_like(chunk, last)], 1)
        encoded.append(base.network.embed(ids, ids >= 0).cpu().numpy())
    vectors = np.concatenate(encoded)
    # Thousands of rare characters from other scripts would otherwise choose the axes.
    is_longer = np.array([len(tokenizer.id_to_token(row) or "") > 1 for row in range(len(vectors))])
    mean, projection = principal_axes(vectors[is_longer], width)
    return (vectors - mean) @ projection


def _whole_words(
    recipe: VectorsRecipe, sentences: Sequence[Sentence], seed: int
) -> tuple[list[str], np.ndarray]:
    from gensim.models import KeyedVectors, Word2Vec

    if recipe.source == "word2vec":
        corpus = [[word.key for word in sentence.words] for sentence in sentences]
        # More workers would give other vectors on every run.
        settings = {"min_count": recipe.min_count, "epochs": recipe.word2vec_epochs, "workers": 1}
        vectors = Word2Vec(corpus, vector_size=recipe.width, seed=seed, **settings).wv
    elif recipe.file is None:
        raise CorpusError('The recipe\'s vectors.source is "file", so it needs vectors.file.')
    else:
        try:
            is_binary = ".bin" in recipe.file.suffixes
            vectors = KeyedVectors.load_word2vec_format(recipe.file, binary=is_binary, limit=recipe.max_rows)
        except (OSError, EOFError, ValueError) as error:
            raise CorpusError(
                f"Cannot read {recipe.file} as word2vec (a binary file needs .bin in its name): {error}"
            ) from error
    # Such files list the commonest spelling first.
    rows: dict[str, int] = {}
    for row, word in enumerate(vectors.index_to_key[: recipe.max_rows]):
        rows.setdefault(normalise(word).text.lower(), row)
    table = vectors.vectors[list(rows.values())]
    return list(rows), table - table.mean(0)


def _rarity(sentences: Sequence[Sentence]) -> dict[str, int]:
    """Each stem's inverse document frequency in the language where it is commonest, scaled to whole steps."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    totals = Counter(sentence.language for sentence in sentences)
    for sentence in sentences:
        counts[sentence.language].update({word.stem for word in sentence.words})
    rarity: dict[str, int] = {}
    for language, total in totals.items():
        for stem, count in counts[language].items():
            if count > 1:
                steps = round(files.RARITY_STEPS * math.log(total / count) / math.log(total))
                rarity[stem] = min(steps, rarity.get(stem, steps))
    return dict(sorted(rarity.items()))


def _packed(value: object) -> bytes:
    return gzip.compress(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(), mtime=0)
