import json

import pytest

from paraphrase.errors import SetupError
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase_training.evaluation import languages
from support.tiny_languages import install_languages


def test_the_table_scores_each_file_of_the_suite(tmp_path, monkeypatch):
    text = "Der Hund schläft heute im Garten."
    other = "Wann fährt der nächste Zug nach Hamburg?"
    rows = [(text, "precise"), (other, "non"), (other, "precise")]
    lines = [json.dumps({"text_a": text, "text_b": b, "grade": grade, "kind": "any"}) for b, grade in rows]
    (tmp_path / "de.jsonl").write_text("\n".join(lines))
    monkeypatch.setattr(languages, "SUITE", tmp_path)
    models = Models(Bundle(), Runtime(), downloads=install_languages(tmp_path))
    header, _, german, _ = (
        [cell.strip() for cell in line.split("|")]
        for line in languages.languages_table(models, None, tmp_path).splitlines()[2:]
    )
    row = dict(zip(header, german, strict=True))
    assert (row["language"], row["pairs"], row["hybrid"]) == ("German (`de`)", "3", "75.0")


def test_nothing_is_measured_without_the_download(tmp_path):
    with pytest.raises(SetupError, match="paraphrase download languages"):
        languages.languages_table(Models(Bundle(), Runtime()), None, tmp_path)
