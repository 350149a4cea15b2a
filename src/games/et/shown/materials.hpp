// What things are made of, and which icon they have under the crosshair, as clients number both.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

enum class Material : std::uint8_t { wood, glass, metal, flesh, brick, stone, fabric };

/// The values of a `type` key, in the order of `Material`.
inline constexpr Choices material_names{"wood glass metal gibs brick rock fabric", "it breaks as wood does"};

/// Wood for a name that is none.
Material material_named(std::string_view name);

/// Shows this many pieces flying up from a point.
void throw_shards(Level& level, Vec3 origin, Material material, int count);

/// Shows a jet where a bullet has hit, if that is a `func_leaky`.
void show_leak(Level& level, const Trace& impact);

/// The number of a `cursorhint`, in any letter case; 0 for a name that clients do not know.
int cursor_hint_number(std::string_view name);

}  // namespace gentity::et
