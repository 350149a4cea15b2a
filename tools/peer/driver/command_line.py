"""Ask the real Quake 3 engine (ioq3ded) and the stock OpenArena game what they do, and how fast.

MAP is the name of an installed map (see `peer maps`) or the path of a .bsp file.
File names ending in .gz are read and written compressed; - is standard input or output.
Formats and settings are described in the README.md beside this program.
"""

import os
import struct
import subprocess
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable

from .brawl import brawl
from .files import Failure
from .frame import frame
from .listings import census, entities, maps
from .record import match, record
from .script import WEAPONS
from .traces import traces
from .walk import walk


def ranged(kind: Callable[[str], float], low: int, high: int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise ArgumentTypeError(f"must be from {low} to {high}")
        return kind(text)
    return number


SECONDS = ranged(float, 0, 86400)


def weapon_list(text: str) -> list[str]:
    if set(text.split(",")) - {*WEAPONS, "none"}:
        raise ArgumentTypeError("choose from none, " + ", ".join(WEAPONS))
    return text.split(",")


def map_option(command: ArgumentParser) -> None:
    command.add_argument("map", metavar="MAP")


def seed_option(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=ranged(int, 0, 2**31 - 1), default=1, help="default 1")


def out_option(command: ArgumentParser) -> None:
    command.add_argument("--out", default="-", metavar="F", help="default: standard output")


def game_options(command: ArgumentParser) -> None:
    option = command.add_argument
    option("--inputs", metavar="F", help="the script to play (JSONL)")
    option("--seconds", type=SECONDS, help="level time to run (default: the script's; 30 if generated)")
    option("--frame-ms", type=int, help="length of a server frame (default 50)")
    option("--cmd-ms", type=int, help="time between a client's commands (default: one per frame)")
    option("--cvar", action="append", default=[], metavar="NAME=VALUE", help="set a game cvar")


def traces_options(command: ArgumentParser) -> None:
    option = command.add_argument
    option("--out", metavar="F", help="write the queries and their answers (TSV)")
    option("--count", type=ranged(int, 1, 10**7), default=20000, help="queries to generate (default 20000)")
    option("--queries", metavar="F", help="answer these queries instead of generating some")
    option("--passes", type=ranged(int, 0, 1000), default=7,
           help="timed passes, fastest reported; 0 for none (default 7)")
    option("--brief", action="store_true", help="time only the traces, and only all kinds together")
    option("--json", action="store_true", help="print the timings as JSON")


def walk_options(command: ArgumentParser) -> None:
    option = command.add_argument
    option("--seconds", type=SECONDS, default=60, help="default 60")
    option("--leg-ms", type=ranged(int, 100, 10**8), default=4000, help="time between placements (default 4000)")


def brawl_options(command: ArgumentParser) -> None:
    option = command.add_argument
    option("--seconds", type=SECONDS, default=30, help="default 30")
    option("--clients", type=ranged(int, 2, 64), default=4, help="default 4")
    option("--steady", action="store_true", help="nobody leaves, changes team or presses use")
    option("--cvar", action="append", default=[], metavar="NAME=VALUE", help="set a game cvar")


def frame_options(command: ArgumentParser) -> None:
    option = command.add_argument
    option("--clients", type=ranged(int, 0, 64), default=0, help="default 0: an idle map")
    option("--weapons", type=weapon_list, default=["grenade", "rocket"], metavar="A,B",
           help="dealt to the clients in turn, or none (default grenade,rocket)")
    option("--missiles", type=ranged(int, 0, 100000), default=0, metavar="M",
           help="launch M extra grenades every 2.5 s")
    option("--warmup", type=SECONDS, default=5, help="seconds left out of the figures (default 5)")
    option("--repeat", type=ranged(int, 1, 100), default=5, help="identical runs to take minima over (default 5)")
    option("--save-inputs", metavar="F", help="also write the generated workload as a script")
    option("--json", action="store_true", help="print the figures as JSON")


def edits_option(command: ArgumentParser) -> None:
    command.add_argument("--inputs", metavar="F", help="apply this script's entity edits")


def match_options(command: ArgumentParser) -> None:
    command.add_argument("--files", metavar="DIR", help="a folder of files for the game to find, such as motd.cfg")
    command.add_argument("--only-living", action="store_true",
                         help="place, give, health, armor, god and fire pass over spectators and the dead")


def parser() -> ArgumentParser:
    top = ArgumentParser(prog="peer", description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def add(function: Callable[[Namespace], None], summary: str, *options: Callable[[ArgumentParser], None]) -> None:
        command = commands.add_parser(function.__name__, help=summary, description=summary)
        command.set_defaults(function=function)
        for add_options in options:
            add_options(command)

    add(traces, "answer and time collision queries against the static world", map_option, seed_option, traces_options)
    add(record, "run the game with scripted clients and write every frame (JSONL)",
        map_option, out_option, game_options)
    add(match, "the same with remote clients, restarts, server commands, configstrings and games.log",
        map_option, out_option, game_options, match_options)
    add(walk, "generate inputs for `record`: one client moving at random",
        map_option, seed_option, out_option, walk_options)
    add(brawl, "generate inputs for `match`: clients who fight, take objectives and type at random",
        map_option, seed_option, out_option, brawl_options)
    add(frame, "measure CPU time per server frame and map load time",
        map_option, seed_option, game_options, frame_options)
    add(entities, "print a map's entity text", map_option, out_option, edits_option)
    add(census, "count classnames in every installed map and mark those the game rejects", out_option)
    add(maps, "list the installed maps and the pack each comes from")
    return top


def main() -> None:
    arguments = parser().parse_args()
    try:
        arguments.function(arguments)
    except BrokenPipeError:
        os._exit(1)
    except (Failure, OSError, EOFError, UnicodeError, struct.error, subprocess.TimeoutExpired) as problem:
        sys.exit(f"peer: {problem}")
