"""What a reader does with a file."""

from collections.abc import Callable, Iterable
from typing import Any

type Read = Callable[[str], Iterable[Any]]


def outcome(read: Read, path: str) -> dict[str, str]:
    """`read` decodes the whole file, and gives the first values of its first column."""
    try:
        return {"values": "|".join(map(str, read(path)))[:2000]}
    except KeyboardInterrupt:
        raise
    # A panic in Polars is not an Exception.
    except BaseException as error:
        lines = [line for line in str(error).splitlines() if not line.startswith("\t")]
        return {"error": f"{type(error).__name__}: {' '.join(lines)}"[:4000]}
