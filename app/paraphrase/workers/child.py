"""A worker, as the front process sees it."""

import asyncio
import sys
from contextlib import suppress
from typing import Any

from paraphrase.errors import SetupError
from paraphrase.parallel import worker_environment
from paraphrase.settings import Settings
from paraphrase.workers.messages import Loaded, LoadFailed, pack, receive

STOP_SECONDS = 3


class Child:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self._process = process
        self._orders = process.stdin
        self._replies = process.stdout
        self._loaded = False
        self.pid = process.pid

    @classmethod
    async def start(cls, settings: Settings) -> "Child":
        try:
            # -P keeps a user's own `paraphrase.py` in the working folder from shadowing the package.
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "paraphrase.workers"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=worker_environment(),
                limit=1024 * 1024,
            )
        except OSError as error:
            raise SetupError(f"Cannot start a worker: {error.strerror}.") from error
        child = cls(process)
        child.send(settings)
        return child

    async def load(self) -> dict[str, Any]:
        """Wait until the models are warm, and return the detector's description of itself."""
        match await self.receive():
            case Loaded(info):
                self._loaded = True
                return info
            case LoadFailed(reason):
                raise SetupError(reason)
        status = await self._process.wait()
        raise SetupError(f"A worker ended with status {status} while loading. Is there enough memory?")

    def send(self, message: object) -> None:
        # A dead worker is noticed where its replies are read.
        with suppress(OSError, RuntimeError):
            self._orders.write(pack(message))

    async def receive(self) -> Any:
        return await receive(self._replies)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()

    async def stop(self) -> int:
        """Let a loaded worker finish its cache writes, and return the exit status."""
        self._orders.close()
        if self._loaded:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), STOP_SECONDS)
        self.kill()
        return await self._process.wait()
