"""Turns input lines into settings, entity edits and the timed steps that the module reads."""

import json
import re
from argparse import Namespace
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any

from .bsp import Map
from .engine import ENGINE_CVARS, Home, Outcome, run_engine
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
QUIET_CVARS: dict[str, object] = {"peer_maxclients": 64, "g_log": "", "g_admin": "", "g_adminLog": ""}

WEAPONS = {name: number for number, name in enumerate(
    "gauntlet machinegun shotgun grenade rocket lightning railgun plasma bfg hook nailgun prox chaingun".split(), 1)}
MISSILES = {"grenade": 0, "rocket": 1, "plasma": 2}

SERVER_KEYS = {"t", "set", "console"}
TIMED_KEYS = SERVER_KEYS | {"client", "place", "angles", "velocity", "give", "health", "armor", "god", "cmd", "fire",
                            "name", "user_info", "command", "leave"}
SETTING_RANGES = {"frame_ms": (1, 200), "cmd_ms": (1, 200), "seed": (0, 2**31 - 1)}
ANGLES = ("pitch", "yaw", "roll")
LATEST_MS = 86_400_000

# The name of a step, then its arguments.
Step = tuple[object, ...]


class Output(IntEnum):
    """As the module numbers them."""
    TIMINGS = 0
    FRAMES = 1
    MATCH = 2


def whole(value: object, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{value!r} is not a whole number from {low} to {high}")
    return int(value)


def vector(value: Vector) -> str:
    if len(value) != 3 or not all(abs(coordinate) < 1e9 for coordinate in value):
        raise ValueError(f"{value!r} is not three finite numbers")
    return " ".join(f"{coordinate:.9g}" for coordinate in value)


def printable(text: str) -> str:
    if not re.fullmatch(r"[ -~]*", text):
        raise ValueError(f"{text!r} is not printable ASCII")
    return text


def default_user_info(client: int, output: Output) -> Record:
    """The game wants a distinct 32-digit id from each client, and treats one on its own machine differently."""
    models = {key: "sarge" for key in ("model", "headmodel", "team_model", "team_headmodel")}
    remote = {"ip": f"127.0.0.{client + 1}", **models, "color1": 4, "color2": 5}
    return {**(remote if output == Output.MATCH else {"ip": "localhost", "model": "sarge"}), "handicap": 100,
            "cg_predictItems": 1, "name": f"p{client}", "cl_guid": f"{100 + client:032}"}


def check_cvar(name: str, value: object) -> None:
    if not re.fullmatch(r"\w+", name, re.ASCII) or '"' in printable(str(value)):
        raise ValueError(f"cvar {name!r}: a name has only letters, digits and _, and a value has no quotes")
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
    if "command" in line:
        yield "command", printable(line["command"])


class Script:
    def __init__(self, level: Map, lines: Iterable[str | Record], source: str = "inputs",
                 output: Output = Output.FRAMES) -> None:
        self.level = level
        self.output = output
        self.entities = list(level.entities)
        self.edits: list[Record] = []
        self.settings: Record = {"frame_ms": 50, "cmd_ms": None, "seed": 1, "seconds": None}
        self.cvars: dict[str, object] = {}
        self.steps: list[str] = []
        self.held: dict[int, Record] = {}  # The command of each client that has joined.
        self.user_info: dict[int, Record] = {}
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
        if self.output == Output.FRAMES and (line.keys() - {"t", "client", "cmd"} or client not in self.held):
            steps.append(("note", compact(line)))
        for name, value in line.get("set", {}).items():
            check_cvar(name, value)
            steps.append(("console", f'set {name} "{value}"'))
        if "console" in line:
            if self.output != Output.MATCH:
                raise ValueError('"console" needs `peer match`')
            steps.append(("console", printable(line["console"])))
        if line.keys() - SERVER_KEYS or not line.keys() & {"set", "console"}:
            steps += self.steps_of_client(client, line)
        self.steps += [" ".join(map(str, (self.time, client, *step))) for step in steps]

    def steps_of_client(self, client: int, line: Record) -> Iterator[Step]:
        joins = client not in self.held
        if joins:
            self.held[client] = dict(pitch=0, yaw=0, roll=0, buttons=0, weapon="machinegun", forward=0, right=0, up=0)
            self.user_info[client] = default_user_info(client, self.output)
            if "name" in line:
                self.user_info[client]["name"] = line["name"]
        if joins or "user_info" in line:
            self.user_info[client].update(line.get("user_info", {}))
            yield "info", printable("".join(f"\\{key}\\{value}" for key, value in self.user_info[client].items()))
        if joins:
            yield "join", int("place" in line and self.output != Output.MATCH)
        yield from client_steps(line, self.held[client])
        if line.get("leave"):
            del self.held[client]
            yield ("leave",)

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

    def run(self, recording: bool, repeat: int = 1, files: str | None = None, only_living: bool = False) -> Outcome:
        settings = self.resolved()
        output = self.output if recording else Output.TIMINGS
        head = (f"game {output.value} {int(only_living)} {settings['seed']} {settings['frame_ms']} "
                f"{settings['cmd_ms']} {round(settings['seconds'] * 1000)}")
        # Spawning the world overwrites some cvars (g_gravity), so the script's own are set again after it.
        steps = [f"0 0 cvar {name} {value}" for name, value in self.cvars.items()]
        steps += [step for step in self.steps if recording or step.split(" ", 3)[2] != "note"]
        bsp = self.level.with_entities(self.entities) if self.edits else self.level.data
        cvars = QUIET_CVARS | {"g_sprees": "", "g_debugDamage": int(output == Output.FRAMES)} | settings["cvars"]
        job = "".join(line + "\n" for line in [head, *steps])
        if output == Output.MATCH:
            return run_engine(bsp, job, cvars | {"g_log": "games.log"}, repeat, Home(self.level.name, files))
        return run_engine(bsp, job, cvars, repeat)


def load_script(level: Map, name: str | None, output: Output = Output.FRAMES) -> Script:
    return Script(level, read_text(name).splitlines() if name else [], name or "inputs", output)
