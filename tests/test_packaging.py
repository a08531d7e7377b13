import json
import re
import subprocess
import sys
import tomllib
import zipfile

import pytest
import yaml
from benchmarks.processes import ROOT, clean_environment
from packaging.requirements import Requirement

from paraphrase.settings import PREFIX, Settings
from paraphrase.store.address import store_address


def run(*command, **arguments):
    done = subprocess.run([sys.executable, *map(str, command)], capture_output=True, text=True, **arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_answers_outside_the_checkout_without_torch(tmp_path):
    run("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    packages = {path.name for path in (tmp_path / "site").iterdir() if path.suffix != ".dist-info"}
    assert packages == {"paraphrase", "paraphrase_training"}

    code = (
        "import json, sys, paraphrase\n"
        "verdict = paraphrase.Detector().compare('怎样才能学好英语？', '如何把英语学好？')\n"
        "print(json.dumps([paraphrase.__file__, 0.5 < verdict.probability < 1, 'torch' in sys.modules]))"
    )
    environment = clean_environment(models="") | {"PYTHONPATH": str(tmp_path / "site")}
    source, is_paraphrase, has_torch = json.loads(run("-c", code, cwd=tmp_path, env=environment))
    assert source.startswith(str(tmp_path)) and is_paraphrase and not has_torch


@pytest.mark.parametrize(("extras", "runtime"), [("", "onnxruntime"), ("cuda", "onnxruntime-gpu")])
def test_an_image_gets_one_onnx_runtime_and_every_other_dependency(extras, runtime):
    names = [Requirement(line).name for line in run("docker/requirements.py", extras, cwd=ROOT).splitlines()]
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    others = [Requirement(line).name for line in declared if not line.startswith("onnxruntime")]
    assert sorted(names) == sorted([*others, runtime])


def test_compose_publishes_only_the_service_on_loopback_and_needs_no_gpu():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert [port.split(":")[0] for service in services.values() for port in service.get("ports", [])] == [
        "127.0.0.1"
    ]
    assert all("healthcheck" in service and "deploy" not in service for service in services.values())
    assert set(services["paraphrase"]["environment"]) <= {
        PREFIX + name.upper() for name in Settings.model_fields
    }


def test_compose_keeps_what_users_store_on_volumes():
    base, override = (
        yaml.safe_load((ROOT / name).read_text())
        for name in ("docker-compose.yml", "docker/compose.postgresql.yml")
    )
    image = (ROOT / "docker/Dockerfile").read_text()
    mounted = dict(reversed(volume.split(":")) for volume in base["services"]["paraphrase"]["volumes"])
    store = store_address(re.search(r"PARAPHRASE_STORE=(\S+)", image)[1])
    downloads = re.search(r"PARAPHRASE_DOWNLOADS=(\S+)", image)[1]
    assert {mounted[store.parent.as_posix()], mounted[downloads]} == set(base["volumes"])
    database = override["services"]["postgresql"]
    assert "ports" not in database and database["volumes"][0].split(":")[0] in override["volumes"]


@pytest.mark.parametrize("extras", [[], ["cuda"]])
@pytest.mark.parametrize(
    ("system", "machine", "runtime"),
    [
        ("linux", "x86_64", "onnxruntime-gpu"),
        ("win32", "AMD64", "onnxruntime-gpu"),
        ("linux", "aarch64", "onnxruntime"),
        ("win32", "ARM64", "onnxruntime"),
        ("darwin", "arm64", "onnxruntime"),
    ],
)
def test_each_platform_gets_one_build_of_onnx_runtime(system, machine, runtime, extras):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = project["dependencies"] + [
        line for each in extras for line in project["optional-dependencies"][each]
    ]
    platform = {"sys_platform": system, "platform_machine": machine}
    builds = [Requirement(line) for line in lines if line.startswith("onnxruntime")]
    assert {each.name for each in builds if not each.marker or each.marker.evaluate(platform)} == {runtime}


def test_every_setting_is_documented():
    page = (ROOT / "docs/deploying.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"`{PREFIX}{name.upper()}`" not in page] == []
