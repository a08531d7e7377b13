"""Tiny models made by Stanza's own trainers, from a toy grammar: "the (old) dog saw a (big) cat ."."""

import contextlib
import itertools
import json
import random
import shutil
from unittest.mock import patch

import torch
from stanza.models import constituency_parser, lemmatizer, parser, tagger
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.constituency import parser_training, retagging

WORDS = {
    "DT": ["the", "a"],
    "JJ": ["old", "big", "red"],
    "NN": ["dog", "cat", "bird", "fox"],
    "VBD": ["saw", "chased", "found"],
    ".": ["."],
}
UNIVERSAL_TAGS = {"DT": "DET", "JJ": "ADJ", "NN": "NOUN", "VBD": "VERB", ".": "PUNCT"}
PROCESSORS = {
    "en": ["pos", "constituency"],
    "zh-hans": ["pos", "constituency"],
    "ru": ["pos", "lemma", "depparse"],
}
SMALL_NETWORK = (
    "--lang en --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --word_emb_dim 16 --tag_emb_dim 8 "
    "--transformed_dim 16 --num_layers 1 --dropout 0 --word_dropout 0 --word_cutoff 1 --optim adam --lr 0.02 "
    "--no_second_optim --max_steps 40 --eval_interval 40"
)


def train(folder):
    """Write `<processor>/tiny.pt` for each processor into `folder`."""
    rng = random.Random(0)
    brackets, tables = zip(*(_sentence(rng) for _ in range(40)), strict=True)
    trees, conllu, vectors = folder / "trees.txt", folder / "trees.conllu", folder / "pretrain" / "tiny.pt"
    trees.write_text("".join(brackets))
    conllu.write_text("".join(tables))

    def run(trainer, processor, treebank, flags):
        files = ["--train_file", treebank, "--eval_file", treebank, "--save_dir", folder / processor]
        if trainer is not lemmatizer:
            files += ["--wordvec_pretrain_file", vectors]
        trainer.main(
            [*map(str, files), *f"--shorthand en_tiny --device cpu --save_name tiny.pt {flags}".split()]
        )

    vocabulary = [word for words in WORDS.values() for word in words]
    embeddings = torch.randn(len(vocabulary) + 4, 16, generator=torch.Generator().manual_seed(0))
    Pretrain(vocab=PretrainedWordVocab(vocabulary, lower=True), emb=embeddings).save(str(vectors))
    run(tagger, "pos", conllu, f"{SMALL_NETWORK} --composite_deep_biaff_hidden_dim 8 --batch_size 20")
    run(lemmatizer, "lemma", conllu, "--dict_only")
    run(parser, "depparse", conllu, f"{SMALL_NETWORK} --batch_size 150 --no_checkpoint")

    # This trainer would score with Java and download a tagger. A rising score makes it keep the last epoch.
    scores = itertools.count(1)
    with (
        patch.object(parser_training, "EvaluateParser", lambda *args, **kwargs: contextlib.nullcontext()),
        patch.object(parser_training, "run_dev_set", lambda *args, **kwargs: (next(scores), None, None)),
        patch.object(retagging, "build_retag_pipeline", lambda *args, **kwargs: None),
    ):
        run(
            constituency_parser,
            "constituency",
            trees,
            "--retag_method xpos --no_multistage --no_checkpoint --hidden_size 32 --delta_embedding_dim 16 "
            "--num_lstm_layers 1 --epochs 3 --epoch_size 100 --train_batch_size 10 --optim adamw "
            "--learning_rate 0.01",
        )


def install(models, folder, languages=tuple(PROCESSORS)):
    """Lay `folder` out as `stanza.download` does: every language is listed, whether fetched or not."""
    resources = {"zh": {"alias": "zh-hans"}}
    for language, processors in PROCESSORS.items():
        resources[language] = {
            "lang_name": language,
            "packages": {"default": dict.fromkeys(processors, "tiny")},
            "pretrain": {"tiny": {}},
        }
        for processor in processors:
            needs = [] if processor == "lemma" else [{"model": "pretrain", "package": "tiny"}]
            resources[language][processor] = {"tiny": {"dependencies": needs}}
    for language in languages:
        for processor in ["pretrain", *PROCESSORS[language]]:
            shutil.copytree(models / processor, folder / language / processor)
    (folder / "resources.json").write_text(json.dumps(resources))


def _sentence(rng):
    """One sentence, as a line of brackets and as a CoNLL-U table."""
    subject, obj = (["DT", *["JJ"] * rng.randrange(3), "NN"] for _ in range(2))
    tags = [*subject, "VBD", *obj, "."]
    words = [rng.choice(WORDS[tag]) for tag in tags]
    verb = len(subject) + 1  # CoNLL-U counts from 1

    leaves = [f"({tag} {word})" for tag, word in zip(tags, words, strict=True)]
    before, after = " ".join(leaves[: verb - 1]), " ".join(leaves[verb:-1])
    brackets = f"(ROOT (S (NP {before}) (VP {leaves[verb - 1]} (NP {after})) {leaves[-1]}))\n"

    rows = []
    for position, (tag, word) in enumerate(zip(tags, words, strict=True), start=1):
        noun, role = (verb - 1, "nsubj") if position < verb else (len(tags) - 1, "obj")
        arcs = {"DT": (noun, "det"), "JJ": (noun, "amod"), "NN": (verb, role), "VBD": (0, "root")}
        head, relation = arcs.get(tag, (verb, "punct"))
        rows.append(
            f"{position}\t{word}\t{word}\t{UNIVERSAL_TAGS[tag]}\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
        )
    return brackets, "".join(rows) + "\n"
