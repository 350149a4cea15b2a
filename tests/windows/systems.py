"""The two programs, and the folders in which the cases run them."""

import contextlib
import json
import os
import re
import select
import shutil
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
REFERENCE = Path(os.environ.get("GENTITY_REFERENCE_DIR", SOURCE.parent / "shared"))
OPENARENA = "/usr/lib/openarena-server/baseoa"
# In no single code page of Windows, and with a character that takes two units of UTF-16.
ODD = "é Ж 𝄞"
TIMEOUT = 300


def expect(condition: object, *told: object) -> None:
    """Unlike `assert`, no option of Python turns it off."""
    if not condition:
        raise AssertionError(*told)


def expect_equal(got: object, wanted: object) -> None:
    expect(got == wanted, f"{str(got)[:3000]}\nis not\n{str(wanted)[:3000]}")


def expect_in(part: str, text: str) -> None:
    expect(part in text, f"{part!r} is not in {text[-3000:]!r}")


def wait_for(probe: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not probe():
        expect(time.monotonic() < deadline, f"waited in vain for {what}")
        time.sleep(0.05)


def windows_path(path: Path | str) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Output:
    """What a running program has printed to a pipe or a terminal."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.data = b""

    @property
    def text(self) -> str:
        return self.data.decode(errors="replace")

    def read_more(self, deadline: float) -> bool:
        ready = select.select([self.descriptor], [], [], max(deadline - time.monotonic(), 0))[0]
        try:
            more = os.read(self.descriptor, 65536) if ready else b""
        except OSError:  # A terminal that was closed.
            more = b""
        self.data += more
        return bool(more)

    def until(self, pattern: str) -> re.Match[str]:
        deadline = time.monotonic() + TIMEOUT
        while not (found := re.search(pattern, self.text)):
            expect(self.read_more(deadline), f"{pattern!r} never came in {self.text[-3000:]!r}")
        return found


@dataclass
class Running:
    process: "subprocess.Popen[bytes]"
    output: Output

    def type(self, line: str) -> None:
        if self.process.stdin is None:
            raise ValueError("the program's input is no pipe")
        self.process.stdin.write(line.encode() + b"\r\n")
        self.process.stdin.flush()

    def close_window(self) -> int:
        """In a terminal the program has a console of its own, which it keeps open until a key is pressed."""
        self.output.until(r"Press.+key")
        time.sleep(0.5)
        expect(self.process.poll() is None, "the window has closed by itself")
        os.write(self.output.descriptor, b"x")
        return self.status()

    def status(self) -> int:
        deadline = time.monotonic() + TIMEOUT
        while self.process.poll() is None and self.output.read_more(deadline):
            pass
        return self.process.wait(TIMEOUT)


@dataclass
class Finished:
    out: str
    err: str


@dataclass
class Program:
    command: list[str]
    environment: dict[str, str]
    folder: Path
    # The way to name a file of this machine to the program.
    path: Callable[[Path | str], str]
    started: list["subprocess.Popen[bytes]"]

    def run(self, *arguments: str, status: int | tuple[int, ...] = 0, given: bytes = b"") -> Finished:
        done = subprocess.run([*self.command, *arguments], input=given, capture_output=True, cwd=self.folder,
                              env=self.environment, timeout=TIMEOUT, check=False)
        result = Finished(done.stdout.decode(errors="surrogateescape"), done.stderr.decode(errors="replace"))
        expect(done.returncode in (status if isinstance(status, tuple) else (status,)),
               f"{arguments} ended with {done.returncode}: {result.out[-2000:]!r} {result.err[-2000:]}")
        return result

    def json(self, *arguments: str, status: int | tuple[int, ...] = 0) -> Any:
        return json.loads(self.run(*arguments, "--json", status=status).out)

    def start(self, *arguments: str) -> Running:
        process = subprocess.Popen([*self.command, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.STDOUT, cwd=self.folder, env=self.environment)
        self.started.append(process)
        return Running(process, Output(process.stdout.fileno() if process.stdout else -1))

    def start_in_terminal(self, *arguments: str) -> Running:
        """Wine shows a Windows console there. Keys are written to the output's descriptor."""
        ours, theirs = os.openpty()
        process = subprocess.Popen(["setsid", "--ctty", "sh", "-c", 'stty cols 200 rows 50 && exec "$@"', "sh",
                                    *self.command, *arguments],
                                   stdin=theirs, stdout=theirs, stderr=theirs, cwd=self.folder, env=self.environment)
        os.close(theirs)
        self.started.append(process)
        return Running(process, Output(ours))


@dataclass
class Download:
    folder: Path  # The zip's contents.
    linux_program: Path
    environment: dict[str, str]


@contextlib.contextmanager
def unpacked(archive: Path, linux_program: Path) -> Iterator[Download]:
    """Unpacks the zip into a folder with a space and an accent in its name, and starts Wine."""
    prefix = archive.parent / "wine"
    environment = {**os.environ, "WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8", "TERM": "xterm",
                   # Wine would offer to download the first two, and the last writes to the user's menus.
                   "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "GENTITY_CACHE", "NO_COLOR"):
        environment.pop(name, None)

    def wine(*command: str, check: bool = True) -> None:
        subprocess.run(command, env=environment, check=check, timeout=2 * TIMEOUT, stdin=subprocess.DEVNULL,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "Mes téléchargements"
        with zipfile.ZipFile(archive) as contents:
            contents.extractall(folder)
        prefix.mkdir(exist_ok=True)
        # Wine's own processes start now, and stay, so that they inherit none of a case's pipes.
        wine("wineserver", "--persistent")
        try:
            wine("wine", "cmd", "/c", "exit")
            yield Download(folder, linux_program, environment)
        finally:
            wine("wineserver", "--kill", check=False)


class Machine:
    """A folder of one case's own, inside the unpacked zip, with both programs."""

    def __init__(self, download: Download, name: str) -> None:
        self.download = download.folder
        self.folder = download.folder / f"{name} {ODD}"
        self.folder.mkdir()
        self.started: list["subprocess.Popen[bytes]"] = []
        self.mounts: list[Path] = []
        self.windows = Program(["wine", str(download.folder / "gentity.exe")],
                               {**download.environment, "GENTITY_CACHE": windows_path(download.folder / "caché")},
                               self.folder, windows_path, self.started)
        self.linux = Program([str(download.linux_program)], {**download.environment, "GENTITY_CACHE": ""},
                             self.folder, str, self.started)

    def __enter__(self) -> "Machine":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.started:
            process.kill()
            process.wait()
        for mount in self.mounts:
            subprocess.run(["umount", "--lazy", mount], check=True)

    def wine(self, *command: str) -> None:
        """Runs one of Wine's own programs."""
        subprocess.run(["wine", *command], env=self.windows.environment, check=True, timeout=TIMEOUT,
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return name

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def names(self, folder: str = ".") -> list[str]:
        return sorted(os.listdir(self.folder / folder))

    def real_map(self, archive: str) -> str:
        """Copies a real W:ET archive into a folder with an odd name."""
        folder = self.folder / f"maps {ODD}"
        folder.mkdir(exist_ok=True)
        shutil.copy(REFERENCE / "data/et/pk3" / archive, folder)
        return f"{folder.name}/{archive}"

    def small_disk(self, name: str, kib: int) -> None:
        (self.folder / name).mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={kib}k", "none", self.folder / name], check=True)
        self.mounts.append(self.folder / name)

    def fill_disk(self, name: str, spare_kib: int) -> None:
        state = os.statvfs(self.folder / name)
        (self.folder / name / "filler").write_bytes(b"x" * (state.f_bavail * state.f_frsize - spare_kib * 1024))
