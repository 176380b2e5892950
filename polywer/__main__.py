"""The `polywer` program."""

import gc


def main() -> None:
    # Imports and caches make many objects and next to no garbage; looking for it took a tenth of the time.
    gc.set_threshold(200_000)
    from polywer import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # Nor at the exit.


if __name__ == "__main__":
    main()
