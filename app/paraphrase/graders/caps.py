"""The grades that a pair may have, whatever a model says."""

from paraphrase.features.marks import conflicting_marks, differ_only_in, set_one_tone
from paraphrase.inference.models import Models
from paraphrase.results import Grade
from paraphrase.text.literals import Literal, compare_literals
from paraphrase.text.sentence import Sentence


def allowed_grades(models: Models, a: Sentence, b: Sentence) -> tuple[Grade, Grade]:
    """The highest and the lowest."""
    marks, literals = conflicting_marks(a, b, models.tokenizer), compare_literals(a, b)
    if marks and differ_only_in(marks, a, b):
        is_decoration = set_one_tone(marks) and any(word.kind == "word" for word in a.words)
        return ("near", "near") if is_decoration else ("non", "non")
    # A user's own labels may have taught that another order number, say, is the same request.
    if literals.conflicts and not models.bundle.manifest.adaptations:
        ours, theirs = zip(*literals.conflicts, strict=True)
        if _words_around(a, ours) == _words_around(b, theirs):
            return "non", "non"
    # News calls an updated count a paraphrase, so in a rewording the model decides between near and non.
    return "near" if marks or literals.conflicts or literals.rounded else "precise", "non"


def _words_around(sentence: Sentence, literals: tuple[Literal, ...]) -> list[str]:
    return [
        word.key
        for word in sentence.words
        if word.kind != "punctuation" and not any(each.overlaps(word.start, word.end) for each in literals)
    ]
