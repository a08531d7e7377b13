import contextlib
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from paraphrase import InputError, SetupError, parallel


@pytest.fixture
def pool():
    # Defined here, so that it is sent whole: workers cannot import the tests.
    class Worker:
        def double(self, number):
            return 2 * number, parallel.is_worker()

        def die_without(self, mark):
            if not mark.exists():
                with contextlib.suppress(OSError):
                    mark.mkdir()
                os._exit(1)
            return "done"

    with contextlib.closing(parallel.Pool(2, Worker)) as pool:
        yield pool


def test_answers_come_in_order_and_a_death_is_told_and_made_good(pool, tmp_path, caplog):
    assert list(pool.map("double", range(20))) == [(2 * number, True) for number in range(20)]
    assert list(pool.map("die_without", [tmp_path / "mark"])) == ["done"]
    assert "A worker died" in caplog.text
    assert not parallel.is_worker()


def test_workers_that_keep_dying_stop_the_work(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "MAX_DEATHS_IN_A_ROW", 2)
    with pytest.raises(SetupError, match="died 2 times"):
        list(pool.map("die_without", [tmp_path / "absent" / "mark"]))


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    pools = [parallel.Pool(128, dict)]
    with monkeypatch.context() as patch:
        patch.setattr(parallel, "sys", SimpleNamespace(platform="win32"))
        pools.append(parallel.Pool(128, dict))
    assert [each._workers for each in pools] == [128, 60]


def test_an_error_in_opening_a_worker_reaches_the_caller():
    def refuse():
        raise InputError("invalid_request", "No such model.")

    with contextlib.closing(parallel.Pool(1, refuse)) as pool, pytest.raises(InputError, match="No such"):
        list(pool.map("anything", [1]))


def test_a_script_needs_no_main_guard_and_its_workers_end_with_it(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os\n"
        "from paraphrase.parallel import Pool\n"
        "print('started')\n"
        "pool = Pool(1, lambda: type('Worker', (), {'pid': lambda self, _: os.getpid()})())\n"
        "print(*pool.map('pid', [0]), flush=True)\n"
        "os._exit(0)\n"
    )
    # The pipes close only when the worker, which shares them, has ended too.
    output = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120).stdout
    assert re.fullmatch(r"started\n\d+\n", output)
