"""A real Ray cluster of one node that keeps to loopback. As a script, it serves until its input closes."""

import contextlib
import os
import secrets
import subprocess
import sys
import tempfile

import psutil

ENVIRONMENT = {
    # Otherwise Ray takes the address of the interface that leads to 8.8.8.8, even when given 127.0.0.1.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
    # Otherwise Ray writes a token of its own into the home folder.
    "RAY_AUTH_MODE": "token",
    "RAY_AUTH_TOKEN": secrets.token_hex(),
    "RAY_ADDRESS": "",
}


class RayCluster:
    def __init__(self, cores):
        # Short, because the paths of Ray's sockets must fit in 107 bytes.
        self._folder = tempfile.TemporaryDirectory(prefix="ray", dir="/tmp", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__, str(cores), self._folder.name],
            env=os.environ | ENVIRONMENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        self.address = self._process.stdout.readline().strip()
        if not self.address.startswith("127.0.0.1:"):
            self.__exit__()
            raise RuntimeError(f"Ray did not start on loopback: {self.address!r}")
        return self

    def __exit__(self, *error):
        started = self.processes()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.stdin.close()
            self._process.wait(60)
        self._process.stdout.close()
        self._process.kill()
        for process in started:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self._folder.cleanup()

    def processes(self):
        return psutil.Process(self._process.pid).children(recursive=True)


def serve(cores, folder):
    import ray
    from ray._private.node import Node

    # With the dashboard and the statistics off, Ray still starts the dashboard's process, which asks
    # three clouds' metadata services where it is. No setting stops that, and Ray Data needs none of it.
    assert callable(Node.start_api_server)
    Node.start_api_server = lambda self, **options: setattr(self, "_webui_url", "")
    context = ray.init(
        "local",
        num_cpus=cores,
        num_gpus=0,
        resources={"TPU": 0},
        include_dashboard=False,
        object_store_memory=100 * 2**20,
        log_to_driver=False,
        _node_ip_address="127.0.0.1",
        _temp_dir=folder,
    )
    print(context.address_info["gcs_address"], flush=True)
    sys.stdin.read()
    ray.shutdown()


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2])
