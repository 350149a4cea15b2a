"""Points and directions. Z is up, and angles are degrees."""

import math
from collections.abc import Sequence

Vector = Sequence[float]
Move = tuple[Vector, Vector]


def along(point: Vector, direction: Vector, distance: float) -> Vector:
    return tuple(p + d * distance for p, d in zip(point, direction))


def heading(yaw: float, pitch: float = 0.0) -> Vector:
    yaw, pitch = math.radians(yaw), math.radians(pitch)
    return math.cos(yaw) * math.cos(pitch), math.sin(yaw) * math.cos(pitch), -math.sin(pitch)


def raised(point: Vector, height: float) -> Vector:
    return point[0], point[1], point[2] + height
