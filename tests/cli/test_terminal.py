import json

from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase.cli.report import as_json, describe
from paraphrase.cli.terminal import printable, width, wrap
from paraphrase.results import ArticleVerdict


def article_verdict(a, b):
    spans = {side: {"start": 0, "end": len(text), "text": text} for side, text in (("a", a), ("b", b))}
    differences = [{"kind": "extra", "a": spans["a"], "b": None}]
    return ArticleVerdict(
        probability=0.9,
        is_paraphrase=True,
        grade="precise",
        grades={"precise": 0.8, "near": 0.1, "non": 0.1},
        language="mixed",
        model="wurae",
        warnings=[],
        coverage={"a": 1, "b": 0.5},
        alignments=[{**spans, "probability": 0.87, "differences": differences}],
    )


def test_passages_line_up_beside_wide_characters():
    verdict = article_verdict("今天北京下了大雨，很多人没带伞。", "Heavy rain fell on Beijing\ntoday.")
    assert describe(verdict, columns=41).splitlines()[5:8] == [
        "0.87  今天北京下了大   | Heavy rain fell",
        "      雨，很多人没带   | on Beijing",
        "      伞。             | today.",
    ]


def test_text_cannot_command_the_terminal():
    text = "red \x1b[31m bell \x07 csi \x9b reversed \u202e"
    verdict = article_verdict(text, text)
    assert set("\x1b\x07\x9b\u202e").isdisjoint(describe(verdict, 80) + as_json(verdict))
    assert json.loads(as_json(verdict))["alignments"][0]["a"]["text"] == text


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("ab 雨，\u0301\n🙂", max_size=60), st.integers(2, 20))
def test_wrapping_fits_and_loses_nothing(text, columns):
    lines = wrap(text, columns)
    assert max(map(width, lines)) <= columns
    assert "".join(lines).replace(" ", "") == printable(text).replace(" ", "")
