"""The places where two sentences differ in a way that matters."""

from typing import get_args

from paraphrase.compare.differences.figures import find_figures
from paraphrase.compare.differences.leftovers import find_extras, find_names
from paraphrase.compare.differences.polarity import find_opposites, find_polarity
from paraphrase.compare.differences.roles import find_swaps
from paraphrase.compare.differences.sides import Finding, Pairing, Side
from paraphrase.compare.differences.wording import find_rewording, is_freely_reworded
from paraphrase.inference.encodings import Phrases
from paraphrase.results import Difference, DifferenceKind, Grade
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.reading import Passage

_KINDS = get_args(DifferenceKind)


def is_reversed(a: Passage, b: Passage) -> bool:
    """Working in one fixed order makes the evidence the same whichever text comes first."""
    return (a.sentence.text, a.sentence.language) > (b.sentence.text, b.sentence.language)


def run_checks(pairing: Pairing) -> list[Finding]:
    """Each check settles the words it has explained, and the later ones leave those alone."""
    findings = find_figures(pairing)
    opposites = find_opposites(pairing)
    findings += find_swaps(pairing, opposites)
    findings += find_polarity(pairing, opposites)
    findings += find_names(pairing)
    return findings + find_extras(pairing)


def _in_light_of(grade: Grade | None, pairing: Pairing, findings: list[Finding]) -> list[Finding]:
    """Word lists cannot follow a free rewording, in which "free" may answer "need not pay". The model can."""
    if grade is None:
        return findings
    if grade == "non":
        return findings or find_rewording(pairing)
    if is_freely_reworded(pairing, findings):
        # A figure on one side may be a word on the other, but two that conflict are computed.
        findings = [
            each
            for each in findings
            if each.kind == "extra" or (each.kind in ("number", "literal") and each.a and each.b)
        ]
    return [each for each in findings if each.kind != "extra" or grade != "precise"]


def find_differences(
    a: Passage,
    b: Passage,
    phrases_a: Phrases,
    phrases_b: Phrases,
    lexicon: Lexicon,
    *,
    grade: Grade | None = None,
) -> list[Difference]:
    """By kind, negations first and extra words last. `grade` is the model's, if it has given one."""
    if a.sentence.text == b.sentence.text:
        return []
    if is_reversed(a, b):
        found = find_differences(b, a, phrases_b, phrases_a, lexicon, grade=grade)
        return [Difference(kind=difference.kind, a=difference.b, b=difference.a) for difference in found]
    pairing = Pairing(Side(a, phrases_a), Side(b, phrases_b), lexicon)
    findings = _in_light_of(grade, pairing, run_checks(pairing))
    return [
        Difference(
            kind=kind,
            a=pairing.a.span(ours) if ours else None,
            b=pairing.b.span(theirs) if theirs else None,
        )
        for kind, ours, theirs in sorted(
            dict.fromkeys(findings), key=lambda finding: _KINDS.index(finding.kind)
        )
    ]
