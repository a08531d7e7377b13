import pytest
from benchmarks.processes import free_port

from support.ray_cluster import ENVIRONMENT, RayCluster
from support.scoring import many_pairs, scoring, wait_for_verdicts

pytest.importorskip("ray", reason="the `ray` extra is not installed")


def test_the_same_rows_come_out_when_a_worker_is_killed(paraphrase, tmp_path, monkeypatch):
    source, here, there = many_pairs(tmp_path / "pairs.csv", 1500), tmp_path / "a.csv", tmp_path / "b.csv"
    monkeypatch.setenv("PARAPHRASE_WORKERS", "1")
    assert paraphrase("score", source, "--output", here, "--model", "wurae")[0] == 0
    with RayCluster(cores=2) as ray, scoring(source, there, "--ray", ray.address, **ENVIRONMENT) as process:
        wait_for_verdicts(process, there)
        busy = []
        while not busy:
            assert process.poll() is None, "No worker was caught at work."
            busy = [each for each in ray.processes() if "Map(score)" in str(each.cmdline())]
        busy[0].kill()
        assert process.wait() == 0
    assert there.read_bytes() == here.read_bytes()


def test_an_address_where_nothing_listens(paraphrase, tmp_path):
    source = many_pairs(tmp_path / "pairs.csv", 2)
    status, _, error = paraphrase(
        "score", source, "--output", tmp_path / "out.csv", "--ray", f"127.0.0.1:{free_port()}"
    )
    assert status == 1
    assert "No Ray cluster answers" in error
