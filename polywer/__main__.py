"""The `polywer` program."""

import gc
import os


def main() -> None:
    # Imports and caches make many objects and next to no garbage; looking for it took a tenth of the time.
    gc.set_threshold(500_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle threads cost more than the bootstrap's small products.
    from polywer import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # Nor at the exit.


if __name__ == "__main__":
    main()
