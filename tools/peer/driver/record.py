"""`peer record` and `peer match`: they play a script in the stock game, and write every frame."""

import hashlib
from argparse import Namespace

from .bsp import Map
from .engine import exit_if_game_stopped
from .files import compact, write_text
from .script import Output, load_script


def record(args: Namespace) -> None:
    write_recording(args, Output.FRAMES, "peer-record-1")


def match(args: Namespace) -> None:
    write_recording(args, Output.MATCH, "peer-match-1", args.files, args.only_living)


def write_recording(args: Namespace, output: Output, format_name: str, files: str | None = None,
                    only_living: bool = False) -> None:
    level = Map(args.map)
    script = load_script(level, args.inputs, output)
    script.override(args)
    outcome = script.run(recording=True, files=files, only_living=only_living)
    header = {"format": format_name, "map": level.name, "bsp_sha256": hashlib.sha256(level.data).hexdigest(),
              **script.resolved(), "entity_edits": script.edits}
    write_text(args.out, compact(header) + "\n" + outcome.output)
    exit_if_game_stopped(outcome)
