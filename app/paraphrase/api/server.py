"""The front process: listens, starts the workers, and stops gracefully."""

import asyncio
import gc
import logging
import os
import signal
import socket
from collections.abc import Callable

import uvicorn

from paraphrase.errors import SetupError
from paraphrase.logs import log_as_json
from paraphrase.settings import Settings
from paraphrase.workers.pool import Pool

# Longer than a load balancer's usual 60 s, so that it never sends on a connection being closed.
KEEP_ALIVE_SECONDS = 75
GRACE_SECONDS = 60

log = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int) -> None:
    """Run until SIGTERM or Ctrl-C. Raises SetupError if the service cannot start."""
    with _listen(host, port) as listener:
        log_as_json()
        with asyncio.Runner(loop_factory=_fastest_loop()) as runner:
            runner.run(_serve(settings, listener))


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:  # It has no Windows build.
        return None
    return uvloop.new_event_loop


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such host"
        raise SetupError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _serve(settings: Settings, listener: socket.socket) -> None:
    # These cover the time before uvicorn sets its own handlers, and the signal that it raises again at its
    # end, which would otherwise kill this process before it has stopped its workers.
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, frame: signals.append(number))

    pool = Pool(settings)
    try:
        await pool.launch()
        # Imported only now, while the workers are already loading.
        from paraphrase.api.app import create_app

        config = uvicorn.Config(
            create_app(settings, pool),
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="none",
            lifespan="off",
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        config.load()
        gc.freeze()
        if not signals:
            await _run(uvicorn.Server(config), pool, listener)
    finally:
        await pool.close()


async def _run(server: uvicorn.Server, pool: Pool, listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    serving = asyncio.create_task(server.serve([listener]))
    loading = asyncio.create_task(pool.load())
    await asyncio.wait((serving, loading), return_when=asyncio.FIRST_COMPLETED)
    if not loading.done():
        loading.cancel()
    elif failure := loading.exception():
        server.should_exit = True
        await serving
        raise failure
    else:
        fields = {"url": url, "device": pool.info["device"], "workers": len(pool.workers)}
        log.info("Ready on %s (try %s/docs).", url, url, extra={"fields": fields})
    await serving
