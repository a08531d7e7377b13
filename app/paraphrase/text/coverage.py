"""Which languages are served, and what a caller is told of the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from paraphrase.errors import InputError
from paraphrase.options import Language
from paraphrase.results import Notice
from paraphrase.text.identifying import identify_language
from paraphrase.text.language import detect_language
from paraphrase.text.languages import BUILT_IN, ENCODER_LANGUAGES, name_of
from paraphrase.text.sentence import Sentence
from paraphrase.text.wordlist import word_set

# Those with a figure in docs/languages.md.
MEASURED = word_set("en zh ru ar bg cs de el es fi fr he hi hu id it ja ko nl pl pt sv tr uk vi")

_SAMPLE = 40  # sentences, spread over an article


@dataclass(frozen=True)
class LanguageCoverage:
    is_installed: bool = False  # the encoder's full word table
    command: str | None = None  # that installs it; None if it does not fit the bundle

    @property
    def languages(self) -> list[Language]:
        return [*BUILT_IN, *sorted(ENCODER_LANGUAGES.difference(BUILT_IN) if self.is_installed else ())]

    def check(self, sentences: Sequence[Sentence], field: str) -> None:
        """A language that is not served is still read, with a warning, in a script that the bundle has."""
        language = _main_language(sentences)
        if not self._serves(language) and detect_language(_sample(sentences)) is None:
            raise InputError("unsupported_language", f"is in {self._lack(language)}", field)

    def warnings(
        self, sentences: Sequence[Sentence], field: str, *, is_forced: bool = False, by_encoder: bool = True
    ) -> list[Notice]:
        """For the sentences of one text. `by_encoder`: whether the model reads the multilingual encoder."""
        language = _main_language(sentences)
        if language in BUILT_IN:
            found = identify_language(_sample(sentences)) if is_forced else None
            if found is None or found in BUILT_IN:
                return []
            cause = f"seems to be in {name_of(found)}, but `language` is {language}."
        elif not self._serves(language):
            cause = f"seems to be in {self._lack(language)}"
        elif not by_encoder:
            cause = f"is in {name_of(language)}, which this model was not trained on, as `hybrid` was."
        elif language in MEASURED:
            return []
        else:
            message = f"{field} is in {name_of(language)}, where accuracy has not been measured."
            return [Notice(code="language_not_measured", message=message)]
        message = f"{field} {cause} Trust this verdict less."
        return [Notice(code="unsupported_language_suspected", message=message)]

    def _serves(self, language: Language) -> bool:
        return language in (ENCODER_LANGUAGES if self.is_installed else BUILT_IN)

    def _lack(self, language: Language) -> str:
        if language not in ENCODER_LANGUAGES or self.command is None:
            return f"{name_of(language)}, which the models do not know."
        return (
            f"{name_of(language)}, which is not installed: "
            f"run `{self.command}` where the detector runs, and restart it."
        )


def _main_language(sentences: Sequence[Sentence]) -> Language:
    if len(sentences) == 1:
        return sentences[0].language
    sizes: Counter[Language] = Counter()
    for sentence in sentences:
        sizes[sentence.language] += len(sentence.words)
    return max(sizes, key=sizes.__getitem__, default=BUILT_IN[0])


def _sample(sentences: Sequence[Sentence]) -> str:
    return "\n".join(sentence.text for sentence in sentences[:: 1 + len(sentences) // _SAMPLE])
