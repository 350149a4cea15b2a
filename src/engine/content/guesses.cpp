#include "engine/content/guesses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "engine/core/text.hpp"

namespace gentity {
namespace {

constexpr std::string_view opening = "; this rests on a guess: ";

bool is_inside(const Geometry& geometry, std::uint32_t brush, const Bounds& box) {
  const IndexRange sides = geometry.brushes[brush].sides;
  return std::ranges::all_of(std::span(geometry.sides).subspan(sides.first, sides.count), [&](const BrushSide& side) {
    Vec3 deepest;
    for (int axis = 0; axis < 3; ++axis) deepest[axis] = side.plane.normal[axis] < 0 ? box.maxs[axis] : box.mins[axis];
    return dot(deepest, side.plane.normal) <= side.plane.dist;
  });
}

/// Whether a world brush that is solid beyond doubt holds the box too.
bool is_in_known_solid(const Geometry& geometry, const Bounds& box, const std::vector<std::uint32_t>& guessed) {
  const IndexRange world = geometry.models.front().brushes;
  for (std::uint32_t brush = world.first; brush < world.first + world.count; ++brush) {
    if ((geometry.brushes[brush].contents & contents::solid) != 0 && is_inside(geometry, brush, box) &&
        !std::ranges::binary_search(guessed, brush)) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string guess_about_solid(const CollisionGuesses& guesses, const Geometry& geometry, const Bounds& box) {
  std::vector<std::uint32_t> holding;
  std::string_view shader;
  for (const CollisionGuesses::Solid& solid : guesses.solids) {
    if (!solid.brush || !solid.decides_contents || !is_inside(geometry, *solid.brush, box + -solid.origin)) continue;
    holding.push_back(*solid.brush);
    if (shader.empty()) shader = solid.shader;
  }
  if (holding.empty() || is_in_known_solid(geometry, box, holding)) return {};
  if (shader.empty()) {
    return fmt::format("{}the brush has solid and nonsolid shaders, and compilers differ on which counts", opening);
  }
  return fmt::format("{}the brush counts as solid only because its shader {} was not found (see --data)", opening,
                     in_quotes(shader));
}

std::string guess_about_ground(const CollisionGuesses& guesses, const Bounds& box) {
  for (const CollisionGuesses::Solid& solid : guesses.solids) {
    if (solid.shader.empty() || !overlap(solid.bounds, box)) continue;
    return fmt::format("{}the ground's shader {} was not found (see --data)", opening, in_quotes(solid.shader));
  }
  // Models are not read, so their size is unknown. Few reach further than this from their origin.
  constexpr float model_reach = 512;
  for (const CollisionGuesses::SolidModel& model : guesses.models) {
    if (!overlap(grown({model.origin, model.origin}, model_reach), box)) continue;
    return fmt::format("{}the model {} nearby is solid only in the compiled map", opening, in_quotes(model.path));
  }
  return {};
}

std::string_view guess_in(std::string_view message) {
  return message.substr(std::min(message.rfind(opening), message.size()));
}

}  // namespace gentity
