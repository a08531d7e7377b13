"""A bundle's models, loaded on a device when first used."""

from functools import cached_property

from tokenizers import Tokenizer

from paraphrase.errors import SetupError
from paraphrase.inference.builtin_parser import BuiltinParser
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.context_encoder import FLOAT_GRAPH, INTEGER_GRAPH, WEIGHTS_FILE, ContextEncoder
from paraphrase.inference.runtime import Graph, Runtime
from paraphrase.inference.word_vectors import TABLE_FILE, TOKENIZER_FILE, WORDS_FILE, WordVectors
from paraphrase.options import ModelName
from paraphrase.syntax.tree import Parser
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.sentence import Sentence

LEXICON_FILE = "lexicon.gz"
MAX_SENTENCE_PIECES = 256


class Models:
    def __init__(
        self, bundle: Bundle, runtime: Runtime, parser: Parser | None = None, threads: int = 1
    ) -> None:
        """Without a `parser`, the bundle's own is used."""
        self.bundle = bundle
        self.runtime = runtime
        self.parser_name = parser.name if parser else BuiltinParser.name
        # All that shapes a sentence's cache entries, apart from its text.
        word_files = TOKENIZER_FILE, TABLE_FILE, WORDS_FILE
        encoder = FLOAT_GRAPH if runtime.batched else INTEGER_GRAPH
        self.phrases_origin = self.parser_name + bundle.fingerprint(*word_files, "parser.onnx", "wurae.onnx")
        self.states_origin = bundle.fingerprint(TOKENIZER_FILE, WEIGHTS_FILE, f"{encoder}.onnx")
        self._encoder_graph = encoder
        self._other_parser = parser
        self._threads = threads
        self._graphs: dict[str, Graph] = {}

    @property
    def names(self) -> list[ModelName]:
        return self.bundle.manifest.models

    def graph(self, name: str) -> Graph:
        if name not in self._graphs:
            self._graphs[name] = Graph(self.bundle.path(f"{name}.onnx"), self.runtime)
        return self._graphs[name]

    @cached_property
    def tokenizer(self) -> Tokenizer | None:
        """A bundle of word2vec vectors without `hybrid` has none."""
        if TOKENIZER_FILE not in self.bundle:
            return None
        return Tokenizer.from_file(str(self.bundle.path(TOKENIZER_FILE)))

    @cached_property
    def word_vectors(self) -> WordVectors:
        return WordVectors(self.bundle, self.tokenizer)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.from_bytes(self.bundle.path(LEXICON_FILE).read_bytes())

    @cached_property
    def parser(self) -> Parser:
        return self._other_parser or BuiltinParser(self.graph("parser"), self.runtime, self.word_vectors)

    @cached_property
    def context_encoder(self) -> ContextEncoder:
        if self.tokenizer is None:
            raise SetupError(f"The model bundle in {self.bundle.folder} has no {TOKENIZER_FILE}.")
        return ContextEncoder(self.graph(self._encoder_graph), self.runtime, self.tokenizer, self._threads)

    def count_pieces(self, sentence: Sentence) -> int:
        """A run of unknown characters is one piece, so words count where they are more."""
        if self.tokenizer is None:
            return len(sentence.words)
        return max(len(self.tokenizer.encode(sentence.text, add_special_tokens=False)), len(sentence.words))

    def is_too_long(self, sentence: Sentence) -> bool:
        # A piece holds at least one character, apart from the mark that starts a word.
        could_be = len(sentence.text) + len(sentence.words) > MAX_SENTENCE_PIECES
        return could_be and self.count_pieces(sentence) > MAX_SENTENCE_PIECES

    def close(self) -> None:
        if "context_encoder" in vars(self):
            self.context_encoder.close()
