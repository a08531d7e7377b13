"""A bundle's models, loaded on a device when first used."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from tokenizers import Tokenizer

from paraphrase.downloads import deep
from paraphrase.downloads import languages as download
from paraphrase.errors import SetupError
from paraphrase.inference.builtin_parser import BuiltinParser
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.context_encoder import (
    FLOAT_GRAPH,
    INTEGER_GRAPH,
    WEIGHTS_FILE,
    WORD_TABLE,
    ContextEncoder,
)
from paraphrase.inference.entailment import Entailer
from paraphrase.inference.full_vocabulary import FullVocabulary
from paraphrase.inference.runtime import Graph, Runtime
from paraphrase.inference.word_vectors import TABLE_FILE, TOKENIZER_FILE, WORDS_FILE, WordVectors
from paraphrase.options import Language, ModelName
from paraphrase.syntax.tree import Parser
from paraphrase.text.coverage import LanguageCoverage
from paraphrase.text.languages import BUILT_IN
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.sentence import Sentence

LEXICON_FILE = "lexicon.gz"
MAX_SENTENCE_PIECES = 256


class Models:
    def __init__(
        self,
        bundle: Bundle,
        runtime: Runtime,
        parser: Parser | None = None,
        threads: int = 1,
        downloads: Path | None = None,
    ) -> None:
        """Without a `parser`, the bundle's own is used. Without `downloads`, their folder, none is."""
        self.bundle = bundle
        self.runtime = runtime
        self.downloads = downloads
        self.parser_name = parser.name if parser else BuiltinParser.name
        # All that shapes a sentence's cache entries, apart from its text.
        word_files = TOKENIZER_FILE, TABLE_FILE, WORDS_FILE
        encoder = FLOAT_GRAPH if runtime.batched else INTEGER_GRAPH
        self.phrases_origin = self.parser_name + bundle.fingerprint(*word_files, "parser.onnx", "wurae.onnx")
        self.states_origin = bundle.fingerprint(TOKENIZER_FILE, WEIGHTS_FILE, f"{encoder}.onnx")
        # The downloaded word table fits only the encoder that it was cut from.
        base_model = Path(str(bundle.manifest.recipe.get("base_model"))).name
        fits = WEIGHTS_FILE in bundle and base_model == Path(download.DOWNLOAD.repository).name
        installed = download.DOWNLOAD.find(downloads) if fits else None
        self._vocabulary = FullVocabulary(installed) if installed else None
        self._vocabulary_origin = installed.receipt.edition if installed else ""
        self.coverage = LanguageCoverage(
            is_installed=bool(installed), command=download.DOWNLOAD.command if fits else None
        )
        weights = deep.DOWNLOAD.find(downloads)
        self.entailer = Entailer(weights, runtime, threads) if weights else None
        self._encoder_graph = encoder
        self._other_parser = parser
        self._threads = threads
        self._graphs: dict[str, Graph] = {}

    @property
    def names(self) -> list[ModelName]:
        return self.bundle.manifest.models

    def origin(self, kind: str, language: Language) -> str:
        """All that shapes a sentence's `phrases` or `states` entry, apart from its text."""
        origin = self.phrases_origin if kind == "phrases" else self.states_origin
        return origin if language in BUILT_IN else origin + self._vocabulary_origin

    def check_languages(self, sentences: Sequence[Sentence], field: str) -> None:
        """Refuse the sentences of one text if they cannot be read here."""
        self.coverage.check(sentences, field)
        for language in {sentence.language for sentence in sentences}:
            self.parser.check_language(language)

    def graph(self, name: str) -> Graph:
        """Only the encoder is large enough for a GPU, where convolutions are planned anew for each shape."""
        if name not in self._graphs:
            path = self.bundle.path(f"{name}.onnx")
            if name == self._encoder_graph:
                self._graphs[name] = Graph(path, self.runtime, WORD_TABLE if self._vocabulary else None)
            else:
                self._graphs[name] = Graph(path, Runtime())
        return self._graphs[name]

    @cached_property
    def tokenizer(self) -> Tokenizer | None:
        """A bundle of word2vec vectors without `hybrid` has none."""
        if TOKENIZER_FILE not in self.bundle:
            return None
        return Tokenizer.from_file(str(self.bundle.path(TOKENIZER_FILE)))

    @cached_property
    def word_vectors(self) -> WordVectors:
        return WordVectors(self.bundle, self.tokenizer, self._vocabulary)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.from_bytes(self.bundle.path(LEXICON_FILE).read_bytes())

    @cached_property
    def parser(self) -> Parser:
        return self._other_parser or BuiltinParser(self.graph("parser"), Runtime(), self.word_vectors)

    @cached_property
    def context_encoder(self) -> ContextEncoder:
        if self.tokenizer is None:
            raise SetupError(f"The model bundle in {self.bundle.folder} has no {TOKENIZER_FILE}.")
        graph = self.graph(self._encoder_graph)
        return ContextEncoder(graph, self.runtime, self.tokenizer, self._threads, self._vocabulary)

    def count_pieces(self, sentence: Sentence) -> int:
        """A run of unknown characters is one piece, so words count where they are more."""
        if self.tokenizer is None:
            return len(sentence.words)
        if self._vocabulary and sentence.language not in BUILT_IN:
            return max(len(self._vocabulary.table.pieces.encode(sentence.text)), len(sentence.words))
        return max(len(self.tokenizer.encode(sentence.text, add_special_tokens=False)), len(sentence.words))

    def is_too_long(self, sentence: Sentence) -> bool:
        # A piece holds at least one character, apart from the mark that starts a word.
        could_be = len(sentence.text) + len(sentence.words) > MAX_SENTENCE_PIECES
        return could_be and self.count_pieces(sentence) > MAX_SENTENCE_PIECES

    def close(self) -> None:
        if "context_encoder" in vars(self):
            self.context_encoder.close()
