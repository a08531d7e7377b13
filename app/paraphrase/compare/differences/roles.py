"""Swapped roles and directions: who did it to whom, from where to where."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from paraphrase.compare.differences import vocabulary
from paraphrase.compare.differences.sides import Finding, Pairing, Side
from paraphrase.text import chinese
from paraphrase.text.words import is_function_word

_MARK_REACH = 3  # words before a phrase in which its preposition may stand
_MAX_GAP = 8  # words between two phrases that are roles of one predicate


class Chunk(NamedTuple):
    """Words that follow each other in both texts."""

    a: range
    b: range


def _chunks(pairing: Pairing) -> list[Chunk]:
    chunks: list[Chunk] = []
    for i, j in pairing.links.items():
        last = chunks[-1] if chunks else None
        if (
            last
            and (last.a.stop, last.b.stop) == (i, j)
            and pairing.a.key(i - 1) not in vocabulary.ROLE_MARKS
            and pairing.a.key(i) not in vocabulary.ROLE_MARKS
        ):
            chunks[-1] = Chunk(range(last.a.start, i + 1), range(last.b.start, j + 1))
        else:
            chunks.append(Chunk(range(i, i + 1), range(j, j + 1)))
    return chunks


def _mark(side: Side, words: range) -> str | None:
    for index in range(words.start - 1, max(-1, words.start - 1 - _MARK_REACH), -1):
        if side.key(index) in vocabulary.ROLE_MARKS:
            return vocabulary.ROLE_MARKS[side.key(index)]
        if side.key(index) not in vocabulary.DETERMINERS:
            break
    return None


def _trade_marks(pairing: Pairing, x: Chunk, y: Chunk) -> bool:
    """From X to Y, against from Y to X."""
    marks = _mark(pairing.a, x.a), _mark(pairing.a, y.a)
    is_directed = set(marks) == {vocabulary.FROM, vocabulary.TO}
    return is_directed and marks == (_mark(pairing.b, y.b), _mark(pairing.b, x.b))


def _between(first: range, second: range) -> range:
    return range(min(first.stop, second.stop), max(first.start, second.start))


def _is_passive(side: Side, gap: range) -> bool:
    return any(side.key(index) in vocabulary.PASSIVE_MARKS for index in gap)


def _is_one_predicate(side: Side, gap: range) -> bool:
    return (
        0 < len(gap) <= _MAX_GAP
        and side.clauses[gap.start - 1] == side.clauses[gap.stop]
        and not any(side.words[index].stem in vocabulary.TWO_WAY for index in gap)
    )


def _share_a_pivot(pairing: Pairing, ours: range, theirs: range) -> bool:
    """Whether the same predicate stands in both gaps, and nothing in them is found elsewhere."""
    inside = [pairing.links[i] in theirs for i in ours if i in pairing.links]
    inside += [pairing.back[j] in ours for j in theirs if j in pairing.back]
    if inside:
        return all(inside)
    keys = {pairing.a.key(i) for i in ours} & {pairing.b.key(j) for j in theirs}
    return bool(keys & vocabulary.ONE_WAY)


def _changed_case(pairing: Pairing, chunk: Chunk) -> bool:
    return any(pairing.a.key(i) != pairing.b.key(j) for i, j in zip(*chunk, strict=True))


def _is_converse(pairing: Pairing, x: Chunk, y: Chunk, opposites: list[tuple[int, int]]) -> bool:
    """Whether an antonym undoes the swap, as in "A is above B" and "B is below A". It is then used up."""
    if y.b.start < x.b.start:
        for i, j in opposites:
            ours, theirs = _between(x.a, y.a), _between(x.b, y.b)
            if i in ours and j in theirs and _is_one_predicate(pairing.a, ours):
                opposites.remove((i, j))
                pairing.a.settled.add(i)
                pairing.b.settled.add(j)
                return True
    return False


def _trade_places(pairing: Pairing, x: Chunk, y: Chunk) -> bool:
    a, b = pairing.a, pairing.b
    ours, theirs = _between(x.a, y.a), _between(x.b, y.b)
    if not (_is_one_predicate(a, ours) and _is_one_predicate(b, theirs)):
        return False
    is_crossed = y.b.start < x.b.start
    changes_voice = _is_passive(a, ours) != _is_passive(b, theirs)
    if changes_voice:
        return not is_crossed and _flips_voice(pairing, ours, theirs)
    if not _share_a_pivot(pairing, ours, theirs):
        return False
    if pairing.is_translation:
        has_verb = any(i in pairing.links and i not in a.names for i in ours)
        return is_crossed and has_verb and x.a[-1] in a.names and y.a[-1] in a.names
    if a.sentence.language == "ru":
        return _trade_russian_roles(pairing, x, y, is_crossed)
    return is_crossed and _small_words(a, ours) == _small_words(b, theirs)


def _small_words(side: Side, gap: range) -> set[str]:
    words = {side.key(index) for index in gap if is_function_word(side.words[index])}
    return words - vocabulary.DETERMINERS - vocabulary.AUXILIARIES - vocabulary.TENSES


def _trade_slots(pairing: Pairing, x: Chunk, y: Chunk) -> bool:
    """Each stands between the other's neighbours, however far apart, and they are not items of a list."""
    if pairing.is_translation or "ru" in pairing.languages or x.b.start < y.b.start:
        return False
    if pairing.shared_edges(x.a, y.b) + pairing.shared_edges(y.a, x.b) < 4:
        return False
    a, ours, theirs = pairing.a, _between(x.a, y.a), _between(x.b, y.b)
    edges = {a.stems[index] for index in (*ours[:1], *ours[-1:], *ours[-2:-1])}
    is_listed = not edges.isdisjoint(vocabulary.TWO_WAY | {","})
    is_same_voice = _is_passive(a, ours) == _is_passive(pairing.b, theirs)
    return not is_listed and is_same_voice and _share_a_pivot(pairing, ours, theirs)


def _flips_voice(pairing: Pairing, ours: range, theirs: range) -> bool:
    """Whether this is "A chased B" against "A was chased by B", and not "rose 5%" against "rose by 5%"."""
    passive, gap = (pairing.a, ours) if _is_passive(pairing.a, ours) else (pairing.b, theirs)
    if passive.key(gap.stop - 1) == "被":  # the verb comes last: A 被 B 打了
        active = theirs if passive is pairing.a else ours
        other = pairing.other(passive)
        verbs = [pairing.counterpart(other, index) or 0 for index in active]
        return len(gap) == 1 and (max(verbs) > gap.stop or other.key(active.start) == "把")
    has_auxiliary = any(passive.key(index) in vocabulary.AUXILIARIES for index in gap)
    return (
        has_auxiliary and passive.words[gap.stop].kind != "number" and _share_a_pivot(pairing, ours, theirs)
    )


def _predicate(side: Side, gap: range) -> list[tuple[str, bool]]:
    """Stems, and which of them are reflexive: gender and number may change with the subject."""
    return [(side.stems[index], side.key(index).endswith(("ся", "сь"))) for index in gap]


def _trade_russian_roles(pairing: Pairing, x: Chunk, y: Chunk, is_crossed: bool) -> bool:
    """Case endings carry the roles, so order alone decides only where the endings do not show them."""
    ours, theirs = _between(x.a, y.a), _between(x.b, y.b)
    if _predicate(pairing.a, ours) != _predicate(pairing.b, theirs):
        return False
    changes = _changed_case(pairing, x) + _changed_case(pairing, y)
    if changes or not is_crossed:
        return changes == 2 or (changes == 1 and is_crossed)
    is_marked = any(pairing.a.key(chunk.a[-1]).endswith(tuple("аяуюм")) for chunk in (x, y))
    return not is_marked or any(pairing.a.key(i) in vocabulary.ONE_WAY for i in ours)


def _is_time(side: Side, words: range) -> bool:
    """Such as "last night", which may stand anywhere and takes no role."""
    return all(side.stems[index] in vocabulary.TIMES for index in words)


def _swaps(pairing: Pairing, converses: list[tuple[int, int]]) -> Iterator[tuple[Chunk, Chunk]]:
    chunks = _chunks(pairing)
    singles = [Chunk(range(i, i + 1), range(j, j + 1)) for i, j in pairing.links.items()]
    for x, y in combinations(chunks, 2):
        is_mismatched = (pairing.a.words[x.a[0]].kind == "number") != (
            pairing.a.words[y.a[0]].kind == "number"
        )
        if (
            is_mismatched
            or _is_time(pairing.a, x.a)
            or _is_time(pairing.a, y.a)
            or _is_converse(pairing, x, y, converses)
        ):
            continue
        if _trade_marks(pairing, x, y) or _trade_places(pairing, x, y) or _trade_slots(pairing, x, y):
            yield x, y
    if pairing.a.sentence.language == pairing.b.sentence.language == "ru":
        for (x, _), (_, y) in pairwise(pairwise(singles)):  # the endings changed, and the order did not
            if (
                x.b.start < y.b.start
                and x.a.start in pairing.a.names
                and y.a.start in pairing.a.names
                and _trade_places(pairing, x, y)
            ):
                yield x, y


def _swapped_characters(pairing: Pairing) -> Finding | None:
    """猫追老鼠 against 老鼠追猫, where jieba cuts the two differently and so no words pair up."""
    ours, theirs = pairing.a.sentence.text, pairing.b.sentence.text
    if len(ours) != len(theirs):
        return None
    changed = [at for at, pair in enumerate(zip(ours, theirs, strict=True)) if pair[0] != pair[1]]
    if not changed or changed[-1] - changed[0] > _MAX_GAP:
        return None
    start, end = changed[0], changed[-1] + 1
    for left, right in combinations(range(start + 1, end), 2):
        pivot = ours[left:right]
        is_swap = ours[right:end] + pivot + ours[start:left] == theirs[start:end]
        if is_swap and pivot.isalpha() and _is_verb_like(pivot):
            return pairing.finding(
                "order", pairing.a, pairing.a.words_in(start, end), pairing.b.words_in(start, end)
            )
    return None


def _is_verb_like(pivot: str) -> bool:
    return pivot not in chinese.FUNCTION_WORDS and vocabulary.TWO_WAY.isdisjoint(pivot)


def find_swaps(pairing: Pairing, opposites: list[tuple[int, int]]) -> list[Finding]:
    """Each finding runs from one swapped phrase to the other. Antonyms that undo a swap leave the list."""
    findings: list[Finding] = []
    taken: set[int] = set()
    for x, y in _swaps(pairing, opposites):
        ours = range(x.a.start, y.a.stop)
        if taken.isdisjoint(ours):
            taken.update(ours)
            findings.append(Finding("order", ours, range(min(x.b.start, y.b.start), max(x.b.stop, y.b.stop))))
    is_chinese = pairing.a.sentence.language == pairing.b.sentence.language == "zh"
    if is_chinese and not findings and len(pairing.links) < 3 and (swap := _swapped_characters(pairing)):
        return [swap]
    return findings
