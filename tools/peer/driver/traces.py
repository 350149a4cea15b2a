"""`peer traces`: makes a game's mix of collision queries, and has the engine answer and time them."""

import sys
from argparse import Namespace
from random import Random

from .bsp import SOLID, Map
from .engine import run_engine
from .files import Record, compact, write_text
from .places import explore
from .queries import (ANSWER_COLUMNS, CROUCHING, MASK_PLAYER, MASK_SHOT, POINT, QUERY_COLUMNS, STANDING, Query,
                      read_queries, trace_job)
from .vectors import Vector, along, heading, raised

EYE_HEIGHT = 26


class Mix:
    """A method for each kind of query. The order of the draws decides the queries that a seed gives."""

    def __init__(self, level: Map, seed: int) -> None:
        self.rng = Random(seed)
        self.floors, self.anywhere = explore(level, self.rng)
        self.solids = level.brush_boxes(SOLID)

    def lines(self, count: int) -> list[str]:
        kinds, shares = zip((self.hitscan, 15), (self.sight, 10), (self.move, 25), (self.ground, 20),
                            (self.missile, 15), (self.longbox, 5), (self.position, 5), (self.solid, 5))
        return [kind().line(kind.__name__) for kind in self.rng.choices(kinds, shares, k=count)]

    def aim(self, spread: float) -> Vector:
        return heading(self.rng.uniform(0, 360), self.rng.triangular(-spread, spread))

    def somewhere(self) -> Vector:
        return self.rng.choice(self.floors if self.rng.random() < 0.7 else self.anywhere)

    def hitscan(self) -> Query:
        eye = raised(self.somewhere(), EYE_HEIGHT)
        return Query(eye, along(eye, self.aim(60), 8192), POINT, MASK_SHOT)

    def sight(self) -> Query:
        return Query(raised(self.somewhere(), EYE_HEIGHT), raised(self.somewhere(), EYE_HEIGHT), POINT, MASK_SHOT)

    def move(self) -> Query:
        start, direction = self.somewhere(), self.aim(80 if self.rng.random() < 0.4 else 0)
        end = along(start, direction, self.rng.uniform(100, 700) * self.rng.choice((0.008, 0.016, 0.05)))
        return Query(start, end, STANDING if self.rng.random() < 0.9 else CROUCHING, MASK_PLAYER)

    def ground(self) -> Query:
        start = self.somewhere()
        return Query(start, raised(start, self.rng.choice((-0.25, -0.25, -0.25, -18, 18))), STANDING, MASK_PLAYER)

    def missile(self) -> Query:
        start = raised(self.somewhere(), self.rng.uniform(-20, 30))
        return Query(start, along(start, self.aim(90), self.rng.choice((35, 45, 100))), POINT, MASK_SHOT)

    def longbox(self) -> Query:
        start = self.somewhere()
        return Query(start, along(start, self.aim(45), self.rng.uniform(64, 1024)), STANDING, MASK_PLAYER)

    def position(self) -> Query:
        start = [coordinate + self.rng.uniform(-8, 8) for coordinate in self.somewhere()]
        return Query(start, start, STANDING, MASK_PLAYER)

    def solid(self) -> Query:
        start: Vector
        if self.solids and self.rng.random() < 0.5:
            start = [self.rng.uniform(*extent) for extent in self.rng.choice(self.solids)]
        else:
            start = raised(self.rng.choice(self.floors), -self.rng.uniform(1, 40))
        end = along(start, self.aim(90), self.rng.uniform(1, 128))
        box, mask = self.rng.choice(((POINT, MASK_SHOT), (STANDING, MASK_PLAYER)))
        return Query(start, end, box, mask)


def figures_of(timing: Record, overhead_ns: float) -> dict[str, float]:
    figures = {"count": timing["count"], "total_ns": timing["trace_ns"], "overhead_ns": overhead_ns,
               "collision_ns": timing["trace_ns"] - overhead_ns}
    return figures | {name: timing[name] for name in ("syscall_ns", "contents_ns", "pvs_ns") if name in timing}


def report(level: Map, rows: dict[str, dict[str, float]], as_json: bool) -> str:
    if as_json:
        kinds = {kind: {name: round(value, 1) for name, value in row.items()} for kind, row in rows.items()}
        return compact({"map": level.name, "kinds": kinds})
    lines = [f"{level.name:<14}" + "".join(f"{name:>14}" for name in rows["(all)"])]
    lines += [f"{kind:<14}" + "".join(f"{value:14.0f}" for value in row.values()) for kind, row in rows.items()]
    return "\n".join(lines)


def traces(args: Namespace) -> None:
    level = Map(args.map)
    lines = read_queries(args.queries) if args.queries else Mix(level, args.seed).lines(args.count)
    job = trace_job(lines, args.passes, args.brief)
    outcome = run_engine(level.data, job)
    if args.out:
        write_text(args.out, "\t".join(QUERY_COLUMNS + ANSWER_COLUMNS) + "\n" + outcome.output)
    if not (args.passes and lines):
        return
    overheads = {timing["kind"]: timing["trace_ns"] for timing in run_engine(level.hollow(), job).measured("kind")}
    rows = {timing["kind"]: figures_of(timing, overheads[timing["kind"]]) for timing in outcome.measured("kind")}
    print(report(level, rows, args.json), file=sys.stderr if args.out == "-" else sys.stdout)
