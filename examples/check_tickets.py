"""Tells for each new ticket whether it has been seen before, and then stores it.

    paraphrase collection add tickets archive.csv    # once
    python examples/check_tickets.py new.csv [http://localhost:8000]

new.csv has the columns id and text.
"""

import csv
import sys
from pathlib import Path
from typing import Any

import httpx

# Among many alike tickets, some near miss usually passes 0.5. `paraphrase measure` finds the best for yours.
THRESHOLD = 0.7


def check_tickets(file: str, service: str = "http://localhost:8000") -> None:
    def call(method: str, path: str, body: object) -> Any:
        response = client.request(method, f"/collections/tickets{path}", json=body)
        if response.is_error:
            raise RuntimeError(response.json()["detail"])
        return response.json()

    with (
        httpx.Client(base_url=service, timeout=60) as client,
        Path(file).open(encoding="utf-8-sig", newline="") as lines,
    ):
        call("PUT", "", {})
        for ticket in csv.DictReader(lines):
            id_, text = ticket["id"], ticket["text"]
            # Stored first, so that of two copies that arrive together at least one finds the other.
            if skipped := call("POST", "/texts", {"texts": [{"id": id_, "text": text}]})["skipped"]:
                print(f"{id_}: not checked: {skipped[0]['detail']}")
                continue
            hits = call("POST", "/search", {"text": text, "threshold": THRESHOLD})["results"]
            same = [hit["id"] for hit in hits if hit["is_paraphrase"] and hit["id"] != id_]
            print(f"{id_}: same as {', '.join(same)}" if same else f"{id_}: new")


if __name__ == "__main__":
    check_tickets(*sys.argv[1:])
