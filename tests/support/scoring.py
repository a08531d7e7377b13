import contextlib
import os
import subprocess
import sys
import time

import psutil

from paraphrase.scoring.progress import progress_path
from support.tables import save_csv


def many_pairs(path, count):
    rows = (
        [number, f"Flight {number} left {number % 7} hours late.", f"Flight {number + number % 2} was late."]
        for number in range(count)
    )
    return save_csv(path, [["id", "text_a", "text_b"], *rows])


@contextlib.contextmanager
def scoring(source, output, *flags, **environment):
    command = [sys.executable, "-m", "paraphrase", "score", source, "--output", output, "--model", "wurae"]
    with psutil.Popen(
        [*command, *flags], env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


def wait_for_verdicts(process, output):
    """The run holds the database's lock, so its log is read as bytes."""
    log = progress_path(output).with_suffix(".progress-wal")
    while not (log.exists() and log.read_bytes().count(b"is_paraphrase") > 150):
        assert process.poll() is None, "The run ended before it could be disturbed."
        time.sleep(0.01)
