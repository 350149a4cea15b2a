"""Finds the engine, the game and its maps among the files of Debian's packages."""

import functools
import re
import subprocess
import zipfile
from pathlib import Path
from typing import NamedTuple

from .files import Failure

MODULE_NAME = "qagamex86_64.so"


class PackedFile(NamedTuple):
    pack: Path
    member: str


@functools.cache
def package_files(package: str) -> list[Path]:
    result = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True)
    return [Path(line) for line in result.stdout.splitlines()]


def package_file(package: str, pattern: str) -> Path:
    for path in package_files(package):
        if path.match(pattern) and path.is_file():
            return path
    raise Failure(f"{pattern} not found: install the Debian package {package}")


def stock_engine() -> Path:
    return package_file("ioquake3-server", "ioq3ded")


@functools.cache
def stock_game() -> Path:
    return package_file("openarena-server", f"baseoa/{MODULE_NAME}")


@functools.cache
def installed_maps() -> dict[str, PackedFile]:
    """By name. As in the engine, packs later in the alphabet win."""
    listed = package_files("openarena-server") + package_files("openarena-oacmp1")
    packs = [path for path in listed if path.suffix == ".pk3" and path.parent == stock_game().parent]
    maps = {}
    for pack in sorted(packs, key=lambda path: path.name.upper()):
        with zipfile.ZipFile(pack) as archive:
            for member in archive.namelist():
                if match := re.fullmatch(r"maps/([^/]+)\.bsp", member.lower()):
                    maps[match[1]] = PackedFile(pack, member)
    return dict(sorted(maps.items()))
