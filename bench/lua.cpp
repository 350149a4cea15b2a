// What a think costs in Lua, against the same think in C++. Both run in whole frames of the same level, and must leave
// the same results.
#include <fmt/core.h>

#include <ctime>

#include "gentity/gentity.hpp"

namespace gentity {
namespace {

constexpr int thinkers = 1000;
constexpr int frames = 200;
constexpr int repeats = 5;
constexpr double target_ratio = 10;

struct Watch {
  static constexpr std::string_view part_name = "watch";

  float range = 2000;
  float speed = 4;
  Entity prey;
  int sightings = 0;

  void declare(Fields& fields) {
    fields.key("range", range, "How far it sees.");
    fields.key("speed", speed, "Units in a think.");
    fields.state("prey", prey);
    fields.state("sightings", sightings);
  }
};

void begin(Level& level, Entity self) {
  level.get<Watch>(self).prey = level.player(0);
  level.link(self);
  level.think(self, 50ms);
}

void watch(Level& level, Entity self) {
  auto& own = level.get<Watch>(self);
  level.think(self, 50ms);
  if (!level.alive(own.prey) || level.health(own.prey) <= 0) return;
  const Vec3 from = level.shared(self).origin;
  const Vec3 to = level.player_state(own.prey)->origin;
  if (length(to - from) > own.range || level.trace({.start = from, .end = to}).fraction < 1) return;
  level.shared(self).angles = angles_of(to - from);
  ++own.sightings;
}

void chase(Level& level, Entity self) {
  auto& own = level.get<Watch>(self);
  level.think(self, 50ms);
  if (!level.alive(own.prey)) return;
  const Vec3 from = level.shared(self).origin;
  const Vec3 next = from + normalized(level.player_state(own.prey)->origin - from) * own.speed;
  if (const Trace hit = level.trace({.start = from, .end = next}); hit.fraction < 1 || hit.start_solid) return;
  level.set_origin(self, next);
  level.link(self);
  ++own.sightings;
}

void count(Level& level, Entity self) {
  ++level.get<Watch>(self).sightings;
  level.think(self, 50ms);
}

struct Case {
  std::string_view what;
  Think think;
  std::string_view lua;
  bool has_target = true;
};

constexpr std::array cases{
    Case{"a sentry looks for its prey and turns", watch, R"(
      self:think(50)
      local prey = self.prey
      if not prey.alive or prey.health <= 0 then return end
      local from, to = self.origin, prey.origin
      if from:distance(to) > self.range or level.trace(from, to) then return end
      self.angles = (to - from):angles()
      self.sightings = self.sightings + 1)"},
    Case{"a drone steps toward its prey", chase, R"(
      self:think(50)
      local prey = self.prey
      if not prey.alive then return end
      local from = self.origin
      local next = from + (prey.origin - from):normalized() * self.speed
      if level.trace(from, next) then return end
      self.origin = next
      self.sightings = self.sightings + 1)"},
    Case{"a counter, which is nothing but the call", count, R"(
      self.sightings = self.sightings + 1
      self:think(50))",
         false},
};

LuaMod in_lua(const Case& scene) {
  return {"bench.lua", fmt::format(R"(
    mod.class("thinker", {{
      keys = {{ range = 2000, speed = 4 }},
      fields = {{ prey = false, sightings = 0 }},
      spawn = function(self) self.prey = level.player(0); self.linked = true; self:think(50) end,
      think = function(self) {} end,
    }})
    mod.console("tally", function()
      for _, each in ipairs(level.find("thinker")) do each.health = each.sightings end
    end))",
                                   scene.lua)};
}

struct Run {
  double ns = 0;
  double checksum = 0;  ///< Of where the thinkers are and look, and what they counted.
};

Run run(const Map& map, const Case& scene, bool lua) {
  const Mod in_cpp = [&](Registry& registry) {
    registry.add({.name = "thinker", .parts = {part<Watch>}, .spawn = begin, .think = scene.think});
  };
  Level level = open_level(map, lua ? LevelOptions{.lua_mods = {in_lua(scene)}} : LevelOptions{.mods = {in_cpp}});
  level.apply(input::Join{});
  level.run(1s);
  // Around the items and spawn points, which are in the open.
  std::vector<Vec3> places;
  for (const Entity entity : level.entities()) {
    const std::string_view name = level.classname(entity);
    if (name.starts_with("info_player") || name.starts_with("item_")) places.push_back(level.shared(entity).origin);
  }
  Random dice;
  std::vector<Entity> spawned(thinkers);
  for (Entity& each : spawned) {
    each = level.spawn("thinker", places[dice.pick(places.size())] + Vec3{8 * dice.unit(), 8 * dice.unit(), 16});
  }

  const std::clock_t start = std::clock();
  for (int frame = 0; frame < frames; ++frame) level.frame();
  Run result{.ns = static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC / frames / thinkers};
  if (lua) level.apply(input::ConsoleCommand{"tally"});
  for (const Entity each : spawned) {
    const SharedState& shared = level.shared(each);
    result.checksum += dot(shared.origin + shared.angles, {1, 1, 1});
    result.checksum += lua ? level.health(each) : level.get<Watch>(each).sightings;
  }
  return result;
}

}  // namespace
}  // namespace gentity

int main() {
  using namespace gentity;
  const Map map = Map::load("oa_dm1");
  fmt::print("{} thinkers on oa_dm1 for {} frames; CPU time for each think, in the fastest of {} runs\n", thinkers,
             frames, repeats);
  int status = 0;
  for (const Case& scene : cases) {
    Run cpp = run(map, scene, false);
    Run lua = run(map, scene, true);
    for (int i = 1; i < repeats; ++i) {
      cpp.ns = std::min(cpp.ns, run(map, scene, false).ns);
      lua.ns = std::min(lua.ns, run(map, scene, true).ns);
    }
    fmt::print("{:<42} C++ {:6.1f} ns, Lua {:6.1f} ns, ratio {:4.1f}{}; checksum {:.1f}\n", scene.what, cpp.ns, lua.ns,
               lua.ns / cpp.ns, scene.has_target ? fmt::format(" (target: at most {})", target_ratio) : "",
               lua.checksum);
    if (cpp.checksum != lua.checksum) {
      fmt::print("  but the C++ think left the checksum {:.1f}\n", cpp.checksum);
      status = 1;
    }
  }
  return status;
}
