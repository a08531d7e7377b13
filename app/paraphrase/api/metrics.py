"""Prometheus metrics. Every label takes its values from a short fixed list, never from a request."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from paraphrase.workers.messages import Report
from paraphrase.workers.pool import Pool

SECONDS_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
PROBABILITY_BUCKETS = tuple(step / 10 for step in range(1, 11))


class Metrics:
    def __init__(self, pool: Pool) -> None:
        self.registry = CollectorRegistry()
        self.registry.register(PoolCollector(pool))
        self._requests = self._counter("requests", "Requests answered.", "route", "status")
        self._stage_seconds = self._counter("stage_seconds", "Time that workers spent in a stage.", "stage")
        self._cache_hits = self._counter("cache_hits", "Entries found in the cache.")
        self._cache_misses = self._counter("cache_misses", "Entries not found in the cache.")
        self._seconds = self._histogram("request_seconds", "Time to answer, with queueing.", SECONDS_BUCKETS)
        self._probability = self._histogram(
            "probability", "The verdicts' probabilities.", PROBABILITY_BUCKETS
        )

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def count_report(self, report: Report) -> None:
        for stage, seconds in report.stage_seconds.items():
            self._stage_seconds.labels(stage).inc(max(0, seconds))
        for route, probability in report.probabilities:
            self._probability.labels(route).observe(probability)
        self._cache_hits.inc(report.cache_hits)
        self._cache_misses.inc(report.cache_misses)

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"paraphrase_{name}", meaning, labels, registry=self.registry)

    def _histogram(self, name: str, meaning: str, buckets: tuple[float, ...]) -> Histogram:
        return Histogram(f"paraphrase_{name}", meaning, ["route"], buckets=buckets, registry=self.registry)


class PoolCollector(Collector):
    """Reads the pool's state when it is scraped."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    def collect(self) -> Iterator[Metric]:
        pool = self._pool
        waiting = GaugeMetricFamily(
            "paraphrase_queue_depth", "Requests waiting for a worker.", labels=["lane"]
        )
        running = GaugeMetricFamily(
            "paraphrase_running", "Requests that a worker has in hand.", labels=["lane"]
        )
        for lane, queue in pool.queues.items():
            waiting.add_metric([lane], len(queue))
            running.add_metric([lane], sum(len(worker.running.get(lane, ())) for worker in pool.workers))
        yield from (waiting, running)
        yield GaugeMetricFamily("paraphrase_workers", "Workers that are warm.", len(pool.workers))
        yield CounterMetricFamily("paraphrase_worker_restarts", "Workers that died.", pool.restarts)
        if pool.info:
            facts = ("version", "device", "parser", "cache")
            info = GaugeMetricFamily("paraphrase_info", "What is running.", labels=facts)
            info.add_metric([str(pool.info[fact]) for fact in facts], 1)
            yield info
