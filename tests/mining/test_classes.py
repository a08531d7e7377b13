"""Mining articles: templates, and lifted passages."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from paraphrase.compare.articles import comparing, prepared
from paraphrase.mining import search
from paraphrase.mining.templates import find_templates, wording_of
from paraphrase.text.reading import read_article
from support import essays
from support.essays import ESSAYS, HEADER, LIFTED, REWRITES

OWN = list(ESSAYS.values())[:8]
TAKEN = (
    "The lighthouse at Skerry Point was finished in 1844, after six summers of work. Its keepers lived there "
    "for a month at a time, and saw nobody but the boatman. Storms often threw stones through the lantern, "
    "forty metres above the sea. The last keeper left in 1994.\n"
)


def left_out(texts):
    articles = [read_article(text) for text in texts]
    found, passages = find_templates(texts, list(map(wording_of, articles)))
    own = [
        " ".join(article.passages[index].whole.text for index in each)
        for article, each in zip(articles, found, strict=True)
    ]
    return own, [(" ".join(each.text.split()), each.count) for each in passages]


def in_the_middle(essay, passage):
    return essay.replace("\n", f"\n{passage}", 1)


def test_a_header_is_a_template_however_its_lines_break_and_whatever_is_filled_in():
    headers = [f"Pupil {name}\n\n{HEADER}" for name in ("Ames", "Birch", "Cole")]
    headers += [HEADER.replace("cars be", "cars\nbe").replace(" Give", "\n\nGive"), "", "", "", ""]
    own, passages = left_out([header + essay for header, essay in zip(headers, OWN, strict=True)])
    assert [" ".join(each.split()) for each in own] == [" ".join(HEADER.split())] * 4 + [""] * 4
    assert passages == [(" ".join(HEADER.split()), 4)]


@pytest.mark.parametrize(
    "texts",
    [
        [TAKEN + essay for essay in OWN[:3]] + OWN[3:],
        [in_the_middle(essay, TAKEN) for essay in OWN[:4]] + OWN[4:],
        [f"By pupil {number}.\n\n{OWN[0]}" for number in range(9)] + OWN[1:4],
        [OWN[0] + essay.partition("\n")[0] for essay in OWN[1:5]] + OWN[5:] + [TAKEN],
        [TAKEN + OWN[0], TAKEN + OWN[1]],
    ],
    ids=[
        "three openings",
        "half, in the middle",
        "whole, by most",
        "whole, with an ending added",
        "two texts",
    ],
)
def test_copying_is_no_template(texts):
    assert left_out(texts) == ([""] * len(texts), [])


def test_a_question_that_most_have_in_the_middle_is_one():
    question = "Now answer the strongest objection to your own view.\n"
    _, passages = left_out([in_the_middle(essay, question) for essay in OWN[:6]] + OWN[6:])
    assert passages == [(question.strip(), 6)]


def test_a_class_gives_its_related_pairs_alone_and_each_essay_is_read_and_profiled_once(
    detector, monkeypatch
):
    # As in a collection too large for every pair to be compared.
    monkeypatch.setattr(search, "_SPARE_CHARS", 0)
    calls = Counter()
    for module, name in ((comparing, "prepare_article"), (prepared, "make_profile")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, real=real, **k: calls.update([real]) or real(*a, **k))
    names, texts = list(ESSAYS), [HEADER + essay for essay in ESSAYS.values()]
    findings = detector.mine(texts[8:], texts[:8], unit="article", passages=True, min_grade="precise")
    assert {(names[pair.index_b], names[8 + pair.index_a]) for pair in findings.pairs} == REWRITES | LIFTED
    assert [each.count for each in findings.templates] == [12]
    assert all(pair.left_out.a[0].kind == "template" for pair in findings.pairs)
    assert len(calls) == 2 and max(calls.values()) == 12


def test_a_passage_is_listed_only_when_asked_for_and_not_when_ignored(detector):
    texts = [in_the_middle(essay, TAKEN) for essay in OWN[:2]]
    options = {"unit": "article", "min_grade": "precise", "threshold": 0.99}
    (pair,) = detector.mine(texts, passages=True, **options).pairs
    assert (pair.is_paraphrase, pair.shares_passage) == (False, True)
    assert detector.mine(texts, **options).pairs == []
    assert detector.mine(texts, passages=True, ignore=[TAKEN], **options).pairs == []


def test_honest_answers_that_state_the_same_facts_share_no_passage(detector):
    blocks = Path(essays.__file__).with_name("answers.txt").read_text(encoding="utf-8").split("# ")[1:5]
    answers = [block.partition("\n")[2] for block in blocks]
    verdicts = [detector.compare_articles(*pair) for pair in combinations(answers, 2)]
    assert any(verdict.alignments for verdict in verdicts)
    assert not any(verdict.shares_passage for verdict in verdicts)
