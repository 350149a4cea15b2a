#include "gentity/map_builder.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity {
namespace {

/// The editors' limit on a coordinate.
constexpr float world_extent = 65536;

std::string brush_text(const Bounds& box, std::string_view shader) {
  if (shader.empty() || shader.find_first_of("\"(){} \t\r\n") != std::string_view::npos) {
    throw InputError(fmt::format("{} is not the name of a shader", in_quotes(shader)));
  }
  std::string text = "{\n";
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_sound =
        -world_extent <= box.mins[axis] && box.mins[axis] < box.maxs[axis] && box.maxs[axis] <= world_extent;
    if (!is_sound) {
      throw InputError(fmt::format("a box needs mins below maxs, within {} of the origin, but its {} is from {} to {}",
                                   world_extent, "xyz"[axis], box.mins[axis], box.maxs[axis]));
    }
    Vec3 across;
    Vec3 along;
    across[(axis + 1) % 3] = along[(axis + 2) % 3] = 1;
    const auto side = [&](Vec3 corner, Vec3 first, Vec3 second) {
      for (const Vec3 point : {corner, corner + first, corner + second}) {
        text += fmt::format("( {} {} {} ) ", point.x, point.y, point.z);
      }
      text += fmt::format("{} 0 0 0 1 1\n", shader);
    };
    side(box.mins, across, along);
    side(box.maxs, along, across);
  }
  return text + "}\n";
}

std::string key_line(std::string_view key, std::string_view value) {
  for (const std::string_view text : {key, value}) {
    if (text.find_first_of("\"\r\n") != std::string_view::npos) {
      throw InputError(fmt::format("a map's keys cannot hold a quote or a line break, as {} does", in_quotes(text)));
    }
  }
  return fmt::format("\"{}\" \"{}\"\n", key, value);
}

}  // namespace

MapBuilder& MapBuilder::box(const Bounds& bounds, std::string_view shader) {
  world_ += brush_text(bounds, shader);
  return *this;
}

MapBuilder& MapBuilder::entity(std::string_view classname, const std::vector<KeyValue>& keys,
                               const std::optional<Bounds>& bounds) {
  std::string text = "{\n" + key_line("classname", classname);
  for (const auto& [key, value] : keys) text += key_line(key, value);
  if (bounds) text += brush_text(*bounds, "common/caulk");
  entities_ += text + "}\n";
  return *this;
}

std::string MapBuilder::text() const {
  return fmt::format("{{\n{}{}}}\n{}", key_line("classname", "worldspawn"), world_, entities_);
}

Map MapBuilder::build(std::string_view name, GameKind game) const {
  return Map::from_source(text(), fmt::format("{}.map", name), game);
}

}  // namespace gentity
