"""Collision queries, as the user and the module write them."""

import re
from typing import NamedTuple

from .bsp import BODY, CORPSE, PLAYERCLIP, SOLID
from .files import Failure, read_text
from .vectors import Vector

Box = tuple[Vector, Vector]

MASK_SHOT, MASK_PLAYER = SOLID | BODY | CORPSE, SOLID | PLAYERCLIP | BODY
POINT: Box = ((0, 0, 0), (0, 0, 0))
STANDING: Box = ((-15, -15, -24), (15, 15, 32))
CROUCHING: Box = ((-15, -15, -24), (15, 15, 16))

QUERY_COLUMNS = "kind start_x start_y start_z end_x end_y end_z mins_x mins_y mins_z maxs_x maxs_y maxs_z mask".split()
ANSWER_COLUMNS = ("fraction endpos_x endpos_y endpos_z normal_x normal_y normal_z plane_dist startsolid allsolid "
                  "contents surface_flags point_contents in_pvs in_pvs_no_portals").split()


class Query(NamedTuple):
    start: Vector
    end: Vector
    box: Box
    mask: int

    def line(self, kind: str) -> str:
        return ("%s" + " %.9g" * 12 + " %d") % (kind, *self.start, *self.end, *self.box[0], *self.box[1], self.mask)


def trace_job(lines: list[str], passes: int, brief: bool = False) -> str:
    return f"traces {passes} {int(brief)}\n" + "".join(line + "\n" for line in lines)


def checked_line(words: list[str]) -> str:
    mask = int(words[13], 0)
    is_label = re.fullmatch(r"[\w.-]+", words[0], re.ASCII)
    if not is_label or not -2**31 <= mask < 2**32 or not all(abs(float(word)) < 1e30 for word in words[1:13]):
        raise ValueError
    signed_mask = (mask + 2**31) % 2**32 - 2**31
    return " ".join([*words[:13], str(signed_mask)])


def read_queries(name: str) -> list[str]:
    lines = []
    for number, line in enumerate(read_text(name).splitlines(), 1):
        words = line.split()
        if not words or words[0].startswith("#") or words[:2] == QUERY_COLUMNS[:2]:
            continue
        try:
            lines.append(checked_line(words))
        except (ValueError, IndexError):
            raise Failure(f"{name}:{number}: expected a kind, 12 finite numbers and a mask") from None
    return lines
