"""Languages that share a script with ours, and so are read but read badly."""

from collections import Counter
from collections.abc import Sequence

import regex

from paraphrase.results import Notice
from paraphrase.text.languages.en import _FUNCTION_WORDS, _NEGATIONS
from paraphrase.text.sentence import Sentence, Word
from paraphrase.text.wordlist import word_set

# Common words that are neither English nor Russian, and seldom part of a name.
_TELLTALES = {
    "French": """le les des une est et du dans pour pas que qui sur avec je il elle nous vous ils ce cette
        sont très être été mais où ça c'est j'ai n'est suis au aux ne mon ses comment pourquoi à la
        de un en""",
    "German": """der das und ist nicht ein eine einen einem ich sie wir mit auf für von zu dem den sich auch
        wird sind wie nach bei aus im zum zur über haben habe heute kann mein meine sehr wurde es die""",
    "Spanish": """el los las una es y que por para con del está están pero muy más como cómo qué se su sus yo
        mi tiene fue esta este hoy dónde puedo al lo la de un en""",
    "Italian": """il gli che di è della delle del una sono per con più anche questo questa nel nella sul alla
        ho molto mio dei ha si oggi perché e la le un""",
    "Portuguese": """os uma não que é em para com da dos das mais muito você eu ele ela está são foi meu minha
        ao na um hoje como o e de se""",
    "Dutch": """het een niet ik zijn voor dat op te ook maar wij ze hij naar deze heeft wordt mijn hoe er aan
        bij zit vandaag van de en""",
    "Polish": "nie się jest że na w z jak ale czy dla od po są był była bardzo jestem tak już przez mój",
    "Turkish": "bir ve bu için ile çok değil ben ne nasıl daha gibi olarak var yok ama mı mi bugün",
    "Indonesian": "yang dan ini itu tidak dengan untuk saya dari akan ada di ke adalah bisa kami",
    "Swedish": "och att det är som inte jag på för av har ett till en",
    "Bulgarian": "е са ще това че като съм има няма към във със който която много днес беше се този тази",
}
_LANGUAGES_OF: dict[str, list[str]] = {}
for _name, _words in _TELLTALES.items():
    for _word in word_set(_words):
        _LANGUAGES_OF.setdefault(_word, []).append(_name)

_LETTERS = regex.compile(
    r"(?P<Kazakh>[әғқңөұүһ])|(?P<Serbian>[ђјљњћџ])|(?P<Belarusian>ў)|(?P<Ukrainian>[іїєґ])"
    r"|(?P<Bulgarian>ъ[бвгджзклмнпрстфхцчшщ])|(?P<Japanese>[\p{Hiragana}\p{Katakana}])"
    r"|(?P<Polish>[ąęłńśźż])|(?P<Turkish>[ğış])|(?P<Czech>[ěřůť])|(?P<Vietnamese>[ơưđ\u1ea0-\u1ef9])"
)
_NATIVE = (_FUNCTION_WORDS | _NEGATIONS) - {"a", "i", "in", "on", "no", "me", "do", "to", "as"}
_NATIVE |= word_set("что это этот он она они был была было были из его ее который которые еще только если")
_NATIVE |= word_set("очень когда чтобы будет")
_MIN_SIGNS = 2
_MIN_SHARE = 0.12
_SAMPLE = 40  # sentences, spread over an article


def _signs(word: Word, sentence: Sentence) -> list[str]:
    """The languages that a word points to. A telltale letter counts twice."""
    is_latin = word.key < "\u0370" or "\u1e00" <= word.key < "\u1f00"
    is_capital = sentence.text[word.start].isupper()
    if (is_latin and sentence.language != "en") or (is_capital and word.start):
        return []
    names = _LANGUAGES_OF.get(word.key, [])
    letter = None if word.key.isascii() or (is_latin and is_capital) else _LETTERS.search(word.key)
    if not letter:
        return names
    return [*names, *[letter.lastgroup] * (1 if letter.lastgroup == "Japanese" else 2)]


def _suspect(sentences: Sequence[Sentence]) -> str | None:
    signs: Counter[str] = Counter()
    n_words = n_native = 0
    for sentence in sentences:
        for word in {word.key: word for word in sentence.words}.values():
            n_words += word.kind == "word"
            n_native += word.key in _NATIVE
            if word.key in _LANGUAGES_OF or not word.key.isascii():
                signs.update(_signs(word, sentence))
    if not signs:
        return None
    ((name, count),) = signs.most_common(1)
    return name if count >= max(_MIN_SIGNS, _MIN_SHARE * n_words) and count > 2 * n_native else None


def language_warnings(sentences: Sequence[Sentence], field: str) -> list[Notice]:
    """A warning if the sentences of one text seem to be in a language that the models never learned."""
    name = _suspect(sentences[:: 1 + len(sentences) // _SAMPLE])
    if name is None:
        return []
    message = (
        f"{field} seems to be in another language, perhaps {name}. "
        "The models know English, Chinese and Russian, so trust this verdict less."
    )
    return [Notice(code="unsupported_language_suspected", message=message)]
