"""The `polywer` program: how its process starts and ends."""

import gc
import os
import signal
import sys
from threading import Timer

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
SECONDS_TO_STOP = 0.7


def main() -> None:
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # A signal that is ignored, as under nohup, stays ignored.
            signal.signal(number, _stop)
    # Imports and caches make many objects but almost no garbage, so frequent collections would only cost time.
    gc.set_threshold(500_000)
    # The bootstrap multiplies only small matrices, for which NumPy's threads cost more than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from polywer import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # This skips the last collection of garbage, which would only delay the exit.


def _stop(number: int, _frame: object) -> None:
    """Exit by an exception, which ends the workers and removes unfinished files. Further signals are ignored."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    # Cleaning up can block, for example on a full pipe that nobody reads, so it has a time limit.
    deadline = Timer(SECONDS_TO_STOP, os._exit, [128 + number])
    deadline.daemon = True
    deadline.start()
    sys.exit(128 + number)


if __name__ == "__main__":
    main()
