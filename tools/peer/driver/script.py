"""Turns input lines into settings, entity edits and the timed steps that the module reads."""

import json
import re
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import Any

from .bsp import Map
from .engine import ENGINE_CVARS, Outcome, run_engine
from .files import Failure, Record, compact, read_text
from .vectors import Vector

# Classic Quake 3 behaviour.
GAME_CVARS: dict[str, object] = {
    "pmove_float": 0, "pmove_fixed": 0, "pmove_msec": 8, "g_synchronousClients": 0, "g_smoothClients": 0,
    "g_delagHitscan": 0, "g_truePing": 0, "g_spawnprotect": 0, "g_speed": 320, "g_gravityModifier": 1,
    "g_knockback": 1000, "g_quadfactor": 3, "g_damageModifier": 0, "g_catchup": 0, "g_vampire": 0, "g_regen": 0,
    "g_awardpushing": 0, "g_weaponrespawn": 5, "g_forcerespawn": 20, "g_respawntime": 0, "dmflags": 0,
    "g_gametype": 0, "g_doWarmup": 0, "fraglimit": 0, "timelimit": 0, "capturelimit": 0,
}
QUIET_CVARS: dict[str, object] = {"peer_maxclients": 64, "g_log": "", "g_admin": "", "g_adminLog": "", "g_sprees": ""}

WEAPONS = {name: number for number, name in enumerate(
    "gauntlet machinegun shotgun grenade rocket lightning railgun plasma bfg hook nailgun prox chaingun".split(), 1)}
MISSILES = {"grenade": 0, "rocket": 1, "plasma": 2}

TIMED_KEYS = {"t", "client", "place", "angles", "velocity", "give", "health", "armor", "god", "cmd", "fire"}
SETTING_RANGES = {"frame_ms": (1, 200), "cmd_ms": (1, 200), "seed": (0, 2**31 - 1)}
ANGLES = ("pitch", "yaw", "roll")
LATEST_MS = 86_400_000

# The name of a step, then its arguments.
Step = tuple[object, ...]


def whole(value: object, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{value!r} is not a whole number from {low} to {high}")
    return int(value)


def vector(value: Vector) -> str:
    if len(value) != 3 or not all(abs(coordinate) < 1e9 for coordinate in value):
        raise ValueError(f"{value!r} is not three finite numbers")
    return " ".join(f"{coordinate:.9g}" for coordinate in value)


def check_cvar(name: str, value: object) -> None:
    if not re.fullmatch(r"\w+", name, re.ASCII) or not re.fullmatch(r"[\w. -]*", str(value), re.ASCII):
        raise ValueError(f"cvar {name!r}: use only letters, digits, spaces and _ . -")
    if name.lower() in map(str.lower, [*ENGINE_CVARS, *QUIET_CVARS]) or name.lower().startswith(("net_", "fs_")):
        raise ValueError(f"cvar {name} is fixed by this tool")


def command_step(held: Record) -> Step:
    return ("cmd", *(round(held[angle] * 65536 / 360) & 65535 for angle in ANGLES), whole(held["buttons"], 0, 65535),
            WEAPONS[held["weapon"]], *(whole(held[axis], -128, 127) for axis in ("forward", "right", "up")))


def client_steps(line: Record, held: Record) -> Iterator[Step]:
    """Also updates the command that the client holds."""
    if "place" in line:
        angles = line.get("angles", (0, 0, 0))
        yield "place", vector(line["place"]), vector(angles), vector(line.get("velocity", (0, 0, 0)))
        held.update(zip(ANGLES, angles))
    elif line.keys() & {"angles", "velocity"}:
        raise ValueError('"angles" and "velocity" need "place"')
    for weapon, ammo in line.get("give", {}).items():
        yield "give", WEAPONS[weapon], whole(ammo, -1, 32767)
    for key, low, high in (("health", 1, 10**6), ("armor", 0, 10**6), ("god", 0, 1)):
        if key in line:
            yield key, whole(line[key], low, high)
    if "cmd" in line or "place" in line:
        if unknown := line.get("cmd", {}).keys() - held.keys():
            raise KeyError(min(unknown))
        held.update(line.get("cmd", {}))
        yield command_step(held)
    if "fire" in line:
        shot = line["fire"]
        yield "fire", MISSILES[shot["missile"]], vector(shot["from"]), vector(shot["dir"])


class Script:
    def __init__(self, level: Map, lines: Iterable[str | Record], source: str = "inputs") -> None:
        self.level = level
        self.entities = list(level.entities)
        self.edits: list[Record] = []
        self.settings: Record = {"frame_ms": 50, "cmd_ms": None, "seed": 1, "seconds": None}
        self.cvars: dict[str, object] = {}
        self.steps: list[str] = []
        self.held: dict[int, Record] = {}  # The command of each client that has joined.
        self.time = 0
        for number, line in enumerate(lines, 1):
            try:
                if isinstance(line, dict):
                    self.add(line)
                elif line.strip() and not line.startswith("#"):
                    self.add(json.loads(line))
            except KeyError as error:
                raise Failure(f"{source}:{number}: missing or unknown name {error}") from None
            except (ValueError, TypeError, AttributeError, OverflowError) as error:
                raise Failure(f"{source}:{number}: {error}") from None

    def add(self, line: object) -> None:
        if not isinstance(line, dict):
            raise ValueError("expected a JSON object")
        keys = set(line)
        if keys == {"settings"}:
            for key, value in line["settings"].items():
                self.change_setting(key, value)
        elif keys in ({"add_entity"}, {"edit_entity", "set"}):
            self.edit(line)
        elif unknown := keys - TIMED_KEYS:
            raise KeyError(min(unknown))
        else:
            self.add_timed(line)

    def change_setting(self, key: str, value: Any) -> None:
        if key == "cvars":
            for name, cvar_value in value.items():
                check_cvar(name, cvar_value)
            self.cvars.update(value)
        elif key == "seconds":
            whole(round(value * 1000), 0, LATEST_MS)
            self.settings[key] = value
        else:
            self.settings[key] = whole(value, *SETTING_RANGES[key])

    def edit(self, line: Record) -> None:
        changes = line["add_entity"] if "add_entity" in line else line["set"]
        if not all(re.fullmatch(r"[ !#-~]*", f"{key}{value}") for key, value in changes.items()):
            raise ValueError("entity keys and values must be printable ASCII without quotes")
        if "add_entity" in line:
            self.entities.append([])
        last = len(self.entities) - 1
        index = whole(line.get("edit_entity", last), 0, last)
        edited = dict(self.entities[index]) | changes
        self.entities[index] = [(key, value) for key, value in edited.items() if value is not None]
        self.edits.append(line)

    def add_timed(self, line: Record) -> None:
        self.time = whole(line.get("t", self.time), self.time, LATEST_MS)
        client = whole(line.get("client", 0), 0, 63)
        steps: list[Step] = []
        if line.keys() - {"t", "client", "cmd"} or client not in self.held:
            steps.append(("note", compact(line)))
        if client not in self.held:
            self.held[client] = dict(pitch=0, yaw=0, roll=0, buttons=0, weapon="machinegun", forward=0, right=0, up=0)
            steps.append(("join", int("place" in line)))
        steps += client_steps(line, self.held[client])
        self.steps += [" ".join(map(str, (self.time, client, *step))) for step in steps]

    def override(self, args: Namespace) -> None:
        """Applies the command line's settings over the script's."""
        try:
            for key in ("frame_ms", "cmd_ms", "seconds"):
                if getattr(args, key) is not None:
                    self.change_setting(key, getattr(args, key))
            self.change_setting("cvars", {name: value for name, _, value in (c.partition("=") for c in args.cvar)})
        except (ValueError, OverflowError) as error:
            raise Failure(error) from None

    def resolved(self) -> Record:
        """The settings, with the defaults filled in."""
        given = self.settings
        rate: Record = {"sv_fps": 1000 // given["frame_ms"]}
        return {**given, "cmd_ms": given["cmd_ms"] or given["frame_ms"],
                "seconds": self.time / 1000 + 1 if given["seconds"] is None else given["seconds"],
                "cvars": GAME_CVARS | rate | self.cvars}

    def run(self, recording: bool, repeat: int = 1) -> Outcome:
        settings = self.resolved()
        head = (f"game {int(recording)} {settings['seed']} {settings['frame_ms']} {settings['cmd_ms']} "
                f"{round(settings['seconds'] * 1000)}")
        # Spawning the world overwrites some cvars (g_gravity), so the script's own are set again after it.
        steps = [f"0 0 cvar {name} {value}" for name, value in self.cvars.items()]
        steps += [step for step in self.steps if recording or step.split(" ", 3)[2] != "note"]
        bsp = self.level.with_entities(self.entities) if self.edits else self.level.data
        cvars = QUIET_CVARS | {"g_debugDamage": int(recording)} | settings["cvars"]
        return run_engine(bsp, "".join(line + "\n" for line in [head, *steps]), cvars, repeat)


def load_script(level: Map, name: str | None) -> Script:
    return Script(level, read_text(name).splitlines(), name) if name else Script(level, [])
