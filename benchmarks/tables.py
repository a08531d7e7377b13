"""The serving benchmark's results as Markdown."""

from collections.abc import Sequence
from typing import Any

SPEEDS = {
    "median_ms": "median ms",
    "p99_ms": "p99 ms",
    "single_pairs_per_second": "pairs/s, single",
    "batch_pairs_per_second": "pairs/s, batches of 128",
}
FOOTPRINT = {
    "start_seconds": "start to ready, s",
    "ready_megabytes": "MB when ready",
    "used_megabytes": "MB at the end",
}


def as_markdown(results: dict[str, Any]) -> str:
    machine, size, systems = results["machine"], results["size"], results["systems"]
    runs = [
        (corpus, name, run) for name, system in systems.items() for corpus, run in system["corpora"].items()
    ]
    runs.sort(key=lambda run: run[0])
    stages = list(dict.fromkeys(stage for *_, run in runs for stage in run.get("stage_ms", ())))
    ceiling = machine["giga_operations_per_core"]
    sections = [
        f"{machine['processor']} ({', '.join(machine['extensions'])}), {machine['cores']} cores shared with "
        f"the clients; load average {machine['load_average']} at the start; "
        f"{'with' if results['redis'] else 'no'} Redis. Latency: one client, {size['lone']} pairs. "
        f"Throughput: four clients, {size['concurrent']} single and {size['batched']} batched pairs. "
        f"Rounds, of which each figure is the median: {size['rounds']}.",
        _table("Unseen pairs", ["corpus", "system", *SPEEDS.values()], _speed_rows(runs, "cold")),
        _table(
            "Times faster than the peers, on unseen pairs",
            ["corpus", "system", "peer", "median latency", "single pairs", "batches"],
            [
                [corpus, name, peer, *_ratios(run["cold"], theirs["cold"])]
                for corpus, name, run in runs
                for their_corpus, peer, theirs in runs
                if their_corpus == corpus and peer.startswith("peer") and not name.startswith("peer")
            ],
        ),
        _table(
            "The same pairs a second time (the peers have no cache)",
            ["corpus", "system", *SPEEDS.values()],
            _speed_rows(runs, "cached"),
        ),
        _table(
            "Start-up, and resident memory of the whole process tree",
            ["system", *FOOTPRINT.values()],
            [[name, *(system[figure] for figure in FOOTPRINT)] for name, system in systems.items()],
        ),
        _table(
            "Mean milliseconds by stage for an unseen pair",
            ["corpus", "system", *stages],
            [
                [corpus, name, *(run["stage_ms"].get(stage, 0) for stage in stages)]
                for corpus, name, run in runs
                if "stage_ms" in run
            ],
        ),
        _table(
            "Matrix ceiling: billions of operations a second on one core",
            list(ceiling),
            [list(ceiling.values())],
        ),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _speed_rows(runs: list[tuple[str, str, dict[str, Any]]], state: str) -> list[list[Any]]:
    return [
        [corpus, name, *(run[state][speed] for speed in SPEEDS)] for corpus, name, run in runs if state in run
    ]


def _ratios(ours: dict[str, float], theirs: dict[str, float]) -> list[float]:
    rates = ("single_pairs_per_second", "batch_pairs_per_second")
    return [theirs["median_ms"] / ours["median_ms"], *(ours[rate] / theirs[rate] for rate in rates)]


def _table(title: str, header: Sequence[str], rows: list[list[Any]]) -> str:
    if not rows:
        return ""
    lines = [header, ["---"] * len(header), *(map(_cell, row) for row in rows)]
    return f"### {title}\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
