"""`peer record`: plays a script in the stock game, and writes every frame."""

import hashlib
from argparse import Namespace

from .bsp import Map
from .engine import exit_if_game_stopped
from .files import compact, write_text
from .script import load_script


def record(args: Namespace) -> None:
    level = Map(args.map)
    script = load_script(level, args.inputs)
    script.override(args)
    outcome = script.run(recording=True)
    header = {"format": "peer-record-1", "map": level.name, "bsp_sha256": hashlib.sha256(level.data).hexdigest(),
              **script.resolved(), "entity_edits": script.edits}
    write_text(args.out, compact(header) + "\n" + outcome.output)
    exit_if_game_stopped(outcome)
