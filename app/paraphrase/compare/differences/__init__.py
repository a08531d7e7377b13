"""The places where two sentences differ in a way that matters."""

from typing import get_args

from paraphrase.compare.differences.figures import find_figures
from paraphrase.compare.differences.leftovers import find_extras, find_names
from paraphrase.compare.differences.polarity import find_opposites, find_polarity
from paraphrase.compare.differences.roles import find_swaps
from paraphrase.compare.differences.sides import Finding, Pairing, Side
from paraphrase.inference.encodings import Phrases
from paraphrase.results import Difference, DifferenceKind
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


def find_differences(
    a: Passage, b: Passage, phrases_a: Phrases, phrases_b: Phrases, lexicon: Lexicon
) -> list[Difference]:
    """By kind, negations first and extra words last."""
    if a.sentence.text == b.sentence.text:
        return []
    if is_reversed(a, b):
        found = find_differences(b, a, phrases_b, phrases_a, lexicon)
        return [Difference(kind=difference.kind, a=difference.b, b=difference.a) for difference in found]
    pairing = Pairing(Side(a, phrases_a), Side(b, phrases_b), lexicon)
    return [
        Difference(
            kind=kind,
            a=pairing.a.span(ours) if ours else None,
            b=pairing.b.span(theirs) if theirs else None,
        )
        for kind, ours, theirs in sorted(
            dict.fromkeys(run_checks(pairing)), key=lambda finding: _KINDS.index(finding.kind)
        )
    ]
