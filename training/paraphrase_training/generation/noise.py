"""The way people really type: greetings, no capitals, no punctuation, slips. None of it changes a label."""

import random
import re

from paraphrase.options import Language
from paraphrase_training.corpora.word_forms import parse_russian, readings
from paraphrase_training.generation.edits.casing import lower_first

OPENERS: dict[Language, tuple[str, ...]] = {
    "en": (
        "Hi, ",
        "Hello! ",
        "Hey, ",
        "Excuse me, ",
        "So, ",
        "Well, ",
        "ok so ",
        "Hi there. ",
        "By the way, ",
    ),
    "ru": ("Здравствуйте! ", "Привет, ", "Добрый день, ", "Извините, ", "Слушайте, ", "Кстати, ", "Короче, "),
    "zh": ("你好,", "您好,", "不好意思,", "那个,", "对了,", "嗨,"),
}
ASKING: dict[Language, tuple[str, ...]] = {
    "en": ("Quick question: ", "Just wondering, ", "Please tell me, "),
    "ru": ("Подскажите, ", "Скажите, пожалуйста, ", "Такой вопрос: "),
    "zh": ("请问", "请问一下,", "我想问一下"),
}
THANKS: dict[Language, tuple[str, ...]] = {
    "en": (" Thanks!", " Thank you.", " thx"),
    "ru": (" Спасибо!", " Заранее спасибо.", " спс"),
    "zh": ("谢谢", "谢谢了", "多谢!"),
}
PUNCTUATION = re.compile(r"[,.:](?!\d)|[!?;。、\"«»]")
LONG_WORD = re.compile(r"\b[a-zа-я]{6,}\b")


def add_filler(text: str, language: Language, rng: random.Random) -> str:
    asking = text.endswith("?")
    if asking and rng.random() < 0.3:
        return text + rng.choice(THANKS[language])
    opener = rng.choice(OPENERS[language] + (ASKING[language] if asking else ()))
    return opener + (text if opener.strip()[-1] in ".!" else lower_first(text, language))


def careless(text: str, language: Language) -> str:
    return " ".join(PUNCTUATION.sub("" if language == "zh" else " ", text.lower()).split()) or text


def add_typo(text: str, language: Language, rng: random.Random) -> str:
    """Drops, doubles or swaps a letter of a long word, unless that gives another word."""
    words = list(LONG_WORD.finditer(text))
    if language == "zh" or not words:
        return text
    match = rng.choice(words)
    word, at = match.group(), rng.randrange(2, len(match.group()) - 2)
    slip = (
        word[:at]
        + rng.choice([word[at + 1], word[at] * 2 + word[at + 1], word[at + 1] + word[at]])
        + word[at + 2 :]
    )
    is_word = parse_russian(slip)[0].is_known if language == "ru" else readings(slip, "en")
    return text if is_word else text[: match.start()] + slip + text[match.end() :]


def add_noise(text: str, language: Language, rng: random.Random) -> str:
    """Leaves most texts as they are."""
    draw = rng.random()
    if draw < 0.06:
        return careless(text, language)
    if draw < 0.10:
        return add_typo(text, language, rng)
    return text.rstrip(".。") or text if draw < 0.18 else text
