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
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, _stop)
    # Imports and caches make many objects and next to no garbage; looking for it took a tenth of the time.
    gc.set_threshold(500_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle threads cost more than the bootstrap's small products.
    from polywer import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # Nor at the exit.


def _stop(number: int, _frame: object) -> None:
    """Exit by an exception, which ends the workers and removes drafts on its way. A second signal cannot disturb it."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    # The way out may be blocked, as by a full pipe that nobody reads.
    deadline = Timer(SECONDS_TO_STOP, os._exit, [128 + number])
    deadline.daemon = True
    deadline.start()
    sys.exit(128 + number)


if __name__ == "__main__":
    main()
