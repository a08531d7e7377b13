"""Runs schemathesis over the OpenAPI document of a service that it starts."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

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


def fuzz(service: Service, examples: int, seed: int) -> subprocess.CompletedProcess[str]:
    command = [
        *(str(Path(sys.executable).with_name("schemathesis")), "run", f"{service.url}/openapi.json"),
        *("--checks", ",".join(CHECKS), "--phases", "examples,coverage,fuzzing"),
        *("--max-examples", str(examples), "--seed", str(seed), "--request-timeout", "120"),
        *("--generation-database", "none", "--suppress-health-check", "all", "--no-color"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=2000, help="for each route")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with Service(workers=1) as service:
        run = fuzz(service, arguments.examples, arguments.seed)
        print(run.stdout)
        for labels, count in service.samples("paraphrase_requests_total"):
            print(f"{count:8.0f}  {labels['status']}  {labels['route']}")
    raise SystemExit(run.returncode)


if __name__ == "__main__":
    main()
