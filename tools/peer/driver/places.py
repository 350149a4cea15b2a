"""Finds places where a player fits, by asking the engine."""

import math
from random import Random
from typing import NamedTuple

from .bsp import Map
from .engine import run_engine
from .files import Failure
from .queries import MASK_PLAYER, QUERY_COLUMNS, STANDING, Query, trace_job
from .vectors import Move, Vector, along, heading, raised

STEEPEST_FLOOR = 0.7  # The z of its normal.


class Answer(NamedTuple):
    fraction: float
    end: Vector
    normal: Vector
    startsolid: bool
    point_contents: int


class Places(NamedTuple):
    floors: list[Vector]
    anywhere: list[Vector]


def probe(level: Map, moves: list[Move]) -> list[Answer]:
    """Sweeps a standing player along each move."""
    job = trace_job([Query(start, end, STANDING, MASK_PLAYER).line("probe") for start, end in moves], passes=0)
    lines = run_engine(level.data, job).output.splitlines()
    rows = [[float(word) for word in line.split()[len(QUERY_COLUMNS):]] for line in lines]
    return [Answer(row[0], row[1:4], row[4:7], bool(row[8]), int(row[12])) for row in rows]


def spread(level: Map, rng: Random, floors: list[Vector]) -> list[Vector]:
    starts = [raised(rng.choice(floors), rng.choice((0, 18))) for _ in range(700)]
    moves = [(start, along(start, heading(rng.uniform(0, 360), rng.choice((0, 0, rng.uniform(-40, 0)))),
                           rng.uniform(32, 512))) for start in starts]
    # One in five stays where it stopped, often against a wall; the rest back off along the path.
    return [along(start, along(answer.end, start, -1), 1 if rng.random() < 0.2 else rng.uniform(0.3, 1))
            for start, answer in zip(starts, probe(level, moves)) if not answer.startsolid]


def explore(level: Map, rng: Random) -> Places:
    """Spreads out from spawn points and items."""
    places = Places([], [])

    def visit(points: list[Vector]) -> None:
        for point, answer in zip(points, probe(level, [(point, raised(point, -384)) for point in points])):
            if not answer.startsolid:
                places.anywhere.append(point)
                if answer.fraction < 1 and answer.normal[2] >= STEEPEST_FLOOR:
                    places.floors.append(answer.end)

    anchors = level.origins("info_player_", "team_CTF_", "item_", "weapon_", "ammo_", "holdable_")
    visit([raised(anchor, height) for anchor in anchors for height in (9, 25)])
    if not places.floors:
        raise Failure(f"{level.name} has no spawn point or item above a floor")
    for _ in range(3):
        visit(spread(level, rng, places.floors))
    return places


def settled(point: Vector) -> Vector:
    """Short to write, and still clear of the floor."""
    return [round(point[0], 3), round(point[1], 3), math.ceil(point[2])]


def clear_places(level: Map, points: list[Vector]) -> list[tuple[Vector, int]]:
    """Those where a player still fits once they are settled, each with its contents."""
    places = [settled(point) for point in points]
    answers = probe(level, [(place, place) for place in places])
    return [(place, answer.point_contents) for place, answer in zip(places, answers) if not answer.startsolid]
