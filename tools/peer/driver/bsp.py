"""The little that the driver needs to read from a compiled map, or to change in one."""

import re
import struct
import zipfile
from pathlib import Path
from typing import Any

from .files import Failure
from .packages import installed_maps
from .vectors import Vector

SOLID, LAVA, SLIME, WATER, PLAYERCLIP, BODY, CORPSE = 1, 8, 16, 32, 0x10000, 0x2000000, 0x4000000

ENTITIES, SHADERS, PLANES, NODES, LEAVES, MODELS, BRUSHES, SIDES = 0, 1, 2, 3, 4, 7, 8, 9
LUMP_COUNT = 17
SIGNATURE = b"IBSP\x2e\0\0\0"

# Keys and values, in file order.
Entity = list[tuple[str, Any]]
# The lowest and highest coordinate on each axis.
Extents = list[tuple[float, float]]


def entity_text(entities: list[Entity]) -> str:
    return "".join("{\n" + "".join(f'"{key}" "{value}"\n' for key, value in entity) + "}\n" for entity in entities)


class Map:
    def __init__(self, name: str) -> None:
        if name.lower().endswith(".bsp"):
            self.name, self.data = Path(name).stem, Path(name).read_bytes()
        elif name.lower() in installed_maps():
            pack, member = installed_maps()[name.lower()]
            with zipfile.ZipFile(pack) as archive:
                self.name, self.data = name.lower(), archive.read(member)
        else:
            raise Failure(f"no map called {name}: see `peer maps`")
        if len(self.data) < len(SIGNATURE) + 8 * LUMP_COUNT or not self.data.startswith(SIGNATURE):
            raise Failure(f"{name} is not a version 46 BSP file")
        if any(min(self.span(lump)) < 0 or sum(self.span(lump)) > len(self.data) for lump in range(LUMP_COUNT)):
            raise Failure(f"{name} is truncated or damaged")
        self.entities: list[Entity] = []
        source = self.lump(ENTITIES).split(b"\0")[0].decode("latin-1")
        for block in re.findall(r'\{((?:"[^"]*"|[^"}])*)\}', source):
            words = re.findall(r'"([^"]*)"', block)
            self.entities.append(list(zip(words[::2], words[1::2])))

    def span(self, lump: int) -> tuple[int, int]:
        offset, size = struct.unpack_from("<ii", self.data, len(SIGNATURE) + 8 * lump)
        return offset, size

    def lump(self, lump: int) -> bytes:
        offset, size = self.span(lump)
        return self.data[offset:offset + size]

    def table(self, lump: int, layout: str) -> list[tuple[Any, ...]]:
        return list(struct.iter_unpack(layout, self.lump(lump)))

    def find(self, *prefixes: str) -> list[dict[str, str]]:
        """The entities whose classname starts with one of these."""
        entities = [dict(entity) for entity in self.entities]
        return [entity for entity in entities if entity.get("classname", "").startswith(prefixes)]

    def origins(self, *prefixes: str) -> list[Vector]:
        points = [tuple(map(float, entity.get("origin", "").split())) for entity in self.find(*prefixes)]
        return [point for point in points if len(point) == 3]

    def centres(self, *prefixes: str) -> list[Vector]:
        """Of brush entities."""
        models = self.table(MODELS, "<6f4i")
        names = [entity.get("model", "") for entity in self.find(*prefixes)]
        boxes = [models[int(name[1:])] for name in names if name.startswith("*")]
        return [tuple((box[axis] + box[axis + 3]) / 2 for axis in range(3)) for box in boxes]

    def brush_boxes(self, contents: int) -> list[Extents]:
        """Of the brushes with these contents. A brush's first six sides are its bounding planes."""
        shaders, planes, sides = self.table(SHADERS, "<64sii"), self.table(PLANES, "<4f"), self.table(SIDES, "<ii")
        distances = [planes[plane][3] for plane, _ in sides]
        return [[(-distances[first + 2 * axis], distances[first + 2 * axis + 1]) for axis in range(3)]
                for first, count, shader in self.table(BRUSHES, "<iii")
                if count >= 6 and shaders[shader][2] & contents]

    def with_entities(self, entities: list[Entity]) -> bytes:
        source = entity_text(entities).encode("latin-1") + b"\0"
        data = bytearray(self.data) + bytes(-len(self.data) % 4)
        struct.pack_into("<ii", data, len(SIGNATURE) + 8 * ENTITIES, len(data), len(source))
        return bytes(data + source)

    def hollow(self) -> bytes:
        """The same map with its tree cut down to one node over an empty leaf: a trace has nothing to test."""
        data = bytearray(self.data)
        struct.pack_into("<ii", data, self.span(NODES)[0] + 4, -1, -1)
        struct.pack_into("<4i", data, self.span(LEAVES)[0] + 32, 0, 0, 0, 0)
        return bytes(data)
