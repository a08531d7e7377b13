"""Hands jobs to workers, and keeps the workers alive. All of it runs on the front's event loop."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from paraphrase.errors import SetupError
from paraphrase.parallel import count_workers, likely_device
from paraphrase.resources import available_cpus
from paraphrase.service.problems import Refusal, internal_error
from paraphrase.settings import Settings
from paraphrase.workers.child import Child
from paraphrase.workers.messages import (
    DEEP_LANES,
    LANES,
    PAIR_LANES,
    Cancel,
    Job,
    Lane,
    Order,
    Ping,
    Reply,
    Report,
)
from paraphrase.workers.queues import Queue, Ticket

# One front process feeds about this many. Beyond it, replicas scale better.
MAX_DEFAULT_WORKERS = 8
# A lane's waiting bodies may add up to this many of the largest.
QUEUED_BODIES = 16
# A worker that takes longer than this over one order is taken to hang.
STUCK_SECONDS: dict[Lane, float] = dict.fromkeys(LANES, 1800) | {"pair": 60, "short": 300, "deep_pair": 300}
# Silence is counted in beats and not by the clock, so that a pause of the front itself harms no worker.
BEAT_SECONDS = 1.0
BEATS_TO_PASS_OVER = 5
BEATS_TO_REPLACE = 60
MAX_RELOAD_PAUSE_SECONDS = 30

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Worker:
    child: Child
    running: dict[Lane, list[Ticket]] = field(default_factory=dict)
    watchdogs: dict[Lane, asyncio.TimerHandle] = field(default_factory=dict)
    silent_beats: int = 0

    @property
    def is_answering(self) -> bool:
        return self.silent_beats <= BEATS_TO_PASS_OVER


class Pool:
    def __init__(self, settings: Settings, *, gather: bool | None = None) -> None:
        """`gather` sends all waiting single pairs to a worker at once. By default it is on for CUDA only."""
        self._settings = settings
        self._gather = gather
        self._orders_with_room = max(1, available_cpus() // settings.threads)
        self._keepers: list[asyncio.Task[None]] = []
        self._first_children: list[Child] = []
        self._cannot_load = False
        self._deep_worker: Worker | None = None
        self.workers: list[Worker] = []
        self.queues = {
            lane: Queue(settings.max_queue, QUEUED_BODIES * settings.max_body_bytes) for lane in LANES
        }
        self.load_ended = asyncio.Event()
        self.info: dict[str, Any] = {}
        self.restarts = 0
        self.on_report: Callable[[Report], None] = lambda report: None

    @property
    def is_ready(self) -> bool:
        return any(worker.is_answering for worker in self.workers)

    async def launch(self) -> None:
        """Start the processes without waiting for their models."""
        await self._launch_for(likely_device(self._settings))

    async def load(self) -> None:
        """Wait until every launched worker is warm. Raises SetupError."""
        children = self._first_children
        try:
            info = await children[0].load()
            await self._launch_for(info["device"])
            for child in children[1:]:
                await child.load()
            self.info = info
        except SetupError:
            self._note_failed_load()
            raise
        finally:
            self.load_ended.set()
        if self._gather is None:
            self._gather = self.info["device"] == "cuda"
        self.workers = [Worker(child) for child in children]
        self._keepers = [asyncio.create_task(self._keep(worker)) for worker in self.workers]
        self._keepers.append(asyncio.create_task(self._listen_for_silence()))
        self._first_children = []
        self._dispatch_all()

    async def close(self) -> None:
        children = self._first_children + [worker.child for worker in self.workers]
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, *(child.stop() for child in children), return_exceptions=True)

    def submit(self, job: Job, lane: Lane) -> "asyncio.Future[Reply]":
        """Queue a job, or raise Refusal. Cancel the future to drop the job."""
        if self._cannot_load and not self.workers:
            raise _no_worker()
        if not job.may_wait and not self.is_ready:
            raise not_ready()
        if not self.queues[lane].has_room(job) and not self._free_worker(lane):
            raise Refusal("overloaded", "The queue is full. Try again after Retry-After seconds.")
        ticket = Ticket(job, lane, asyncio.get_running_loop().create_future())
        ticket.reply.add_done_callback(lambda reply: self._drop(ticket) if reply.cancelled() else None)
        self.queues[lane].add(ticket)
        self._dispatch(lane)
        return ticket.reply

    async def _launch_for(self, device: str) -> None:
        while len(self._first_children) < count_workers(self._settings, device, MAX_DEFAULT_WORKERS):
            self._first_children.append(await Child.start(self._settings))

    def _free_worker(self, lane: Lane) -> Worker | None:
        """The least busy, and among equals always the same one, whose caches are the warmest."""
        # A silent worker may only be slow, which is better than none.
        workers = [worker for worker in self.workers if worker.is_answering] or self.workers
        if workers and lane in DEEP_LANES.values() and self._settings.default_model != "deep":
            # One worker loads those weights: the last, which other work reaches least.
            self._deep_worker = self._deep_worker or workers[-1]
            workers = [self._deep_worker]
        free = (worker for worker in workers if lane not in worker.running)
        return min(free, key=lambda worker: len(worker.running), default=None)

    def _dispatch(self, lane: Lane) -> None:
        count = self._settings.max_batch_pairs if self._gather and lane in PAIR_LANES else 1
        queue = self.queues[lane]
        while queue and (worker := self._free_worker(lane)) and (tickets := queue.take(count)):
            worker.running[lane] = tickets
            is_crowded = sum(len(each.running) for each in self.workers) > self._orders_with_room
            worker.child.send(Order(lane, [ticket.job for ticket in tickets], is_crowded))
            worker.watchdogs[lane] = asyncio.get_running_loop().call_later(
                STUCK_SECONDS[lane], worker.child.kill
            )

    def _dispatch_all(self) -> None:
        for lane in LANES:
            self._dispatch(lane)

    def _drop(self, ticket: Ticket) -> None:
        self.queues[ticket.lane].discard(ticket)
        for worker in self.workers:
            # A single pair is soon over, and others may share its order.
            if ticket.lane not in PAIR_LANES and ticket in worker.running.get(ticket.lane, ()):
                worker.child.send(Cancel(ticket.lane))

    async def _keep(self, worker: Worker) -> None:
        """Collect a worker's reports, and then those of each of its successors."""
        while True:
            while (message := await worker.child.receive()) is not None:
                if isinstance(message, Ping):
                    worker.silent_beats = 0
                    self._dispatch_all()
                else:
                    self._deliver(worker, message)
            self._bury(worker)
            status = await worker.child.stop()
            log.error("A worker ended with status %s; starting another.", status)
            self.restarts += 1
            worker = Worker(await self._reload())
            self.workers.append(worker)
            self._dispatch_all()

    async def _listen_for_silence(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            for worker in self.workers:
                if not worker.silent_beats:
                    worker.child.send(Ping())
                worker.silent_beats += 1
                if worker.silent_beats == BEATS_TO_REPLACE:
                    log.error("A worker has stopped answering.")
                    worker.child.kill()
            self._turn_away_the_hurried()

    def _turn_away_the_hurried(self) -> None:
        """Only those that no worker holds: a frozen one might yet wake, and write after their retry."""
        if self.is_ready:
            return
        for queue in self.queues.values():
            for ticket in [each for each in queue if not each.job.may_wait and not each.reply.done()]:
                queue.discard(ticket)
                ticket.reply.set_exception(not_ready())

    def _deliver(self, worker: Worker, report: Report) -> None:
        tickets = worker.running.pop(report.lane)
        worker.watchdogs.pop(report.lane).cancel()
        self._dispatch(report.lane)
        # A cancelled order has no replies.
        for ticket, reply in zip(tickets, report.replies, strict=False):
            if not ticket.reply.done():
                ticket.reply.set_result(reply)
        # After the replies have woken their requests.
        asyncio.get_running_loop().call_soon(self.on_report, report)

    def _bury(self, worker: Worker) -> None:
        """Give its jobs one more try. A job that outlives two workers may be what kills them."""
        self.workers.remove(worker)
        if worker is self._deep_worker:
            self._deep_worker = None
        for lane, tickets in worker.running.items():
            worker.watchdogs[lane].cancel()
            for ticket in reversed(tickets):
                if not ticket.retried:
                    ticket.retried = True
                    self.queues[lane].add(ticket, first=True)
                elif not ticket.reply.done():
                    ticket.reply.set_result(Reply(500, internal_error().model_dump_json().encode()))
        self._turn_away_the_hurried()
        self._dispatch_all()

    async def _reload(self) -> Child:
        pause = 1
        while True:
            try:
                child = await Child.start(self._settings)
                try:
                    # With the device on `auto`, a successor may have fallen back to the CPU.
                    self.info = await child.load()
                except BaseException:
                    await child.stop()
                    raise
            except SetupError as error:
                log.error("%s Trying again in %s s.", error, pause)
                self._note_failed_load()
                await asyncio.sleep(pause)
                pause = min(2 * pause, MAX_RELOAD_PAUSE_SECONDS)
            else:
                self._cannot_load = False
                return child

    def _note_failed_load(self) -> None:
        """With no worker left and none on its way, waiting is in vain."""
        self._cannot_load = True
        if not self.workers:
            for queue in self.queues.values():
                for ticket in queue.take(len(queue)):
                    ticket.reply.set_exception(_no_worker())


def not_ready() -> Refusal:
    return Refusal("not_ready", "No worker can answer just now: the models are loading, or it hangs.")


def _no_worker() -> Refusal:
    return Refusal("not_ready", "No worker can load the models. The service's log says why.")
