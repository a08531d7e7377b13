"""The inside of a worker: one detector, and a thread for each lane."""

import gc
import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, BinaryIO, NoReturn

from paraphrase.errors import SetupError
from paraphrase.logs import log_as_json
from paraphrase.parallel import likely_device
from paraphrase.settings import Settings
from paraphrase.workers.answering import answer_order
from paraphrase.workers.messages import LANES, Cancel, Lane, Loaded, LoadFailed, Order, Ping, pack, read

if TYPE_CHECKING:
    from paraphrase.detector import Detector

# A pair gives up the interpreter lock at each native call, and waits this long for a slow lane to hand it
# back. At Python's 5 ms, a pair beside an article would take a hundred times its own time.
SWITCH_SECONDS = 0.0002

log = logging.getLogger(__name__)


class SlowLane:
    def __init__(self, detector: "Detector", send: Callable[[object], None]) -> None:
        self._detector = detector
        self._send = send
        self._orders: SimpleQueue[Order] = SimpleQueue()
        self.cancelled = False
        threading.Thread(target=self._run, daemon=True).start()

    def put(self, order: Order) -> None:
        self.cancelled = False
        self._orders.put(order)

    def _run(self) -> None:
        try:
            while True:
                self._send(answer_order(self._detector, self._orders.get(), lambda: self.cancelled))
        except BaseException:
            _give_up()


def work(orders: BinaryIO, replies: BinaryIO) -> None:
    """Answer orders until the front process closes the pipe."""
    writing = threading.Lock()

    def send(message: object) -> None:
        data = pack(message)
        with writing, suppress(OSError):
            replies.write(data)
            replies.flush()

    if (settings := read(orders)) is None:
        return
    # Why CUDA was passed over is news only where there seems to be a GPU.
    log_as_json(logging.INFO if likely_device(settings) == "cuda" else logging.WARNING)
    try:
        detector = _load(settings)
    except Exception as error:
        reason = str(error) if isinstance(error, SetupError) else f"The models did not load: {error!r}"
        send(LoadFailed(reason))
        return
    log_as_json()
    with detector:
        sys.setswitchinterval(SWITCH_SECONDS)
        slow_lanes: dict[Lane, SlowLane] = {
            lane: SlowLane(detector, send) for lane in LANES if lane != "pair"
        }
        send(Loaded(detector.info()))
        try:
            while (message := read(orders)) is not None:
                if isinstance(message, Ping):
                    send(message)
                elif isinstance(message, Cancel):
                    slow_lanes[message.lane].cancelled = True
                elif message.lane == "pair":
                    # On this thread, since a hand-over costs a good part of a pair's time.
                    send(answer_order(detector, message))
                else:
                    slow_lanes[message.lane].put(message)
        except Exception:
            _give_up()
        for lane in slow_lanes.values():
            lane.cancelled = True


def _give_up() -> NoReturn:
    """A dead worker is replaced and its orders are tried again, whereas a broken one would stay in use."""
    log.exception("This worker can no longer answer.")
    os._exit(1)


def _load(settings: Settings) -> "Detector":
    # Loading makes a million objects that all stay, so collecting among them is wasted, now and later.
    gc.disable()
    from paraphrase.detector import Detector

    detector = Detector(**settings.model_dump())
    detector.warm_up()
    gc.collect()
    gc.freeze()
    gc.enable()
    return detector
