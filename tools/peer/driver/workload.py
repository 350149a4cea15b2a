"""A busy match: invulnerable clients who wander and hold the trigger, and a steady stream of extra grenades."""

import math
from argparse import Namespace
from collections.abc import Iterator
from random import Random

from .bsp import Map
from .files import Failure, Record
from .places import clear_places, explore, settled
from .vectors import Vector, heading
from .walk import wander

JOIN_MS = 500
FIRST_GRENADE_MS = 1000
FUSE_MS = 2500
ELBOW_ROOM = 72


def spread_out(level: Map, rng: Random, floors: list[Vector], count: int) -> list[Vector]:
    places = [place for place, _ in clear_places(level, floors)]
    rng.shuffle(places)
    taken: list[Vector] = []
    for place in places:
        if all(math.dist(place, other) > ELBOW_ROOM for other in taken):
            taken.append(place)
        if len(taken) == count:
            return taken
    raise Failure(f"{level.name} has room for only {len(taken)} clients")


def fighter(rng: Random, client: int, place: Vector, weapon: str, end: int) -> Iterator[Record]:
    yield {"t": JOIN_MS, "client": client, "place": place, "god": True}
    if weapon != "none":  # Staggered, so that they do not all fire in the same frame.
        yield {"t": JOIN_MS + 50 + client % 16 * 50, "client": client, "cmd": {"weapon": weapon, "buttons": 1}}
    for time in range(JOIN_MS, end, 1000):
        yield {"t": time, "client": client, "god": True, "give": {} if weapon == "none" else {weapon: 200}}
    yield from wander(rng, client, JOIN_MS, end, rng.uniform(0, 360))


def grenades(rng: Random, places: list[Vector], per_fuse: int, clients: int, end: int) -> Iterator[Record]:
    for number in range(max(0, end - FIRST_GRENADE_MS) * per_fuse // FUSE_MS):
        shot = {"missile": "grenade", "from": settled(rng.choice(places)),
                "dir": [round(x, 3) for x in heading(rng.uniform(0, 360), rng.uniform(-60, 0))]}
        yield {"t": FIRST_GRENADE_MS + number * FUSE_MS // per_fuse, "client": number % clients, "fire": shot}


def workload(level: Map, args: Namespace) -> list[Record]:
    if args.missiles and not args.clients:
        raise Failure("--missiles needs at least one client to own them")
    rng, end = Random(args.seed), round(args.seconds * 1000)
    lines: list[Record] = []
    if args.clients:
        floors, anywhere = explore(level, rng)
        for client, place in enumerate(spread_out(level, rng, floors, args.clients)):
            lines += fighter(rng, client, place, args.weapons[client % len(args.weapons)], end)
        lines += grenades(rng, anywhere, args.missiles, args.clients, end)
    lines.sort(key=lambda line: int(line["t"]))
    return [{"settings": {"seconds": args.seconds, "seed": args.seed}}, *lines]
