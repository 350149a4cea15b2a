"""Runs a job in a private stock server, without network, with our module in the place of the game."""

import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .files import Failure, Record
from .packages import MODULE_NAME, stock_engine, stock_game

MODULE_SOURCES = Path(__file__).resolve().parent.parent / "module"
# The module stays loaded across map changes, so that it can time them.
MODULE_FLAGS = ["-std=c++20", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-z,nodelete"]
EXIT_GAME_ERROR = 3
LONGEST_JOB_SECONDS = 900

ENGINE_CVARS: dict[str, object] = {
    "dedicated": 1, "net_enabled": 0, **{f"sv_master{i}": "" for i in range(1, 6)},
    "com_basegame": "baseoa", "com_standalone": 1, "fs_basepath": ".", "fs_homepath": ".", "ttycon": 0,
    "vm_game": 0, "sv_pure": 0, "sv_maxclients": 1, "bot_enable": 0,
}


class Home(NamedTuple):
    """What the game can see of its server."""
    map_name: str = "peer"
    files: str | None = None  # A folder, which is copied to the game's.


class Outcome(NamedTuple):
    output: str
    stats: list[Record]
    console: str

    def measured(self, key: str) -> list[Record]:
        return [record for record in self.stats if key in record]


@functools.cache
def built_module() -> Path:
    """Compiles it on first use. The cache is keyed by the sources."""
    sources = sorted(MODULE_SOURCES.glob("*.cpp"))
    headers = sorted(MODULE_SOURCES.glob("*.hpp"))
    digest = hashlib.sha256(repr(MODULE_FLAGS).encode() + b"".join(path.read_bytes() for path in sources + headers))
    cache = Path(os.environ.get("PEER_CACHE") or Path(tempfile.gettempdir()) / f"gentity-peer-{os.getuid()}")
    cache.mkdir(mode=0o700, parents=True, exist_ok=True)
    if cache.stat().st_uid != os.getuid():
        raise Failure(f"{cache} belongs to another user: set PEER_CACHE")
    target = cache.resolve() / f"{digest.hexdigest()[:20]}.so"
    if not target.exists():
        partial = target.with_suffix(f".{os.getpid()}")
        # As one unit, since most of the time goes into the standard headers.
        unit = "".join(f'#include "{source}"\n' for source in sources)
        command = [os.environ.get("CXX", "g++"), *MODULE_FLAGS, "-x", "c++", "-", "-o", str(partial), "-ldl"]
        if subprocess.run(command, input=unit, text=True).returncode:
            raise Failure("the module did not compile")
        partial.replace(target)
    return target


def furnish(home: Path, bsp: bytes, job: str, cvars: Mapping[str, object], repeat: int, contents: Home) -> None:
    base = home / "baseoa"
    if contents.files:
        shutil.copytree(contents.files, base)
    (base / "maps").mkdir(parents=True, exist_ok=True)
    (base / "maps" / f"{contents.map_name}.bsp").write_bytes(bsp)
    (base / "default.cfg").write_text("\n")
    settings = "".join(f'set {name} "{value}"\n' for name, value in cvars.items())
    (base / "peer.cfg").write_text(settings + f'map "{contents.map_name}"\n' * repeat + "quit\n")
    shutil.copy(built_module(), base / MODULE_NAME)
    (home / "job.txt").write_text(job)


def run_engine(bsp: bytes, job: str, cvars: Mapping[str, object] | None = None, repeat: int = 1,
               contents: Home = Home()) -> Outcome:
    """Runs the job `repeat` times in one server."""
    command = [str(stock_engine())]
    for name, value in ENGINE_CVARS.items():
        command += ["+set", name, str(value) or '""']
    with tempfile.TemporaryDirectory(prefix="gentity-peer-") as folder:
        home = Path(folder)
        furnish(home, bsp, job, cvars or {}, repeat, contents)
        result = subprocess.run(command + ["+exec", "peer.cfg"], cwd=home, stdin=subprocess.DEVNULL,
                                env={"HOME": folder, "PEER_GAME_MODULE": str(stock_game())},
                                timeout=LONGEST_JOB_SECONDS, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        console = result.stdout.decode(errors="replace")
        if os.environ.get("PEER_VERBOSE"):
            sys.stderr.write(console)
        stats_file = home / "stats.txt"
        stats = [json.loads(line) for line in stats_file.read_text().splitlines()] if stats_file.exists() else []
        if sum("done" in record or "error" in record for record in stats) != repeat:
            last_words = "\n".join(console.splitlines()[-12:])
            raise Failure(f"the server did not finish the job; its last words:\n{last_words}")
        return Outcome((home / "out.txt").read_text(), stats, console)


def exit_if_game_stopped(outcome: Outcome) -> None:
    for stop in outcome.measured("error"):
        print(f"the game stopped at level time {stop['t']} ms: {stop['error'].strip()}\n"
              f"  {stop['in_use']} entities in use ({stop['missiles']} missiles), {stop['slots']} slots opened",
              file=sys.stderr)
        complaints = re.findall(r"^(?:ERROR:|-+ Server Shutdown \(Server crashed).*", outcome.console, re.M)
        for line in dict.fromkeys(complaints):
            print("  engine:", line, file=sys.stderr)
        sys.exit(EXIT_GAME_ERROR)
