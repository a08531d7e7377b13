"""The pretrained encoder that the word vectors and `hybrid` come from."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import huggingface_hub
import numpy as np
import regex
import torch
from tokenizers import Tokenizer
from torch import Tensor

from paraphrase.inference.word_vectors import WORD_START
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.fitting import DEVICE
from paraphrase_training.networks.minilm import MiniLM

_FILES = ["config.json", "tokenizer.json", "model.safetensors"]
_OUR_SCRIPTS = regex.compile(r"[\p{ASCII}\p{Han}\p{P}\p{S}а-яА-Я]+")


class BaseModel:
    def __init__(self, name: str) -> None:
        folder = Path(name)
        try:
            if not folder.is_dir():
                folder = Path(huggingface_hub.snapshot_download(name, allow_patterns=_FILES))
            self.network = MiniLM.from_pretrained(folder).to(DEVICE)
            self._description: dict[str, Any] = json.loads((folder / "tokenizer.json").read_bytes())
        except (OSError, ValueError) as error:
            raise CorpusError(f"Cannot load the base model {name}: {error}") from error
        self._description |= {"padding": None, "truncation": None}
        self.tokenizer = Tokenizer.from_str(json.dumps(self._description))

    def pruned_tokenizer(self, texts: Sequence[str], max_pieces: int) -> str:
        """A tokenizer of the pieces that the texts use most. Every single character stays."""
        counts: Counter[int] = Counter()
        for first in range(0, len(texts), 5000):
            for encoding in self.tokenizer.encode_batch_fast(texts[first : first + 5000]):
                counts.update(encoding.ids)
        vocabulary = self._description["model"]["vocab"]
        first_row, last_row = self.tokenizer.encode("").ids
        special = {first_row, last_row, self._description["model"]["unk_id"]}
        kept = special | {row for row, (piece, _) in enumerate(vocabulary) if len(piece) == 1}
        # Where the texts are few, the pieces that the base model holds likeliest fill the rest.
        likeliest = sorted(range(len(vocabulary)), key=lambda row: -vocabulary[row][1])
        for row in [*(row for row, _ in counts.most_common()), *likeliest]:
            if len(kept) < max_pieces and _OUR_SCRIPTS.fullmatch(vocabulary[row][0].replace(WORD_START, " ")):
                kept.add(row)
        rows = {row: position for position, row in enumerate(sorted(kept))}
        model = self._description["model"] | {
            "vocab": [vocabulary[row] for row in rows],
            "unk_id": rows[self._description["model"]["unk_id"]],
        }
        processor = json.loads(json.dumps(self._description["post_processor"]))
        for token in processor["special_tokens"].values():
            token["ids"] = [rows[row] for row in token["ids"]]
        # With no added tokens, "</s>" typed by a user is text like any other.
        changes = {"model": model, "post_processor": processor, "added_tokens": []}
        return json.dumps(self._description | changes, ensure_ascii=False, separators=(",", ":"))

    def rows_of(self, tokenizer: Tokenizer) -> Tensor:
        """Where each piece of a pruned tokenizer lies in the base model's table."""
        pieces = (tokenizer.id_to_token(row) or "" for row in range(tokenizer.get_vocab_size()))
        return torch.tensor([self.tokenizer.token_to_id(piece) for piece in pieces], device=DEVICE)


def principal_axes(vectors: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The mean, and a [columns, width] projection onto the directions of most variance.

    Each is scaled down by the root of its spread, so that the first few do not decide every cosine.
    """
    if width > vectors.shape[1]:
        raise CorpusError(f"A width of {width} is more than the base model's {vectors.shape[1]}.")
    mean = vectors.mean(0)
    variances, axes = np.linalg.eigh(np.cov(vectors - mean, rowvar=False))
    projection = axes[:, ::-1][:, :width] / np.maximum(variances[::-1][:width], 1e-9) ** 0.25
    return mean.astype(np.float32), projection.astype(np.float32)
