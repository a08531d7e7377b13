"""Records what a release promises, with that release's own code. It was run once, for 651c6ea:

    git archive 651c6ea | tar -x -C FOLDER && python tests/released/record.py FOLDER

Never run it again to make a test pass: the records stand for files and programs that users already have.
"""

import json
import os
import runpy
import shutil
import sys
import tempfile
import tomllib
from itertools import cycle
from pathlib import Path

HERE = Path(__file__).resolve().parent
SENTENCES = [
    ("The poet sold the lamp in Lima.", "In Lima the poet sold the lamp."),
    ("The poet sold the lamp in Lima.", "In Oslo the nurse washed the tent."),
    ("The judge painted the boat in Perth.", "In Perth the judge painted the boat."),
    ("The judge painted the boat in Perth.", "In Perth the miner painted the clock."),
    ("The baker lost the piano in Turin.", "In Turin the baker found the piano."),
    ("The mayor opened the bridge.", "The mayor opened the bridge in Kyoto."),
    ("Моряк купил лодку.", "Лодку купил моряк."),
    ("农民卖了马。", "马被农民卖了。"),
]
STORY = " ".join(SENTENCES[row][0] for row in (0, 2, 4, 5))
RETOLD = " ".join(SENTENCES[row][1] for row in (0, 2, 4, 5))
OTHER_STORY = (
    "The sailor moved the wagon in Quito. The pilot washed the horse in Cairo. The nurse sold the tent."
)
VOTES = {"anna.xlsx": [1, 0, -1], "boris.csv": [1, 0, -1], "chen.tsv": [0, 1, -1], "dana.jsonl": [1, 0, 0]}
VOTES["emil.parquet"] = [1, None, -1]
NARROW_WIDTHS = (
    "similarity_widths = [4, 8, 4], context_width = 4, lstm_widths = [4, 4, 4], hidden_widths = [16, 8]"
)
ARTICLE_SCHEDULE = "feature_schedule = { epochs = 30, batch_size = 16, learning_rate = 0.01 }"


def requests():
    pair = dict(zip(("text_a", "text_b"), SENTENCES[0], strict=True))
    for model in ("wurae", "hybrid"):
        for a, b in SENTENCES:
            yield "/paraphrase/sentence", {"text_a": a, "text_b": b, "model": model}
        for other in (RETOLD, OTHER_STORY):
            yield "/paraphrase/article", {"text_a": STORY, "text_b": other, "model": model}
    yield "/paraphrase/sentence", pair | {"language": "en", "min_grade": "precise", "threshold": 0.1}
    yield "/paraphrase/sentence/batch", {"pairs": [pair, pair | {"text_b": " "}, pair | {"text_b": "\ud83d"}]}
    yield "/paraphrase/mine", {"texts": [*SENTENCES[0], " "], "unit": "sentence"}
    yield "/paraphrase/mine", {"texts": [SENTENCES[0][0]], "against": [SENTENCES[0][1]]}
    yield "/paraphrase/sentence", pair | {"model": "absent"}
    yield "/paraphrase/sentence", pair | {"text_a": "so many words " * 100}


def train_bundle():
    from paraphrase_training.cli import main
    from support.tiny_corpora import write_training_setup

    data, recipe = write_training_setup(Path())
    narrowed = recipe.read_text().replace("feature_schedule = { epochs = 2 }", ARTICLE_SCHEDULE)
    for section, more in (("[classifier]", ""), ("[articles]", ", phrase_similarity = false")):
        narrowed = narrowed.replace(section, f"{section}\nshape = {{ {NARROW_WIDTHS}{more} }}")
    recipe.write_text(narrowed)
    assert main(["all", "--data", str(data), "--recipe", str(recipe), "--output", str(HERE / "bundle")]) == 0


def fill_vote_sheets():
    from paraphrase.cli.main import main
    from paraphrase.tables import open_table, write_table

    Path("headlines.txt").write_text("\n".join(text for row in (0, 2, 5) for text in SENTENCES[row]))
    assert main(["corpus", "candidates", "headlines.txt", "--output", "blank.jsonl", "--scores"]) == 0
    blank = [json.loads(line) for line in Path("blank.jsonl").read_text().splitlines()]
    sheets = HERE / "votes"
    shutil.rmtree(sheets, ignore_errors=True)
    sheets.mkdir()
    for name, votes in VOTES.items():
        rows = [row | {"vote": vote} for row, vote in zip(blank, cycle(votes))]
        write_table(sheets / name, open_table(Path("blank.jsonl")).columns, rows)
    filled = [str(sheets / name) for name in VOTES]
    assert main(["corpus", "aggregate", *filled, "--output", str(HERE / "labels.jsonl")]) == 0


def record_surface_and_replies(release):
    import httpx
    from benchmarks.processes import Service

    surface = runpy.run_path(str(HERE.parent / "support/surface.py"))
    with Service(models=HERE / "bundle", workers=1) as service:
        client = httpx.Client(base_url=service.url, trust_env=False, timeout=120)
        posted = ((path, body, client.post(path, content=json.dumps(body))) for path, body in requests())
        replies = [
            {"path": path, "body": body, "status": reply.status_code, "reply": reply.json()}
            for path, body, reply in posted
        ]
        tables = {"routes": surface["routes"](client.get("/openapi.json").json())}
        lines = client.get("/metrics").text.splitlines()
        metrics = sorted(line.split()[2] for line in lines if line.startswith("# TYPE"))
        info = client.get("/info").json()
    tables |= {name: surface[name]() for name in ("commands", "settings", "python_names", "recipe_keys")}
    recipes = sorted((release / "training/paraphrase_training/recipes").glob("*.toml"))
    save("surface", [[name, place, facts] for name in tables for place, facts in tables[name].items()])
    save("replies", replies)
    save("service", [{"metrics": metrics, "info": info}])
    save("recipes", [{"name": path.stem, "recipe": tomllib.loads(path.read_text())} for path in recipes])


def save(name, rows):
    (HERE / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    sys.path[:0] = [str(release / folder) for folder in ("app", "training", "tests", ".")]
    os.environ["PYTHONPATH"] = os.pathsep.join(sys.path[:2])
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        if not (HERE / "bundle").exists():
            train_bundle()
        fill_vote_sheets()
        record_surface_and_replies(release)
