"""Publishing the working bundle."""

import shutil
import tempfile
from pathlib import Path

from paraphrase import Detector
from paraphrase.inference.bundle import MANIFEST, Bundle
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.run import Run

MODEL_CARD = "README.md"


def export(run: Run, output: Path) -> None:
    run.add_to_bundle({})
    publish(run.bundle_folder, output)


def publish(folder: Path, output: Path) -> None:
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
        if (output / MANIFEST).exists():
            shutil.copytree(output, new, ignore=lambda _, names: set(names) & _bundle_files(output))
        elif output.exists():
            shutil.copytree(output, new)
        else:
            new.mkdir()
        for name in [*bundle.manifest.files, MANIFEST]:
            shutil.copyfile(folder / name, new / name)
        if output.exists():
            output.rename(old)
        new.rename(output)
    finally:
        if old.exists() and not output.exists():
            old.rename(output)
        shutil.rmtree(staging)


def check_replaceable(output: Path) -> None:
    if output.is_file():
        raise CorpusError(f"{output} is a file. A bundle is a folder: choose another name.")
    if (
        output.exists()
        and not (output / MANIFEST).exists()
        and {each.name for each in output.iterdir()} - {MODEL_CARD}
    ):
        raise CorpusError(f"{output} holds files but no bundle. Choose a new or empty folder.")


def _bundle_files(folder: Path) -> set[str]:
    """Found by their endings, since the bundle being replaced may be damaged."""
    endings = (".onnx", ".weights", ".npy", ".json.gz", "lexicon.gz", "tokenizer.json")
    return {path.name for path in folder.iterdir() if path.name.endswith(endings)}
