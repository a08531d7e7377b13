"""What the models know of each sentence of one request, from the cache or computed."""

import hashlib
import math
import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase import cancelling
from paraphrase.cache.protocol import Cache
from paraphrase.inference.context_encoder import States
from paraphrase.inference.models import Models
from paraphrase.inference.tree_encoder import encode_trees
from paraphrase.syntax.tree import Tree
from paraphrase.text import TEXT_VERSION
from paraphrase.text.sentence import Sentence
from paraphrase.timing import count_lookups, stage

_ENTRY_FORMAT = 1
_SENTENCES_AT_ONCE = 128
_STATES_HEADER = struct.Struct("<3H")


@dataclass(frozen=True)
class Phrases:
    tree: Tree
    words: np.ndarray  # [words, width], at unit length
    phrases: np.ndarray  # [words - 1, width], at unit length, in the order of `tree.merges`
    weights: np.ndarray  # [words]: rarity, from 0 to 1

    @property
    def root(self) -> np.ndarray:
        """The sentence's vector."""
        return self.phrases[-1] if len(self.phrases) else self.words[0]


class Encodings:
    """Asks the cache once, for all the sentences; computes a missing entry only when it is wanted."""

    def __init__(
        self, models: Models, cache: Cache | None, sentences: Iterable[Sentence], kinds: Sequence[str]
    ) -> None:
        self.models = models
        self.cache = cache
        self._phrases: dict[tuple[str, str], Phrases] = {}
        self._states: dict[tuple[str, str], States] = {}
        self._stored: dict[bytes, bytes | None] = {}
        if cache is not None:
            with stage("cache"):
                keys = [self._key(kind, sentence) for sentence in _distinct(sentences) for kind in kinds]
                self._stored = dict(zip(keys, cache.get_many(keys), strict=True)) if keys else {}

    def phrases(self, sentences: Sequence[Sentence]) -> list[Phrases]:
        vectors = self.models.word_vectors
        wanted = _distinct(each for each in sentences if _identity(each) not in self._phrases)
        words = {_identity(each): vectors.embed(each) for each in wanted}
        entries, missing = self._look_up("phrases", wanted)
        for part in _parts(missing):
            cancelling.check()
            with stage("parse"):
                trees = self.models.parser.parse(part)
            with stage("wurae"):
                leaves = [words[_identity(each)] for each in part]
                graph = self.models.graph("wurae")
                encoded = encode_trees(graph, graph.runtime, trees, leaves)
            entries |= self._store("phrases", part, map(_pack_phrases, trees, encoded))
        for sentence in wanted:
            # Fresh vectors take the same rounding as cached ones.
            identity = _identity(sentence)
            tree, phrases = _unpack_phrases(entries[identity], len(sentence.words), vectors.width)
            self._phrases[identity] = Phrases(tree, words[identity], phrases, vectors.weights(sentence))
        return [self._phrases[_identity(each)] for each in sentences]

    def states(self, sentences: Sequence[Sentence]) -> list[States]:
        for part in _parts(_distinct(each for each in sentences if _identity(each) not in self._states)):
            self.start_states(part)()
        return [self._states[_identity(each)] for each in sentences]

    def start_states(self, sentences: Sequence[Sentence]) -> Callable[[], list[States]]:
        """Returns the call that gives the states. The caller may do other work while they are encoded."""
        wanted = _distinct(each for each in sentences if _identity(each) not in self._states)
        entries, missing = self._look_up("states", wanted)
        if missing:
            cancelling.check()
            with stage("encoder"):
                wait = self.models.context_encoder.start(missing)

        def finish() -> list[States]:
            if missing:
                with stage("encoder"):
                    encoded = wait()
                entries.update(self._store("states", missing, map(_pack_states, encoded)))
            self._states |= {identity: _unpack_states(entry) for identity, entry in entries.items()}
            return [self._states[_identity(each)] for each in sentences]

        return finish

    def _look_up(
        self, kind: str, sentences: Sequence[Sentence]
    ) -> tuple[dict[tuple[str, str], bytes], list[Sentence]]:
        found, missing = {}, []
        for sentence in sentences:
            entry = self._stored.pop(self._key(kind, sentence), None)
            if entry is None:
                missing.append(sentence)
            else:
                found[_identity(sentence)] = entry
        count_lookups(len(found), len(missing))
        return found, missing

    def _store(
        self, kind: str, sentences: Sequence[Sentence], entries: Iterable[bytes]
    ) -> dict[tuple[str, str], bytes]:
        fresh = list(zip(sentences, entries, strict=True))
        if self.cache is not None:
            self.cache.put_many({self._key(kind, sentence): entry for sentence, entry in fresh})
        return {_identity(sentence): entry for sentence, entry in fresh}

    def _key(self, kind: str, sentence: Sentence) -> bytes:
        origin = self.models.origin(kind, sentence.language)
        described = f"{kind} {_ENTRY_FORMAT} {TEXT_VERSION} {origin} {sentence.language} {sentence.text}"
        return hashlib.blake2b(described.encode(), digest_size=16).digest()


def _identity(sentence: Sentence) -> tuple[str, str]:
    return sentence.language, sentence.text


def _distinct(sentences: Iterable[Sentence]) -> list[Sentence]:
    return list({_identity(sentence): sentence for sentence in sentences}.values())


def _parts(sentences: list[Sentence]) -> list[list[Sentence]]:
    """Work for a client that has gone stops between parts."""
    return [
        sentences[first : first + _SENTENCES_AT_ONCE]
        for first in range(0, len(sentences), _SENTENCES_AT_ONCE)
    ]


def _pack_phrases(tree: Tree, phrases: np.ndarray) -> bytes:
    return np.array(tree.merges, "<u2").tobytes() + phrases.astype("<f2").tobytes()


def _unpack_phrases(entry: bytes, n_words: int, width: int) -> tuple[Tree, np.ndarray]:
    merges = np.frombuffer(entry, "<u2", count=2 * (n_words - 1))
    phrases = np.frombuffer(entry, "<f2", offset=merges.nbytes).reshape(n_words - 1, width)
    nodes = merges.tolist()
    return Tree(tuple(zip(nodes[::2], nodes[1::2], strict=True))), phrases.astype(np.float32)


def _pack_states(states: States) -> bytes:
    header = _STATES_HEADER.pack(*states.words.shape)
    return header + states.words.tobytes() + states.pooled.astype("<f2").tobytes()


def _unpack_states(entry: bytes) -> States:
    shape = _STATES_HEADER.unpack_from(entry)
    words = np.frombuffer(entry, np.int8, count=math.prod(shape), offset=_STATES_HEADER.size)
    return States(words.reshape(shape), np.frombuffer(entry, "<f2", offset=_STATES_HEADER.size + words.size))
