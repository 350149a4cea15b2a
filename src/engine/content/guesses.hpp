// The parts of a source whose collision is a guess, so that a warning which rests on one can say so.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/content/geometry.hpp"

namespace gentity {

/// The solids and models whose collision was guessed. Both lists are empty for a compiled map.
struct CollisionGuesses {
  /// A brush or a patch.
  struct Solid {
    Bounds bounds;                       ///< In world space.
    Vec3 origin;                         ///< The origin of its entity, which its planes are relative to.
    std::optional<std::uint32_t> brush;  ///< In `Geometry::brushes`; a patch has none.
    std::string shader;                  ///< The shader that was not found. Empty for a brush of mixed contents.
    bool decides_contents = false;       ///< Otherwise only the surface of some side is a guess.
  };
  /// A `misc_model` that the compiler would make solid.
  struct SolidModel {
    Vec3 origin;
    std::string path;
  };

  std::vector<Solid> solids;  ///< Brushes are in ascending order.
  std::vector<SolidModel> models;
};

// Each gives a clause to end a warning with, or nothing if the warning rests on no guess.

/// For a warning that this box, in the world, is inside a brush.
std::string guess_about_solid(const CollisionGuesses& guesses, const Geometry& geometry, const Bounds& box);

/// For a warning about the kind of ground that lies within this box.
std::string guess_about_ground(const CollisionGuesses& guesses, const Bounds& box);

/// Finds such a clause in a warning's message; empty if it has none.
std::string_view guess_in(std::string_view message);

}  // namespace gentity
