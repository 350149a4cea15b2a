// How much of anything the readers accept. Each limit is far above any real map, yet low enough for a reader to come to
// it within 2 GiB. docs/formats.md lists them.
#pragma once

#include <cstddef>

#include "platform/file.hpp"

namespace gentity::limits {

inline constexpr std::size_t shader_bytes = std::size_t{64} << 20;  ///< All shader scripts together.
inline constexpr std::size_t script_bytes = std::size_t{16} << 20;  ///< A map script, or a tag file.
/// What the check of an archive reads of shader scripts, sound scripts, models and skins, and the names in them.
inline constexpr std::size_t asset_bytes = 4 * shader_bytes;
inline constexpr std::size_t asset_names = 200'000;
inline constexpr std::size_t entities = 2'000'000;
inline constexpr std::size_t pairs = 4'000'000;    ///< Keys with their values, over all entities.
inline constexpr std::size_t brushes = 2'000'000;  ///< Brushes and patches together, in a source.
inline constexpr std::size_t drawn_sides = 256;    ///< Of one brush in a source.
inline constexpr std::size_t brush_sides = 4096;   ///< Of one brush, bevels included.
inline constexpr int patch_points = 1024;          ///< Control points of one patch; the engines' own limit.
inline constexpr int tree_depth = 1024;
inline constexpr int areas = 1024;
inline constexpr int coordinate = 1 << 20;  ///< Either way from the origin. The editors stop at 65,536.

/// A patch has an odd number of columns and of rows, and at least three of each.
constexpr bool is_patch_size(int width, int height) {
  return width >= 3 && height >= 3 && width % 2 == 1 && height % 2 == 1 && width <= patch_points / height;
}

}  // namespace gentity::limits
