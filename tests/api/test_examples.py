"""Beside the routes' tests, whose service one of the examples uses."""

import runpy
from pathlib import Path

import pytest
from langchain_core.language_models import FakeListChatModel

from paraphrase import Detector
from support.servers import PAIR
from support.tables import save_csv

EXAMPLES = Path(__file__).parents[2] / "examples"
OLD, REWORDED = PAIR.values()
OTHER = "Heavy rain flooded the old town."


@pytest.fixture
def run(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("sys.argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return run


def test_the_langchain_cache(tmp_path, monkeypatch):
    for name in ("LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2"):
        monkeypatch.setenv(name, "false")
    with Detector(store=f"sqlite:///{tmp_path}/store") as detector:
        cache = runpy.run_path(str(EXAMPLES / "langchain_cache.py"))["ParaphraseCache"](
            detector.collection("c")
        )
        chat = FakeListChatModel(responses=list("1234567"), cache=cache)

        def ask(question, system="Be brief."):
            return chat.invoke([("system", system), ("human", question)]).content

        assert ask("How do I reset my password?") == ask("How can I reset my password?") == "1"
        assert ask("How do I delete my account?") == "2"
        assert ask("How do I reset my password?", system="Answer in verse.") == "3"
        assert ask("Как мне сбросить мой пароль?") == "4"
        assert ask("so many words " * 4000) == "5"
        cache.clear()
        assert ask("How do I reset my password?") == "6"


def test_the_check_of_new_tickets(run, service, client, tmp_path):
    client.delete("/collections/tickets")
    tickets = save_csv(tmp_path / "new.csv", [["id", "text"], [1, OLD], [2, OTHER], [3, REWORDED], [4, " "]])
    *lines, blank = run("check_tickets.py", tickets, service.url)
    assert lines == ["1: new", "2: new", "3: same as 1"]
    assert blank.startswith("4: not checked: text has nothing to read")


def test_the_search_for_leaks(run, tmp_path):
    (tmp_path / "train.txt").write_text(f"{OTHER}\n{OLD}\n")
    (tmp_path / "test.txt").write_text(f"{REWORDED}\nThe cat sleeps on the sofa.\n")
    test, training, summary = run("find_leaks.py", tmp_path / "train.txt", tmp_path / "test.txt")
    assert test.endswith(f"test 1: {REWORDED}") and training.endswith(f"training 2: {OLD}")
    assert summary == "Leaked: 1 of 2 test items."
