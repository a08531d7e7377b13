"""Real servers on loopback, for the benchmarks, the drills and the tests."""

import http.client
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil
import redis
from prometheus_client.parser import text_string_to_metric_families
from redis.backoff import NoBackoff
from redis.retry import Retry

ROOT = Path(__file__).parent.parent
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
REDIS_SERVER = shutil.which("redis-server")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition: Callable[[], object], what: str, seconds: float = 180) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.025)


def clean_environment(**settings: object) -> dict[str, str]:
    """This process's environment with only the given service settings, and any bundle and downloads."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PARAPHRASE_") or name in ("PARAPHRASE_MODELS", "PARAPHRASE_DOWNLOADS")
    }
    return kept | {f"PARAPHRASE_{name.upper()}": str(value) for name, value in settings.items()}


class Process:
    """A child that is started at once and, as a context manager, waited for and stopped."""

    def __init__(self, command: Sequence[str], port: int, environment: dict[str, str] | None = None) -> None:
        self.port = port
        self._command = command
        self._environment = environment
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self.start()

    def __enter__(self) -> Self:
        try:
            self.wait_ready()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def log(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self) -> None:
        self.started_at = time.perf_counter()
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=ROOT, env=self._environment, stdout=log, stderr=log
            )

    def is_ready(self) -> bool:
        raise NotImplementedError

    def wait_ready(self) -> None:
        wait_until(lambda: self.process.poll() is not None or self.is_ready(), f"{self._command} to start")
        if self.process.poll() is not None:
            raise RuntimeError(f"{self._command} ended at start-up:\n{self.log}")

    def freeze(self) -> None:
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> int:
        self.process.terminate()
        self.thaw()
        try:
            return self.process.wait(90)
        finally:
            self.kill()

    def close(self) -> None:
        self.stop()
        self._folder.cleanup()


class WebServer(Process):
    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def get(self, path: str) -> tuple[int, bytes]:
        """The status is 0 when nothing answers."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        with suppress(OSError, http.client.HTTPException):
            connection.request("GET", path, headers={"Connection": "close"})
            response = connection.getresponse()
            return response.status, response.read()
        return 0, b""

    def is_ready(self) -> bool:
        return self.get("/ready")[0] == 200

    def children(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    def resident_megabytes(self) -> float:
        """Summed over the whole tree, so a library that processes share is counted once for each."""
        tree = [psutil.Process(self.process.pid), *self.children()]
        return sum(process.memory_info().rss for process in tree) / 1e6


class Service(WebServer):
    """`paraphrase serve` with the given settings."""

    def __init__(self, **settings: object) -> None:
        port = free_port()
        command = [sys.executable, "-m", "paraphrase", "serve", "--port", str(port)]
        self._store = tempfile.TemporaryDirectory()
        store = f"sqlite:///{self._store.name}/store"
        super().__init__(command, port, clean_environment(**{"store": store, **settings}))

    def close(self) -> None:
        super().close()
        self._store.cleanup()

    def metric(self, name: str, **labels: str) -> float:
        return sum(value for found, value in self.samples(name) if labels.items() <= found.items())

    def samples(self, name: str) -> list[tuple[dict[str, str], float]]:
        families = text_string_to_metric_families(self.get("/metrics")[1].decode())
        return [(one.labels, one.value) for family in families for one in family.samples if one.name == name]


class RedisServer(Process):
    def __init__(self, password: str = "", more_options: Sequence[str] = ()) -> None:
        port = free_port()
        self.url = f"redis://:{password}@127.0.0.1:{port}" if password else f"redis://127.0.0.1:{port}"
        self.client = redis.Redis.from_url(self.url, retry=Retry(NoBackoff(), 1))
        options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--requirepass", password]
        super().__init__(["redis-server", *options, *more_options], port)

    def is_ready(self) -> bool:
        try:
            return bool(self.client.ping())
        except redis.RedisError:
            return False

    def calls(self, command: str) -> int:
        return self.client.info("commandstats").get(f"cmdstat_{command}", {}).get("calls", 0)


class Nginx(WebServer):
    """docker/nginx.conf, with its ports changed."""

    def __init__(self, folder: Path, replicas: Sequence[Service]) -> None:
        port = free_port()
        site = (ROOT / "docker/nginx.conf").read_text(encoding="utf-8")
        for written, actual in zip((8000, 8001, 8002), (port, *(one.port for one in replicas)), strict=True):
            site = site.replace(f"127.0.0.1:{written}", f"127.0.0.1:{actual}")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        (folder / "nginx.conf").write_text(f"{main}\nhttp {{ access_log off; {scratch}\n{site}}}\n")
        super().__init__([str(NGINX), "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"], port)
