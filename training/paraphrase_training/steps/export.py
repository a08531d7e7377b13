"""Publishing the working bundle."""

import json
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from paraphrase import Detector
from paraphrase.inference.bundle import COMMERCIAL, MANIFEST, Bundle, released_folder
from paraphrase.inference.word_vectors import TABLE_FILE, TOKENIZER_FILE
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.run import Run
from paraphrase_training.steps.encoder import ENCODER_FILES

MODEL_CARD = "README.md"


def export(run: Run, output: Path) -> None:
    run.add_to_bundle({})
    # Only a bundle that ships inside the default one can count on that one's files staying as they are.
    is_shipped = run.recipe.shipped_encoder and output.resolve() == released_folder() / COMMERCIAL
    publish(run.bundle_folder, output, shared=[TOKENIZER_FILE, TABLE_FILE, *ENCODER_FILES] * is_shipped)


def publish(folder: Path, output: Path, shared: Sequence[str] = ()) -> None:
    """Copy a bundle that serves to `output`. A bundle already there is replaced whole, or not at all."""
    check_replaceable(output)
    bundle = Bundle(folder)
    with Detector(models=folder, device="cpu", parser=bundle.manifest.parser, redis_url=None) as detector:
        detector.warm_up()
    output = output.resolve()
    output.parent.mkdir(parents=True, exist_ok=True)
    staging = Path(tempfile.mkdtemp(prefix=f".{output.name}-", dir=output.parent))
    new, old = staging / "new", staging / "old"
    try:
        # The model card, and whatever else was kept beside the old bundle, stays.
        if output.exists():
            replaced = _bundle_files(output) | bundle.manifest.files.keys()
            shutil.copytree(
                output, new, symlinks=True, ignore=lambda at, _: replaced if Path(at) == output else ()
            )
        else:
            new.mkdir()
        for name in bundle.manifest.files.keys() - shared:
            shutil.copyfile(bundle.path(name), new / name)
        manifest = bundle.manifest.model_copy(update={"shared": list(shared)})
        (new / MANIFEST).write_text(manifest.model_dump_json(indent=1) + "\n", encoding="utf-8")
        if output.exists():
            output.rename(old)
        new.rename(output)
    finally:
        if old.exists() and not output.exists():
            old.rename(output)
        shutil.rmtree(staging)


def check_replaceable(output: Path) -> None:
    """Call this before long work too."""
    if output.exists() and not output.is_dir():
        raise CorpusError(f"{output} is a file. A bundle is a folder: choose another name.")
    names = {each.name for each in output.iterdir()} if output.exists() else set()
    # Many other things have a manifest.json.
    is_bundle = MANIFEST in names and bool(names & {TABLE_FILE, "sentence.onnx"})
    if names - {MODEL_CARD} and not is_bundle:
        raise CorpusError(f"{output} holds files but no bundle. Choose a new or empty folder.")
    if output.resolve().is_mount() or output.resolve() == Path.cwd():
        raise CorpusError(f"{output} is the current folder or a mount point. Choose a folder inside it.")
    parent = next(each for each in output.resolve().parents if each.exists())
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        raise CorpusError(f"Cannot make {output}: {parent} is not a folder that can be written to.")


def _bundle_files(folder: Path) -> set[str]:
    """Those that its manifest lists. Where that is damaged, those with a bundle's endings."""
    try:
        return {MANIFEST, *json.loads((folder / MANIFEST).read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        endings = (".onnx", ".weights", ".npy", ".json.gz", "lexicon.gz", "tokenizer.json")
        return {MANIFEST, *(path.name for path in folder.iterdir() if path.name.endswith(endings))}
