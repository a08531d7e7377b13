import pytest
from sklearn.metrics import cohen_kappa_score

from paraphrase.corpus.votes import label_of
from paraphrase.measuring.labels import read_labels
from support.tables import cells, csv_text, save_csv

PAIRS = [(f"Headline number {number}", f"Report number {number}") for number in range(5)]
VOTES = {"anna": [1, 0, -1, 1, 1], "boris": [1, 0, -1, -1, 0], "chen": [0, 1, -1, 0, ""]}
LABELS = ["precise", "near", "non"]


@pytest.mark.parametrize(
    ("votes", "label"),
    [
        ([1, 1, 0], "precise"),
        ([1, 1, 0, 0], "near"),
        ([0, 0, -1, -1], "non"),
        ([1, 1], "too few"),
        ([1, 1, 1, -1], "opposed"),
    ],
)
def test_the_papers_rules(votes, label):
    assert label_of(votes) == label


def test_sheets_may_come_back_sorted_and_saved_any_way(paraphrase, tmp_path):
    sheets = []
    for number, (voter, votes) in enumerate(VOTES.items()):
        typed = [str(vote).replace("-", "-−–"[number]) for vote in votes]
        rows = [[*pair[:: -1 if number else 1], vote] for pair, vote in zip(PAIRS, typed, strict=True)]
        text = csv_text(
            [["text_a", "text_b", "vote"], *rows[:: -1 if number else 1]], delimiter=",;\t"[number]
        )
        sheets.append(tmp_path / f"{voter}.csv")
        sheets[-1].write_bytes(text.encode("utf-16" if number else "utf-8"))
    status, summary, _ = paraphrase("corpus", "aggregate", *sheets, "--output", tmp_path / "labels.csv")
    rows = cells(tmp_path / "labels.csv")
    assert (status, [(row["text_a"], row["text_b"]) for row in rows]) == (0, PAIRS[:3])
    assert read_labels([row["label"] for row in rows], ["a row"] * 3)[0] == LABELS
    assert "Dropped 1 with under 3 votes, and 1 with both" in summary
    assert f"boris.csv: {cohen_kappa_score(VOTES['anna'], VOTES['boris']):.2f} on 5 pairs" in summary


def test_one_sheet_with_a_column_for_each_voter(paraphrase, tmp_path):
    rows = ([*pair, *votes] for pair, *votes in zip(PAIRS, *VOTES.values(), strict=True))
    sheet = save_csv(tmp_path / "all.csv", [["text_a", "text_b", *(f"vote_{name}" for name in VOTES)], *rows])
    assert paraphrase("corpus", "aggregate", sheet, "--output", tmp_path / "labels.jsonl")[0] == 0
    assert [row["label"] for row in cells(tmp_path / "labels.jsonl")] == LABELS


def test_an_unknown_vote_names_its_row(paraphrase, tmp_path):
    sheet = save_csv(tmp_path / "anna.csv", [["text_a", "text_b", "vote"], [*PAIRS[0], 1], [*PAIRS[1], "2"]])
    status, _, error = paraphrase("corpus", "aggregate", sheet, "--output", tmp_path / "labels.csv")
    assert status == 2
    assert "anna.csv, row 3: vote is '2'" in error
