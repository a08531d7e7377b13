"""Spells two sentences alike where they differ by a slip, a short form, or one value in other words.

The encoder reads each sentence alone, and so cannot know that "cancle" is the other text's "cancel".
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol

import regex
from rapidfuzz.distance import OSA, LCSseq

from paraphrase.text import chinese_short_forms
from paraphrase.text.literals import Literal, compare_literals, read_literals
from paraphrase.text.offsets import Edit, NormalText
from paraphrase.text.reading import Passage, make_passage
from paraphrase.text.sentence import Sentence, Word
from paraphrase.text.spelling import is_listed
from paraphrase.text.words import is_function_word

_CHAT = dict(
    entry.replace("_", " ").split("=")
    for entry in """u=you ur=your plz=please pls=please thx=thanks cuz=because coz=because b4=before gr8=great
    l8r=later l8=late 2day=today 2nite=tonight 2moro=tomorrow 2morrow=tomorrow tonite=tonight thru=through
    tho=though
    wanna=want_to gonna=going_to gotta=got_to lemme=let_me gimme=give_me dunno=don't_know idk=I_don't_know
    im=I'm
    ive=I've dont=don't doesnt=doesn't didnt=didn't isnt=isn't arent=aren't wasnt=wasn't cant=can't
    wont=won't couldnt=couldn't shouldnt=shouldn't wouldnt=wouldn't havent=haven't hasnt=hasn't
    whats=what's thats=that's
    youre=you're wat=what wut=what w/o=without w/=with b/c=because abt=about ppl=people
    щас=сейчас че=что чо=что ваще=вообще спс=спасибо пж=пожалуйста пжл=пожалуйста плиз=пожалуйста
    скока=сколько тока=только ничо=ничего седня=сегодня оч=очень""".split()  # noqa: SIM905
)
_CHAT_WORD = regex.compile(
    r"(?<![^\s(])(?:(\L<words>)|(?<=\b(?:u|we|they|you|how|where|what) )r|r(?= u\b))(?![^\s,.?!)])",
    words=_CHAT,
)
_ORDINAL = regex.compile(
    r"(?i)(?:the )?(?:first|second|third|\w+th\b|\d+(?:st|nd|rd|-[а-я])|第|перв|втор|треть[еия])"
)
_SHOUTED = regex.compile(r"[^\p{Ll}\p{Han}]*")
_VOWELS = frozenset("aeiouаеиоуыэюя")
_SKIPPED_IN_ACRONYMS = frozenset({"of", "and", "the", "for", "-", "и", "по"})
_LONG_WORD = 8  # letters, from which two slips are allowed


class Known(Protocol):
    """What a bundle knows of words, beside the dictionary."""

    def is_ordinary(self, word: Word) -> bool:
        """The thesaurus has it, so it is more than a name."""

    def is_seen(self, word: Word) -> bool:
        """The training text had it more than once."""


class Respelling(NamedTuple):
    start: int
    end: int
    text: str


def reconcile(a: Passage, b: Passage, known: Known) -> tuple[Passage, Passage]:
    """The same in either order. Spans still lead to the texts as sent."""
    if a.sentence.text == b.sentence.text:
        return a, b
    a, b = (
        _respelled(each, list(_plainly_typed(each.sentence, other.sentence)))
        for each, other in ((a, b), (b, a))
    )
    if a.sentence.language != b.sentence.language:
        return a, b
    values_a, values_b = _equal_values(a.sentence, b.sentence)
    a, b = _respelled(a, values_a), _respelled(b, values_b)
    words_a, words_b = (
        list(_mended_words(own.sentence, other.sentence, known)) for own, other in ((a, b), (b, a))
    )
    return _respelled(a, words_a), _respelled(b, words_b)


def _plainly_typed(sentence: Sentence, other: Sentence) -> Iterator[Respelling]:
    text = sentence.text
    if sentence.language not in ("en", "ru"):
        return
    if _SHOUTED.fullmatch(text) and text.count(" ") >= 2 and not _SHOUTED.fullmatch(other.text):
        if len(text.capitalize()) == len(text) and not any(
            each.kind == "flag" for each in read_literals(sentence)
        ):
            yield Respelling(0, len(text), text.capitalize())
        return
    is_chat = any(
        word.key in _CHAT or word.key in ("r", "/") or word.kind == "number" for word in sentence.words
    )
    for match in _CHAT_WORD.finditer(text) if is_chat else ():
        # A lone letter in both texts is likelier a variable than a word.
        if len(match[0]) > 1 or all(word.key != match[0] for word in other.words):
            yield Respelling(match.start(), match.end(), _CHAT.get(match[0], "are"))


def _equal_values(a: Sentence, b: Sentence) -> tuple[list[Respelling], list[Respelling]]:
    """Both get the shorter spelling. Bare numbers stay: the models know those, and "second" is not "two"."""
    changes: tuple[list[Respelling], list[Respelling]] = [], []
    for pair in compare_literals(a, b).equal:
        spellings = [
            sentence.text[each.start : each.end] for sentence, each in zip((a, b), pair, strict=True)
        ]
        if all(map(_is_respellable, pair, spellings)):
            best = min(spellings, key=lambda text: (len(text), text))
            for own, literal, spelling in zip(changes, pair, spellings, strict=True):
                if spelling.lower() != best.lower():
                    own.append(Respelling(literal.start, literal.end, best))
    return changes


def _is_respellable(literal: Literal, spelling: str) -> bool:
    if literal.kind == "amount":
        return literal.unit is not None and not _ORDINAL.match(spelling)
    return literal.kind in ("rate", "time", "date", "version", "code", "expression")


def _mended_words(own: Sentence, other: Sentence, known: Known) -> Iterator[Respelling]:
    if own.language == "zh":
        yield from map(Respelling._make, chinese_short_forms.spelled_out(own, other))
        return
    ours, theirs = {word.key for word in own.words}, {word.key for word in other.words}
    targets = [word for word in other.words if word.key not in ours and word.key.isalpha()]

    def is_word(word: Word) -> bool:
        return is_listed(word.key) or (
            not word.key.isascii() and (known.is_ordinary(word) or known.is_seen(word))
        )

    for word in own.words if targets else ():
        form = own.text[word.start : word.end]
        if word.key in theirs or word.kind != "word" or not word.key.isalpha() or len(word.key) < 2:
            continue
        is_checked = own.language in ("en", "ru")
        is_unknown = is_checked and not is_word(word)
        if not (is_unknown or form.isupper()) or any(
            each.overlaps(word.start, word.end) for each in read_literals(own)
        ):
            continue
        if spelled_out := _spelled_out(word.key, other, ours):
            yield Respelling(word.start, word.end, spelled_out)
        elif is_unknown and form[1:].islower():
            near = [
                target
                for target in targets
                if _is_slip(word.key, target.key, may_be_name=form[0].isupper())
                and target.stem != word.stem
                and (is_word(target) or known.is_seen(target))
                and (form.islower() or known.is_ordinary(target) or is_function_word(target))
            ]
            if near:
                best = min(near, key=lambda target: (OSA.distance(word.key, target.key), target.key))
                yield Respelling(word.start, word.end, other.text[best.start : best.end])


def _is_slip(typed: str, meant: str, *, may_be_name: bool) -> bool:
    is_shuffled = sorted(typed) == sorted(meant)
    if typed[0] != meant[0] and not is_shuffled:
        return False
    distance = OSA.distance(typed, meant, score_cutoff=2)
    if distance == 1:
        # Names differ by a letter far more often than by two letters' order.
        is_replaced = len(typed) == len(meant) and not is_shuffled
        return len(meant) >= (3 if is_shuffled else 5 if may_be_name else 4) and not (
            may_be_name and is_replaced and len(meant) < _LONG_WORD
        )
    if may_be_name or len(typed) < 3:
        return False
    is_skeleton = _VOWELS.isdisjoint(typed[1:]) and LCSseq.similarity(typed, meant) == len(
        typed
    )  # tmrw, acct
    return (distance == 2 and len(meant) >= _LONG_WORD) or (is_skeleton and 3 * len(typed) >= len(meant))


def _spelled_out(letters: str, other: Sentence, shared: set[str]) -> str | None:
    """The run of the other text's words whose initials these are."""
    words = other.words
    for first, word in enumerate(words):
        if word.key[0] != letters[0] or word.key in _SKIPPED_IN_ACRONYMS:
            continue
        run: list[Word] = []
        for each in words[first : first + 2 * len(letters)]:
            if each.key[0] == letters[len(run)] and each.kind == "word":
                run.append(each)
            elif each.key not in _SKIPPED_IN_ACRONYMS:
                break
            if len(run) == len(letters):
                content = [one for one in run if not is_function_word(one)]
                is_name = all(other.text[one.start].isupper() for one in run)
                if (
                    len(content) >= 2
                    and shared.isdisjoint(one.key for one in content)
                    and (len(run) > 2 or is_name)
                ):
                    return other.text[word.start : each.end]
                break
    return None


def _respelled(passage: Passage, changes: list[Respelling]) -> Passage:
    if not changes:
        return passage
    old, text, edits, read_to = passage.line, "", [], 0
    for start, end, new in sorted(changes):
        if start >= read_to:
            text += old.text[read_to:start]
            if len(new) != end - start:
                edits.append(Edit(len(text), len(text) + len(new), start, end))
            text, read_to = text + new, end
    line = NormalText(text + old.text[read_to:], (*old.passes, edits))
    return replace(make_passage(passage.sent, line, passage.sentence.language), whole=passage.whole)
