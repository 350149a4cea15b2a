"""`peer brawl`: makes the inputs of a match in which several clients fight, take objectives and type at random."""

import math
from argparse import Namespace
from collections.abc import Callable, Iterator
from random import Random

from .bsp import Map
from .files import Failure, Record, write_records
from .vectors import Vector

OBJECTIVES = ("team_ctf_redflag", "team_ctf_blueflag", "team_ctf_neutralflag", "team_redobelisk", "team_blueobelisk",
              "team_neutralobelisk", "domination_point")
OTHER_PLACES = ("info_player_deathmatch", "item_", "weapon_", "holdable_")
GUNS = ("machinegun", "shotgun", "grenade", "rocket", "lightning", "railgun", "plasma", "nailgun", "prox", "gauntlet")
COMMANDS = ("kill", "kill", "score", "acc", "say hello", "say_team here", "tell 0 you", "teamtask 2")
CHANGES = ("team red", "team blue", "team free", "team free", "team spectator", "follownext", "followprev")
FIRST_MS = 500
SPARE_SLOTS = 64


def origins(level: Map, beginnings: tuple[str, ...]) -> list[Vector]:
    entities = (dict(entity) for entity in level.entities)
    return [[float(number) for number in keys["origin"].split()] for keys in entities
            if keys.get("classname", "").lower().startswith(beginnings) and "origin" in keys]


class Brawl:
    def __init__(self, level: Map, rng: Random, clients: int, is_steady: bool) -> None:
        self.rng = rng
        self.is_steady = is_steady
        self.present = list(range(clients))
        self.places = origins(level, OTHER_PLACES)
        self.objectives = origins(level, OBJECTIVES) or self.places
        if not self.places:
            raise Failure(f"{level.name} has no spawn points or items")
        self.returns: tuple[int, int] | None = None  # When, and who.

    def near(self, spot: Vector, reach: float) -> Vector:
        return [round(spot[0] + self.rng.uniform(-reach, reach)), round(spot[1] + self.rng.uniform(-reach, reach)),
                round(spot[2] + 12)]

    def visit(self, time: int) -> Iterator[Record]:
        spot = self.rng.choice(self.rng.choice((self.objectives, self.objectives, self.places)))
        yield {"t": time, "client": self.rng.choice(self.present), "place": self.near(spot, 20),
               "cmd": {"forward": 0, "right": 0}}

    def shoot(self, time: int) -> Iterator[Record]:
        """At someone who is put in front of the shooter."""
        shooter, victim = self.rng.sample(self.present, 2)
        x, y, z = self.near(self.rng.choice(self.rng.choice((self.objectives, self.places))), 60)
        yaw, gap, gun = self.rng.randrange(360), self.rng.uniform(45, 120), self.rng.choice(GUNS)
        stand = [round(x - gap * math.cos(math.radians(yaw))), round(y - gap * math.sin(math.radians(yaw))), z]
        yield {"t": time, "client": victim, "place": [x, y, z], "health": self.rng.randint(1, 100),
               "cmd": {"forward": 0, "right": 0}}
        yield {"t": time, "client": shooter, "place": stand, "angles": [0, yaw, 0], "give": {gun: 20},
               "cmd": {"forward": 0, "right": 0, "buttons": 1, "weapon": gun}}
        yield {"t": time + 50, "client": shooter,
               "fire": {"missile": "rocket", "from": [x, y, z + 60], "dir": [0, 0, -1]}}

    def wander(self, time: int) -> Iterator[Record]:
        rng = self.rng
        yield {"t": time, "client": rng.choice(self.present),
               "cmd": {"forward": rng.choice((0, 127)), "right": rng.choice((-127, 0, 127)), "yaw": rng.randrange(360),
                       "up": rng.choice((0, 0, 127)),
                       "buttons": rng.choice((0, 0, 0, 1, 1 if self.is_steady else 4))}}

    def type(self, time: int) -> Iterator[Record]:
        commands = COMMANDS if self.is_steady else COMMANDS + CHANGES
        yield {"t": time, "client": self.rng.choice(self.present), "command": self.rng.choice(commands)}

    def leave(self, time: int) -> Iterator[Record]:
        """One at a time, so that the number is the lowest free one when the client comes back."""
        if self.returns is None and len(self.present) > 2:
            client = self.present.pop(self.rng.randrange(len(self.present)))
            self.returns = time + self.rng.randint(1000, 4000), client
            yield {"t": time, "client": client, "leave": True}

    def lines(self, end: int) -> Iterator[Record]:
        deeds: dict[Callable[[int], Iterator[Record]], int] = {
            self.visit: 12, self.shoot: 5, self.wander: 10, self.type: 3, self.leave: 0 if self.is_steady else 1}
        yield from ({"t": FIRST_MS, "client": client} for client in self.present)
        # These explode outside the map after 2.5 s. They leave free slots, which the stock game needs for skulls.
        grenade = {"missile": "grenade", "from": [0, 0, 60000], "dir": [0, 0, 1]}
        yield from [{"t": FIRST_MS, "client": 0, "fire": grenade}] * SPARE_SLOTS
        time = 2 * FIRST_MS
        while time < end:
            if self.returns and time >= self.returns[0]:
                self.present.append(self.returns[1])
                yield {"t": time, "client": self.returns[1]}
                self.returns = None
            yield from self.rng.choices(list(deeds), list(deeds.values()))[0](time)
            time += 50 * self.rng.randint(2, 8)


def brawl(args: Namespace) -> None:
    cvars = {"g_teamAutoJoin": "1", "g_forcerespawn": "1"}
    cvars |= {name: value for name, _, value in (c.partition("=") for c in args.cvar)}
    match = Brawl(Map(args.map), Random(args.seed), args.clients, args.steady)
    write_records(args.out, [{"settings": {"seconds": args.seconds, "seed": args.seed, "cvars": cvars}},
                             *match.lines(round(args.seconds * 1000))])
