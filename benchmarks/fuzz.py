"""Runs schemathesis over the OpenAPI document of a service that it starts, and sends it damaged files."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.errands import DOCUMENT, ENGLISH, documents
from benchmarks.load import Client
from benchmarks.processes import Service

# Not `positive_data_acceptance`: a blank or Arabic text fits the schema, and is rightly refused.
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "unsupported_method",
)

# Under a random name, these routes would only ever answer 404.
STOCKED = "fuzzed-archive"
CONFIGURATION = f"""
[[operations]]
include-path-regex = "^/collections/[^/]+/"
parameters = {{ "path.name" = "{STOCKED}" }}

[phases.fuzzing.extra-data-sources]
responses = false
"""


def fuzz(service: Service, examples: int, seed: int) -> subprocess.CompletedProcess[str]:
    with closing(Client(service.port)) as client:
        client.post(f"/collections/{STOCKED}", b"", "PUT")
        texts = json.dumps({"texts": [{"id": "0", "text": ENGLISH}]})
        client.post(f"/collections/{STOCKED}/texts", texts.encode())
    command = [
        *(str(Path(sys.executable).with_name("schemathesis")), "run", f"{service.url}/openapi.json"),
        *("--checks", ",".join(CHECKS), "--phases", "examples,coverage,fuzzing"),
        *("--max-examples", str(examples), "--seed", str(seed), "--request-timeout", "120"),
        *("--generation-database", "none", "--suppress-health-check", "all", "--no-color"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "schemathesis.toml").write_text(CONFIGURATION)
        return subprocess.run(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )


def send_damaged_files(service: Service, count: int, seed: int) -> int:
    """Returns how many were neither read nor refused. Random bytes alone would never reach a reader."""
    rng, faults = random.Random(seed), 0
    with closing(Client(service.port)) as client:
        for name, whole in rng.choices(list(documents("7").items()), k=count):
            damaged = bytearray(whole)
            for _ in range(rng.randint(1, 4)):
                start = rng.randrange(len(damaged))
                damaged[start : start + rng.choice((1, 1, 8))] = rng.randbytes(rng.choice((0, 1, 1, 8)))
            faults += client.post(f"{DOCUMENT}?name={name}", bytes(damaged))[0] not in (200, 422)
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=2000, help="for each route")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", default="hybrid", help="the default model, such as deep")
    arguments = parser.parse_args()
    with Service(workers=1, default_model=arguments.model) as service:
        run = fuzz(service, arguments.examples, arguments.seed)
        print(run.stdout)
        if faults := send_damaged_files(service, max(arguments.examples, 100), arguments.seed):
            print(
                *(line for line in service.log.splitlines() if '"level": "error"' in line.lower()), sep="\n"
            )
        for labels, count in service.samples("paraphrase_requests_total"):
            print(f"{count:8.0f}  {labels['status']}  {labels['route']}")
    raise SystemExit(run.returncode or faults > 0)


if __name__ == "__main__":
    main()
