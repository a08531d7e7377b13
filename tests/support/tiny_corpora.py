"""A data folder, a base model and a recipe small enough to train the whole chain in seconds."""

import gzip
import json
import random
import string

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

SUBJECTS = ["farmer", "pilot", "teacher", "mayor", "baker", "sailor", "nurse", "judge", "miner", "poet"]
VERBS = ["bought", "painted", "found", "sold", "washed", "moved", "opened", "lost"]
OBJECTS = ["boat", "house", "lamp", "horse", "wagon", "piano", "garden", "bridge", "clock", "tent"]
PLACES = ["Oslo", "Lima", "Cairo", "Perth", "Quito", "Turin", "Bergen", "Kyoto"]
SYNONYMS = [["boat", "ship"], ["house", "home"], ["lamp", "light"], ["wagon", "cart"], ["garden", "yard"]]

RECIPE = """
base_model = "{base_model}"
news = ["en/news"]
sentences_per_news_corpus = 300
thesauri = ["en/wordnet"]
validation_share = 0.2

[vectors]
width = 16
min_count = 1

[parser]
train = ["treebanks/en-tiny/train.conllu.gz"]
validation = ["treebanks/en-tiny/dev.conllu.gz"]
test = ["treebanks/en-tiny/dev.conllu.gz"]
shape = {{ spelling_buckets = 200, spelling_width = 8, width = 12 }}
schedule = {{ epochs = 3, batch_size = 16, learning_rate = 0.02 }}

[wurae]
sentences = 200
schedule = {{ epochs = 1, batch_size = 100, optimiser = "lbfgs", learning_rate = 1, lbfgs_iterations = 3 }}

[classifier]
schedule = {{ epochs = 4, batch_size = 16, learning_rate = 0.01 }}
pairs = {{ corpora = {{ "en/mrpc" = {{}} }}, unrelated = 40 }}

[hybrid]
encoder = {{ layers = [1, 2], width = 8 }}
shape = {{ width = 12, hidden_width = 12 }}
schedule = {{ epochs = 4, batch_size = 16, learning_rate = 0.01 }}
pairs = {{ corpora = {{ "en/mrpc" = {{}} }}, unrelated = 40 }}

[articles]
reuse = []
rewrites = []
translations = []
events = []
news = ["en/news"]
thesauri = ["en/wordnet"]
paraphrases = []
dated = []
test_paraphrases = []
parallel = []
parallel_treebanks = []
cnpa_pairs = 40
edited_pairs = 24
planted_pairs = 10
parted_pairs = 6
unrelated_pairs = 10
short_pairs = 30
long_pairs = 0
members = 1
schedule = {{ epochs = 2 }}
link_schedule = {{ epochs = 2 }}
feature_schedule = {{ epochs = 30, learning_rate = 0.01 }}
"""


def write_training_setup(folder):
    """Returns the data folder and the recipe's file."""
    write_data(folder / "data")
    write_base_model(folder / "base")
    recipe = folder / "tiny.toml"
    recipe.write_text(RECIPE.format(base_model=(folder / "base").as_posix()))
    return folder / "data", recipe


def write_rows(path, rows):
    _write(path, "".join(json.dumps(row) + "\n" for row in rows))


def write_data(data):
    rng = random.Random(0)
    articles = (" ".join(_active(*_fact(rng)) for _ in range(12)) for _ in range(60))
    write_rows(data / "en/news/all.jsonl.gz", ({"id": i, "text": text} for i, text in enumerate(articles)))
    sets = ({"synonyms": words, "pos": "noun", "main_sense_of": words} for words in SYNONYMS)
    write_rows(data / "en/wordnet/all.jsonl.gz", sets)
    write_rows(data / "en/wordnet/antonyms.jsonl.gz", [{"word": "buy", "antonyms": ["sell"], "pos": "verb"}])
    for split, count in (("train", 200), ("test", 40)):
        write_rows(data / f"en/mrpc/{split}.jsonl.gz", (_pair(rng, row % 2) for row in range(count)))
    for split, count in (("train", 60), ("dev", 10)):
        _write(data / f"treebanks/en-tiny/{split}.conllu.gz", "".join(_conllu(rng) for _ in range(count)))


def write_base_model(folder, width=24):
    """A two-layer BERT with random weights, saved as Hugging Face saves one."""
    folder.mkdir()
    words = ["the", "The", "in", "In", *SUBJECTS, *VERBS, *OBJECTS, *PLACES]
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *string.printable.strip(), *(f"▁{w}" for w in words)]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    special = [("<s>", 0), ("</s>", 2)]
    tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A </s>", special_tokens=special)
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"num_hidden_layers": 2, "num_attention_heads": 2, "hidden_size": width}
    (folder / "config.json").write_text(json.dumps(config | {"intermediate_size": 2 * width}))
    torch.manual_seed(0)
    tables = {"word": len(pieces), "position": 512, "token_type": 2}
    weights = {f"embeddings.{name}_embeddings.weight": torch.randn(n, width) for name, n in tables.items()}
    norms = ["embeddings"]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        shapes = {f"attention.self.{part}": (width, width) for part in ("query", "key", "value")}
        shapes |= {"attention.output.dense": (width, width), "intermediate.dense": (2 * width, width)}
        for name, shape in (shapes | {"output.dense": (width, 2 * width)}).items():
            weights[f"{layer}.{name}.weight"] = 0.1 * torch.randn(shape)
            weights[f"{layer}.{name}.bias"] = 0.1 * torch.randn(shape[0])
    for name in norms:
        weights |= {
            f"{name}.LayerNorm.weight": torch.ones(width),
            f"{name}.LayerNorm.bias": torch.zeros(width),
        }
    save_file(weights, folder / "model.safetensors")


def _fact(rng):
    return [rng.choice(words) for words in (SUBJECTS, VERBS, OBJECTS, PLACES)]


def _active(subject, verb, thing, place):
    return f"The {subject} {verb} the {thing} in {place}."


def _pair(rng, label):
    fact = _fact(rng)
    subject, verb, thing, place = fact if label else _fact(rng)
    return {
        "text_a": _active(*fact),
        "text_b": f"In {place} the {subject} {verb} the {thing}.",
        "label": label,
    }


def _conllu(rng):
    words = _active(*_fact(rng)).removesuffix(".").split()
    rows = (
        f"{index}\t{word}\t_\tX\t_\t_\t{head}\tdep\t_\t_\n"
        for index, (word, head) in enumerate(zip(words, (2, 3, 0, 5, 3, 7, 3), strict=True), start=1)
    )
    return "".join(rows) + "\n"


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode()))
