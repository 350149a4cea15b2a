"""The user's files, and what to tell the user when one is unusable."""

import gzip
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

# One line of an input script, or of the module's measurements.
Record = dict[str, Any]


class Failure(Exception):
    """Something to tell the user, without a traceback."""


def read_text(name: str) -> str:
    data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    return (gzip.decompress(data) if name.endswith(".gz") else data).decode()


def write_text(name: str, text: str) -> None:
    data = text.encode()
    if name == "-":
        sys.stdout.buffer.write(data)
    else:
        Path(name).write_bytes(gzip.compress(data, 6, mtime=0) if name.endswith(".gz") else data)


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def write_records(name: str, records: Iterable[Record]) -> None:
    write_text(name, "".join(compact(record) + "\n" for record in records))
