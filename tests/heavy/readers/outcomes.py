"""What a reader does with a file."""

from collections.abc import Callable, Iterable
from typing import Any

# Decodes the whole file with these settings, and gives the first values of its first column.
type Read = Callable[[str, dict[str, str]], Iterable[Any]]


def outcome(read: Read, request: str) -> dict[str, str]:
    """A request is a path, or `path?setting=value`."""
    path, _, setting = request.partition("?")
    name, _, value = setting.partition("=")
    try:
        return {"values": "|".join(map(str, read(path, {name: value} if name else {})))[:2000]}
    except KeyboardInterrupt:
        raise
    # A panic in Polars is not an Exception.
    except BaseException as error:
        lines = [line for line in str(error).splitlines() if not line.startswith("\t")]
        return {"error": f"{type(error).__name__}: {' '.join(lines)}"[:4000]}
