"""Emoji, and characters outside the vocabulary: the encoder hardly sees which one stands there."""

import regex
from tokenizers import Tokenizer

from paraphrase.text.sentence import Sentence

_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]")


_SKIN_TONE = regex.compile(r"\p{Emoji_Modifier}")
# Emoji that add a mood to a message, and no matter of their own.
_TONES = (
    frozenset(
        "😀😃😄😁😆😅😂🤣😊🙂😉😇🥰😍🤩😘😋😎🤗🥳☺👍👌👏🙌💪🙏🤝❤♥💕💖💗💙💚💛💜🧡🎉🎊🎈🎂🎁✨🌟⭐💯🔥"
    ),
    frozenset("😞😔😟😕🙁☹😣😖😫😩🥺😢😭😥😓💔"),
    frozenset("😠😡🤬😤👿💢👎😒🙄"),
)


def conflicting_marks(a: Sentence, b: Sentence, tokenizer: Tokenizer | None) -> set[str]:
    """Those that only one text has; none unless each text has some."""
    if a.text.isascii() or b.text.isascii():
        return set()
    left, right = _marks(a, tokenizer), _marks(b, tokenizer)
    return left ^ right if left - right and right - left else set()


def set_one_tone(marks: set[str]) -> bool:
    """Whether these are emoji of one mood, or one emoji in several skin tones."""
    plain = {_SKIN_TONE.sub("", mark) for mark in marks}
    return len(plain) == 1 or any(plain <= tone for tone in _TONES)


def differ_only_in(marks: set[str], a: Sentence, b: Sentence) -> bool:
    return _rest(a, marks) == _rest(b, marks)


def _marks(sentence: Sentence, tokenizer: Tokenizer | None) -> set[str]:
    marks = set()
    for word in sentence.words:
        if word.kind == "symbol" and _EMOJI.search(word.key):
            marks.add(word.key)
        elif tokenizer and word.kind != "punctuation" and word.key >= "\u0500":
            marks.update(character for character in word.key if tokenizer.token_to_id(character) is None)
    return marks


def _rest(sentence: Sentence, marks: set[str]) -> str:
    text = "".join(word.key for word in sentence.words if word.kind != "punctuation")
    for mark in sorted(marks, key=len, reverse=True):
        text = text.replace(mark, "")
    return text
