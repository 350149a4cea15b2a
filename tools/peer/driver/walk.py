"""`peer walk`: makes the inputs of a client who moves at random."""

import math
from argparse import Namespace
from collections.abc import Iterator
from random import Random

from .bsp import LAVA, SLIME, WATER, Map
from .files import Record, write_records
from .places import clear_places, explore, probe
from .vectors import Move, Vector, raised

TICK_MS = 50
STYLE_SHARES = {"run": 8, "strafe": 4, "jump": 3, "hop": 3, "crouch": 2, "back": 1, "slow": 1, "still": 1}
STYLE_KEYS = {"crouch": {"up": -127}, "back": {"forward": -127}, "slow": {"forward": 64}, "still": {"forward": 0},
              "jump": {"up": 127}}
RUNNING = {"forward": 127, "right": 0, "up": 0}

# An origin, and the yaw that leads to something, if it matters.
Start = tuple[Vector, float | None]


def wander(rng: Random, client: int, begin: int, end: int, yaw: float, swimming: bool = False) -> Iterator[Record]:
    """Input lines for one client, changing style every few tenths of a second."""
    time = begin
    while time < end:
        cmd: Record = dict(RUNNING)
        style = rng.choices(list(STYLE_SHARES), list(STYLE_SHARES.values()))[0]
        if style in ("strafe", "hop"):
            cmd.update(forward=rng.choice((0, 127, 127)), right=rng.choice((-127, 127)))
        if style in STYLE_KEYS:
            cmd.update(STYLE_KEYS[style])
        cmd["pitch"] = round(rng.uniform(-70, 70) if swimming else rng.triangular(-40, 40), 1)
        turn = rng.choice((0, 0, rng.uniform(-12, 12)))
        if rng.random() < 0.3:
            yaw += rng.uniform(-180, 180)
        for tick in range(rng.randint(4, 16)):
            if style == "hop":
                cmd["up"] = 127 * (tick % 4 < 2)
            if turn or tick == 0:
                yaw += turn
                cmd["yaw"] = round(yaw % 360, 1)
            if cmd and time < end:
                yield {"t": time, "client": client, "cmd": cmd}
            cmd, time = {}, time + TICK_MS


def approaches(level: Map, floors: list[Vector], classname: str) -> list[Start]:
    """Places with a clear run at a trigger of this class."""
    moves: list[Move] = [(floor, (x, y, floor[2])) for x, y, z in level.centres(classname) for floor in floors
                         if 64 < math.hypot(x - floor[0], y - floor[1]) < 256 and abs(z - floor[2]) < 64]
    answers = probe(level, [(raised(start, 18), raised(end, 18)) for start, end in moves])
    return [(start, math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))
            for (start, end), answer in zip(moves, answers) if answer.fraction > 0.8]


def leg_starts(level: Map, rng: Random) -> dict[str, list[Start]]:
    """The ways to start a leg of a walk that this map has, by kind."""
    floors = [place for place, contents in clear_places(level, explore(level, rng).floors)
              if not contents & (LAVA | SLIME)]
    starts: dict[str, list[Start]] = {"floor": [(floor, None) for floor in floors],
                                      "pad": approaches(level, floors, "trigger_push"),
                                      "teleporter": approaches(level, floors, "trigger_teleport")}
    if boxes := level.brush_boxes(WATER):
        points: list[Vector] = [[rng.uniform(*extent) for extent in rng.choice(boxes)] for _ in range(400)]
        starts["water"] = [(place, None) for place, contents in clear_places(level, points) if contents & WATER]
    return {kind: places for kind, places in starts.items() if places}


def walk(args: Namespace) -> None:
    level, rng = Map(args.map), Random(args.seed)
    starts = leg_starts(level, rng)
    specials = [kind for kind in starts if kind != "floor"] or ["floor"]
    kinds = [kind for special in specials for kind in ("floor", special)]
    lines: list[Record] = [{"settings": {"seconds": args.seconds, "seed": args.seed}}]
    end = round(args.seconds * 1000)
    for leg, begin in enumerate(range(500, end, args.leg_ms)):
        kind = kinds[leg % len(kinds)]
        origin, aim = rng.choice(starts[kind])
        yaw = round((rng.uniform(0, 360) if aim is None else aim) % 360, 1)
        lines.append({"t": begin, "client": 0, "place": origin, "angles": [0, yaw, 0], "health": 100, "cmd": RUNNING})
        straight_ms = 200 if aim is None else 1000
        lines += wander(rng, 0, begin + straight_ms, min(end, begin + args.leg_ms), yaw, kind == "water")
    write_records(args.out, lines)
