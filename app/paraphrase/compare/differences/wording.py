"""How far, and where, the wording of two sentences parts."""

from rapidfuzz.distance import Indel

from paraphrase.compare.differences import vocabulary
from paraphrase.compare.differences.sides import Finding, Pairing, Side, covering

_LEAST_SHARED = 0.5  # of the words: below this, the texts differ everywhere
_MOST_WORDS = 3


def is_freely_reworded(pairing: Pairing, findings: list[Finding]) -> bool:
    """Whether some word that no conflict explains lacks a counterpart."""
    explained = {
        side: {
            at
            for each in findings
            if each.kind != "extra"
            for at in (each.a if side is pairing.a else each.b) or ()
        }
        for side in (pairing.a, pairing.b)
    }
    return any(
        at not in explained[side] and pairing.counterpart(side, at) is None
        for side in (pairing.a, pairing.b)
        for at in side.content
    )


def find_rewording(pairing: Pairing) -> list[Finding]:
    """For a pair that the model rejects and no check explains."""
    a, b = pairing.a, pairing.b
    ours, theirs = (
        [at for at, word in enumerate(side.words) if word.kind != "punctuation"] for side in (a, b)
    )
    keys_a, keys_b = [a.key(at) for at in ours], [b.key(at) for at in theirs]
    if Indel.normalized_similarity(keys_a, keys_b) < _LEAST_SHARED:
        own, other = _least_matched(pairing, a), _least_matched(pairing, b)
        return [Finding("extra", own, other)] if own or other else []
    edits = Indel.editops(keys_a, keys_b)
    lost = [ours[edit.src_pos] for edit in edits if edit.tag == "delete"]
    gained = [theirs[edit.dest_pos] for edit in edits if edit.tag == "insert"]
    if not lost and not gained:
        return []
    if sorted(keys_a) == sorted(keys_b):
        moved = [(i, j) for i, j in zip(ours, theirs, strict=True) if a.key(i) != b.key(j)]
        return [Finding("order", covering(i for i, _ in moved), covering(j for _, j in moved))]
    runs_a, runs_b = _runs(lost), _runs(gained)
    findings = pairing.pair_up("extra", runs_a, runs_b)
    return (
        findings
        + [Finding("extra", run, None) for run in runs_a]
        + [Finding("extra", None, run) for run in runs_b]
    )


def _runs(indexes: list[int]) -> list[range]:
    runs: list[range] = []
    for index in indexes:
        start = runs.pop().start if runs and runs[-1].stop == index else index
        runs.append(range(start, index + 1))
    return runs


def _least_matched(pairing: Pairing, side: Side) -> range | None:
    """The first few words in a row that the other text has least for."""
    matched = {
        at: float(pairing.row(side, at).max())
        for at, word in enumerate(side.words)
        if word.kind != "punctuation" and word.key not in vocabulary.DETERMINERS
    }
    unshared = [at for at, similarity in matched.items() if similarity < 1]
    if not unshared:
        return None
    worst = min(unshared, key=lambda at: (at not in side.content, matched[at]))
    run = next(run for run in _runs(unshared) if worst in run)
    return range(max(run.start, worst - _MOST_WORDS // 2), min(run.stop, worst + 1 + _MOST_WORDS // 2))
