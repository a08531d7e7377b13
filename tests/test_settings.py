import os

import pytest

from paraphrase.errors import SetupError
from paraphrase.resources import available_cpus, available_memory
from paraphrase.settings import load_settings


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("PARAPHRASE_")]:
        monkeypatch.delenv(name)


def test_keywords_win_over_the_environment(monkeypatch):
    monkeypatch.setenv("PARAPHRASE_DEVICE", " CUDA ")
    monkeypatch.setenv("PARAPHRASE_MAX_QUEUE", "7")
    settings = load_settings(max_queue=3)
    assert (settings.device, settings.max_queue) == ("cuda", 3)


def test_empty_and_foreign_variables_are_ignored(monkeypatch):
    monkeypatch.setenv("PARAPHRASE_WORKERS", "")
    monkeypatch.setenv("PARAPHRASE_PORT", "tcp://kubernetes-sets-this:80")
    assert load_settings().workers is None


def test_keys_are_split_at_commas(monkeypatch):
    monkeypatch.setenv("PARAPHRASE_API_KEYS", "first, second,")
    assert load_settings().api_keys == ("first", "second")


def test_settings_survive_the_trip_to_a_worker():
    settings = load_settings(api_keys="a,b", models="~/bundle", redis_url="redis://127.0.0.1")
    assert load_settings(**settings.model_dump()) == settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DEVICE", "gpu"),
        ("WORKERS", "0"),
        ("MAX_BODY_BYTES", "8MB"),
        ("API_KEYS", " , "),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2/x@cache:6379"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(monkeypatch, name, value):
    monkeypatch.setenv(f"PARAPHRASE_{name}", value)
    with pytest.raises(SetupError, match=f"^PARAPHRASE_{name}[^\n]*$") as error:
        load_settings()
    assert "hunter2" not in str(error.value)


def test_an_unknown_keyword_is_refused():
    with pytest.raises(SetupError, match="redis is not a setting"):
        load_settings(redis="redis://127.0.0.1")


def test_secrets_stay_out_of_repr():
    assert "hunter2" not in repr(load_settings(api_keys="hunter2", redis_url="redis://:hunter2@127.0.0.1"))


def machine(root, cgroup, files):
    files = {"proc/self/cgroup": cgroup} | {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


@pytest.mark.parametrize(
    ("cgroup", "files", "expected"),
    [
        ("", {}, 64),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("0::/pod/app", {"pod/cpu.max": "300000 100000", "pod/app/cpu.max": "max 100000"}, 3),
        (
            "3:cpu,cpuacct:/docker/1f",
            {"cpu/cpu.cfs_quota_us": "400000", "cpu/cpu.cfs_period_us": "100000"},
            4,
        ),
        ("3:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
    ],
)
def test_cores_follow_the_quota(tmp_path, monkeypatch, cgroup, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    assert available_cpus(machine(tmp_path, cgroup, files)) == expected


@pytest.mark.parametrize(
    ("cgroup", "name"), [("0::/", "memory.max"), ("5:memory:/", "memory/memory.limit_in_bytes")]
)
def test_memory_follows_the_limit(tmp_path, cgroup, name):
    assert available_memory(machine(tmp_path, cgroup, {name: "700000000\n"})) == 700_000_000
