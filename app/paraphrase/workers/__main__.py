"""Starts a worker. Its standard input and output are the pipes to the front process."""

import os
import signal
import threading
import time


def _exit_with_parent(parent: int) -> None:
    """A closed pipe says the same, but only to a worker that is reading it, not to one that is loading."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


# Ctrl-C and systemd signal the whole group. Only the front acts on it, so that requests in hand finish.
signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()

# Whatever a library prints must not land among the messages.
replies = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
# On Windows, a library that loads late blocks while a thread reads piped standard input.
orders = os.fdopen(os.dup(0), "rb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

from paraphrase.workers.lanes import work  # noqa: E402

work(orders, replies)
# Lane threads may be deep in native code, which does not survive the interpreter's shutdown.
os._exit(0)
