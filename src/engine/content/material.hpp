// What a shader means for collision, and the meanings that need no shader script.
#pragma once

#include <optional>
#include <string_view>

#include "gentity/game_kind.hpp"
#include "gentity/trace.hpp"

namespace gentity {

/// The contents and surface flags of a shader. The defaults are those of a plain texture.
struct Material {
  Contents contents = contents::solid;
  SurfaceFlags surface_flags = 0;

  friend constexpr bool operator==(const Material&, const Material&) = default;
};

/// Applies a `surfaceparm`, named in lower case. One that the game does not know changes nothing.
void apply_surfaceparm(Material& material, std::string_view name, GameKind game);

/// One of the game's `textures/common/` shaders, by its whole name in lower case.
std::optional<Material> common_material(std::string_view shader, GameKind game);

}  // namespace gentity
