#include "large_maps.hpp"

#include <fmt/core.h>

#include <cmath>

#include "gentity/map_builder.hpp"

namespace gentity::large_maps {
namespace {

constexpr float spacing = 64;
constexpr Bounds small_brush{{-8, -8, 1}, {8, 8, 17}};

KeyValue origin_key(Vec3 point) { return {"origin", fmt::format("{} {} {}", point.x, point.y, point.z)}; }

/// A floor with a spawn point, on which `add(map, spot)` puts an entity for each of `count` spots.
MapBuilder grid(int count, GameKind game, const auto& add) {
  const auto width = static_cast<int>(std::ceil(std::sqrt(count)));
  const float edge = static_cast<float>(width) * spacing / 2 + 512;
  MapBuilder map;
  map.box({{-edge, -edge, -16}, {edge, edge, 0}});
  if (game == GameKind::et) {
    map.entity("team_CTF_redspawn", {origin_key({32, 32, 40}), {"spawnflags", "2"}});
    map.entity("team_CTF_bluespawn", {origin_key({96, 32, 40}), {"spawnflags", "2"}});
    map.entity("script_multiplayer", {origin_key({0, 0, 64}), {"scriptname", "game_manager"}});
  } else {
    map.entity("info_player_deathmatch", {origin_key({32, 32, 40})});
  }
  for (int i = 0; i < count; ++i) {
    const int column = i % width - width / 2;
    const int row = i / width - width / 2;
    add(map, Vec3{static_cast<float>(column), static_cast<float>(row), 0} * spacing);
  }
  return map;
}

std::vector<std::string> lua_class(const test::ScratchFolder& folder, int count, std::string_view declaration) {
  const MapBuilder map = grid(count, GameKind::arena, [](MapBuilder& to, Vec3 spot) {
    to.entity("thinker", {origin_key(spot + Vec3{0, 0, 100})});
  });
  return {folder.write("large.map", map.text()), "--mod",
          folder.write("thinker.lua", fmt::format("mod.class('thinker', {{ {} }})", declaration))};
}

}  // namespace

std::vector<std::string> bobbing_movers(const test::ScratchFolder& folder, int count) {
  const MapBuilder map = grid(count, GameKind::arena, [](MapBuilder& to, Vec3 spot) {
    to.entity("func_bobbing", {{"height", "4"}}, small_brush + spot);
  });
  return {folder.write("large.map", map.text())};
}

std::vector<std::string> script_movers(const test::ScratchFolder& folder, int count) {
  const MapBuilder map = grid(count, GameKind::et, [](MapBuilder& to, Vec3 spot) {
    to.entity("script_mover", {origin_key(spot + center(small_brush)), {"scriptname", "turner"}, {"spawnflags", "2"}},
              small_brush + spot);
  });
  folder.write("large.script", R"(
    game_manager
    {
      spawn
      {
        wm_set_round_timelimit 30
      }
    }
    turner
    {
      spawn
      {
        wait 200
        faceangles 0 170 0 60000
      }
    })");
  return {folder.write("large.map", map.text()), "--game", "et"};
}

std::vector<std::string> lua_counters(const test::ScratchFolder& folder, int count) {
  return lua_class(folder, count, R"(
    fields = { count = 0 },
    spawn = function(self) self:think(50) end,
    think = function(self)
      self.count = self.count + 1
      self:think(50)
    end)");
}

std::vector<std::string> lua_bodies(const test::ScratchFolder& folder, int count) {
  return lua_class(folder, count, R"(
    fields = { step = false },
    spawn = function(self)
      self.mins, self.maxs = vec(-8, -8, -8), vec(8, 8, 8)
      self.solid = "body"
      self.step = vec(math.random(-4, 4), math.random(-4, 4), 0)
      self:think(50)
    end,
    think = function(self)
      self.origin = self.origin + self.step
      self:think(50)
    end)");
}

}  // namespace gentity::large_maps
