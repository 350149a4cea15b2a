#include "support/map_text.hpp"

#include <fmt/core.h>

namespace gentity::test {
namespace {

std::string brush(const Bounds& box, const std::string& shader) {
  std::string text = "{\n";
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 across;
    Vec3 along;
    across[(axis + 1) % 3] = along[(axis + 2) % 3] = 1;
    const auto side = [&](Vec3 corner, Vec3 first, Vec3 second) {
      for (const Vec3 point : {corner, corner + first, corner + second}) {
        text += fmt::format("( {} {} {} ) ", point.x, point.y, point.z);
      }
      text += shader + " 0 0 0 1 1\n";
    };
    side(box.mins, across, along);
    side(box.maxs, along, across);
  }
  return text + "}\n";
}

}  // namespace

MapText::MapText() : world_("{\n\"classname\" \"worldspawn\"\n") {
  block({{-4096, -4096, -64}, {4096, 4096, 0}});
  add("info_player_deathmatch", {{"origin", "-2000 -2000 24"}});
}

MapText& MapText::block(const Bounds& box, const std::string& shader) {
  world_ += brush(box, shader);
  return *this;
}

MapText& MapText::add(const std::string& classname, const std::vector<KeyValue>& keys, std::optional<Bounds> box) {
  entities_ += fmt::format("{{\n\"classname\" \"{}\"\n", classname);
  for (const auto& [key, value] : keys) entities_ += fmt::format("\"{}\" \"{}\"\n", key, value);
  entities_ += (box ? brush(*box, "common/caulk") : "") + "}\n";
  return *this;
}

}  // namespace gentity::test
