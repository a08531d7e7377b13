"""Trees from Stanza: constituency for English and Chinese, dependency for Russian, which has no other."""

import itertools
import logging
import os
import threading
from collections.abc import Sequence
from typing import Any

from paraphrase.errors import InputError, SetupError
from paraphrase.options import Language
from paraphrase.syntax.binarise import Nested, from_constituents, from_dependencies
from paraphrase.syntax.tree import Tree
from paraphrase.text.languages import BUILT_IN, WITH_A_FILE, profile_of
from paraphrase.text.sentence import Sentence

_MODELS = {
    language: models for language in (*BUILT_IN, *WITH_A_FILE) if (models := profile_of(language).stanza)
}
# Sentences parsed in one turn at the lock, so that a long article does not hold up other requests.
_BATCH_SIZE = 50

logger = logging.getLogger("paraphrase")


class StanzaParser:
    """Loads every language that is installed in Stanza's resources folder, and never downloads."""

    name = "stanza"

    def __init__(self) -> None:
        try:
            from stanza.resources.common import DEFAULT_MODEL_DIR
        except ImportError as error:
            raise SetupError(
                "The stanza parser needs the `stanza` extra. Run: pip install 'paraphrase[stanza]'"
            ) from error
        # Stanza quotes the sentence even in its errors, and users' text must reach no log.
        for name in ("stanza", "stanza.constituency.trainer"):
            logging.getLogger(name).setLevel(logging.CRITICAL)

        folder = os.environ.get("STANZA_RESOURCES_DIR") or DEFAULT_MODEL_DIR
        self._pipelines = {
            language: pipeline for language in _MODELS if (pipeline := _load(language, folder))
        }
        if not self._pipelines:
            raise SetupError(
                f"No Stanza model is installed in {folder}. Set STANZA_RESOURCES_DIR to their folder, "
                f"or run: {_download_command(*_MODELS)}"
            )

    def check_language(self, language: Language) -> None:
        if language not in _MODELS:
            raise InputError(
                "unsupported_language",
                f"The stanza parser reads only {', '.join(_MODELS)}, and this text is in {language}. "
                "Unset PARAPHRASE_PARSER to use the built-in parser.",
            )
        if language not in self._pipelines:
            raise InputError(
                "unsupported_language",
                f"The stanza parser has no model for {language}. "
                f"Run this where the detector runs, then restart it: {_download_command(language)}",
            )

    def parse(self, sentences: Sequence[Sentence]) -> list[Tree]:
        indexes: dict[Language, list[int]] = {}
        for index, sentence in enumerate(sentences):
            self.check_language(sentence.language)
            indexes.setdefault(sentence.language, []).append(index)

        trees: dict[int, Tree] = {}
        for language, group in indexes.items():
            for start in range(0, len(group), _BATCH_SIZE):
                batch = group[start : start + _BATCH_SIZE]
                parsed = self._pipelines[language].parse([_written_words(sentences[i]) for i in batch])
                trees.update(zip(batch, parsed, strict=True))
        return [trees[index] for index in range(len(sentences))]


class _Pipeline:
    """One language's models. Stanza takes no lock of its own, and gains from batches, not from threads."""

    def __init__(self, language: Language, folder: str) -> None:
        import stanza

        self._language = language
        self._lock = threading.Lock()
        self._annotate = stanza.Pipeline(
            _MODELS[language].code,
            dir=folder,
            processors=_MODELS[language].processors,
            tokenize_pretokenized=True,
            download_method=None,
            use_gpu=False,
        )

    def parse(self, batch: list[list[str]]) -> list[Tree]:
        try:
            with self._lock:
                document = self._annotate(batch)
        except Exception as error:
            # The constituency parser may give up on a sentence. Alone, that ends in a failed assertion;
            # in a batch it also mixes up the other sentences' states.
            if len(batch) > 1:
                return [tree for words in batch for tree in self.parse([words])]
            if not isinstance(error, AssertionError):
                raise
            logger.warning("Stanza found no tree for a sentence (%s); it branches right.", self._language)
            return [Tree.right_branching(len(batch[0]))]
        return [_binary_tree(sentence) for sentence in document.sentences]


def _load(language: Language, folder: str) -> _Pipeline | None:
    """None when the language, or any file that it needs, has not been downloaded."""
    from stanza.resources.common import load_resources_json

    try:
        return _Pipeline(language, folder) if _MODELS[language].code in load_resources_json(folder) else None
    except FileNotFoundError:
        return None
    except Exception as error:  # torch and Stanza raise many types for a damaged file
        raise SetupError(
            f"Stanza's {language} models in {folder} cannot be loaded ({type(error).__name__}). "
            f"To fetch them again, run: {_download_command(language)}"
        ) from error


def _download_command(*languages: Language) -> str:
    calls = "; ".join(
        f"stanza.download('{_MODELS[language].code}', processors='{_MODELS[language].processors}')"
        for language in languages
    )
    return f'python -c "import stanza; {calls}"'


def _written_words(sentence: Sentence) -> list[str]:
    return [sentence.text[word.start : word.end] for word in sentence.words]


def _binary_tree(sentence: Any) -> Tree:
    if sentence.constituency is None:
        return from_dependencies([word.head - 1 for word in sentence.words])
    positions = itertools.count()

    def number_words(node: Any) -> Nested:
        while len(node.children) == 1:
            node = node.children[0]
        return next(positions) if node.is_leaf() else list(map(number_words, node.children))

    return from_constituents(number_words(sentence.constituency))
