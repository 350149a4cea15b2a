"""`peer maps`, `peer entities` and `peer census`: what the installed maps hold."""

import json
import re
from argparse import Namespace
from collections import Counter

from .bsp import Map, entity_text
from .engine import exit_if_game_stopped, run_engine
from .files import write_text
from .packages import installed_maps
from .script import GAME_CVARS, QUIET_CVARS, load_script

GAME_TYPE_FILTERS = {"notfree", "notteam", "notsingle", "notq3a", "notta", "gametype", "!gametype"}
RECORD_FIRST_FRAME = "game 1 1 50 50 0\n"


def maps(_: Namespace) -> None:
    for name, (pack, _member) in installed_maps().items():
        print(f"{name}\t{pack.name}")


def entities(args: Namespace) -> None:
    write_text(args.out, entity_text(load_script(Map(args.map), args.inputs).entities))


def rejected_classes(level: Map) -> set[str]:
    # Without the filters, every classname reaches the game's lookup.
    unfiltered = [[(key, value) for key, value in entity if key.lower() not in GAME_TYPE_FILTERS]
                  for entity in level.entities]
    outcome = run_engine(level.with_entities(unfiltered), RECORD_FIRST_FRAME, QUIET_CVARS | GAME_CVARS)
    exit_if_game_stopped(outcome)
    complaints = (re.fullmatch(r"(.*) doesn't have a spawn function", line)
                  for line in json.loads(outcome.output)["log"])
    return {complaint[1] for complaint in complaints if complaint}


def census(args: Namespace) -> None:
    rows: list[tuple[object, ...]] = [("map", "pack", "entities", "classname", "count", "rejected")]
    for name, (pack, _) in installed_maps().items():
        level = Map(name)
        rejected = rejected_classes(level)
        counts = Counter({key.lower(): value for key, value in entity}.get("classname", "")
                         for entity in level.entities)
        rows += [(name, pack.name, len(level.entities), classname or "(none)", count,
                  int(classname in rejected or not classname)) for classname, count in sorted(counts.items())]
    write_text(args.out, "".join("\t".join(map(str, row)) + "\n" for row in rows))
