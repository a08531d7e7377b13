"""The highest grade that a pair may have, whatever a model says."""

from paraphrase.features.figures import have_conflict
from paraphrase.features.marks import conflicting_marks, differ_only_in
from paraphrase.inference.models import Models
from paraphrase.results import GRADES
from paraphrase.text.sentence import Sentence


def best_grade(models: Models, a: Sentence, b: Sentence) -> int:
    """An index into GRADES."""
    marks = conflicting_marks(a, b, models.tokenizer)
    if marks and differ_only_in(marks, a, b):
        return GRADES.index("non")
    # News calls an updated count a paraphrase, so the model decides between near and non.
    if marks or have_conflict((each.value for each in a.numbers), (each.value for each in b.numbers)):
        return GRADES.index("near")
    return GRADES.index("precise")
