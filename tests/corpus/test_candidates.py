import pytest

from paraphrase.corpus.soft_cosine import SYNONYM_SIMILARITY, SoftCosine, read_synonyms
from support.collections import HEADLINES, PARAPHRASES
from support.tables import cells, save_csv


@pytest.fixture
def headlines(tmp_path):
    return save_csv(tmp_path / "headlines.csv", [["text"], *([text] for text in HEADLINES)])


def test_a_synonym_counts_for_most_of_a_word():
    cosine = SoftCosine([["car", "red"], ["auto", "red"], ["sea"]], read_synonyms(["cars, auto  # roads"]))
    assert cosine.score(0, 1) == pytest.approx((1 + SYNONYM_SIMILARITY) / 2)
    assert list(cosine.nearest(0, 5)) == [(1, cosine.score(0, 1))]


@pytest.mark.parametrize("method", [[], ["--model", "wurae"]])
def test_the_sheet_has_the_similar_pairs_and_a_random_share(paraphrase, headlines, method):
    sheet = headlines.with_name("sheet.xlsx")
    flags = "--output", sheet, "--random-share", 0.5, "--scores", *method
    assert paraphrase("corpus", "candidates", headlines, *flags)[0] == 0
    rows = cells(sheet)
    similar = {(row["text_a"], row["text_b"]) for row in rows if row["origin"] == "similar"}
    assert similar == {(HEADLINES[a], HEADLINES[b]) for a, b in PARAPHRASES}
    assert [row["score"] < 0.5 for row in rows if row["origin"] == "random"] == [True, True]
    assert {row["vote"] for row in rows} == {None}


def test_a_filled_sheet_is_not_overwritten(paraphrase, headlines):
    sheet = save_csv(headlines.with_name("sheet.csv"), [["text_a", "text_b", "vote"], ["One", "Two", 0]])
    status, _, error = paraphrase("corpus", "candidates", headlines, "--output", sheet)
    assert (status, cells(sheet)[0]["vote"]) == (2, "0")
    assert "has votes" in error
