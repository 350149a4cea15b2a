// Triangles to draw a map by. They are made from what collides, so a source needs no compiling and no textures.
#pragma once

#include <vector>

#include "gentity/map.hpp"

namespace gentity::inspector {

enum class MeshLayer : std::uint8_t {
  solid,
  clip,  ///< It stops players or shots, but is not seen in the game.
  liquid,
};

std::string_view to_string(MeshLayer layer);

/// The triangles of one model in one layer: a run of `MapMesh::indices`. An entity's model is all `solid`.
struct MeshPiece {
  int model = 0;
  MeshLayer layer = MeshLayer::solid;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

struct MapMesh {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;  ///< Three to a triangle, anticlockwise seen from the front.
  std::vector<MeshPiece> pieces;
};

/// Leaves out the sky and the faces that look into a wall or out of the map, so that rooms can be seen into.
MapMesh make_map_mesh(const Map& map);

}  // namespace gentity::inspector
