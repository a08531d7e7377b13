"""The jobs that wait for a worker."""

import asyncio
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from paraphrase.workers.messages import Job, Lane, Reply


@dataclass(eq=False)
class Ticket:
    """A job and the future of its reply. Cancelling the future drops the job."""

    job: Job
    lane: Lane
    reply: "asyncio.Future[Reply]"
    retried: bool = False


class Queue:
    """First in, first out, with limits on the count of jobs and on their bytes."""

    def __init__(self, max_jobs: int, max_bytes: int) -> None:
        self._max_jobs = max_jobs
        self._max_bytes = max_bytes
        self._tickets: deque[Ticket] = deque()
        self._bytes = 0

    def __len__(self) -> int:
        return len(self._tickets)

    def __iter__(self) -> Iterator[Ticket]:
        return iter(self._tickets)

    def has_room(self, job: Job) -> bool:
        return len(self) < self._max_jobs and self._bytes + len(job.call.body) <= self._max_bytes

    def add(self, ticket: Ticket, *, first: bool = False) -> None:
        self._tickets.insert(0 if first else len(self), ticket)
        self._bytes += len(ticket.job.call.body)

    def take(self, count: int) -> list[Ticket]:
        """Up to `count` of the oldest jobs that somebody still waits for."""
        taken: list[Ticket] = []
        while self._tickets and len(taken) < count:
            ticket = self._tickets.popleft()
            self._bytes -= len(ticket.job.call.body)
            if not ticket.reply.done():
                taken.append(ticket)
        return taken

    def discard(self, ticket: Ticket) -> None:
        if ticket in self._tickets:
            self._tickets.remove(ticket)
            self._bytes -= len(ticket.job.call.body)
