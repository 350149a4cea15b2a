// A game of one's own, on a level with no game: creeps walk a road to the base, and towers shell them on the way.
#include <gentity/gentity.hpp>

#include <iostream>

using namespace gentity;

/// A part of the base.
struct Score {
  static constexpr std::string_view part_name = "score";
  int kills = 0;
  int leaks = 0;

  void declare(Fields& fields) {
    fields.state("kills", kills);
    fields.state("leaks", leaks);
  }
};

struct Wave {
  static constexpr std::string_view part_name = "wave";
  int count = 10;

  void declare(Fields& fields) { fields.key("count", count, "How many creeps are still to come."); }
};

Score& score(Level& level) { return level.get<Score>(level.named("base").at(0)); }

/// Each waypoint targets the next, and a creep targets the one that it is walking to.
void head_for_next(Level& level, Entity creep, Entity from) {
  level.set_target(creep, level.target(from));
  walk_toward(level, creep, level.shared(level.pick_target(creep)).origin, 120);
}

void release_creep(Level& level, Entity self) {
  const Entity creep = level.spawn("creep", level.shared(self).origin);
  level.shared(creep).box = {{-12, -12, 0}, {12, 12, 32}};
  level.shared(creep).contents = contents::body;
  level.set_health(creep, 100);
  level.set(creep, Trait::damageable);
  head_for_next(level, creep, self);
  if (--level.get<Wave>(self).count > 0) level.think(self, 1s);
}

void pass_waypoint(Level& level, Entity self) { head_for_next(level, self, level.pick_target(self)); }

void kill_creep(Level& level, Entity self, const Hit& /*hit*/) {
  ++score(level).kills;
  level.free(self);
}

void spawn_base(Level& level, Entity self) {
  level.shared(self).contents = contents::trigger;
  level.link(self);
}

void enter_base(Level& level, Entity /*self*/, Entity creep) {
  ++score(level).leaks;
  level.free(creep);
}

void fire_at_creep(Level& level, Entity self) {
  level.think(self, 800ms);
  const Vec3 muzzle = level.shared(self).origin;
  for (const Entity creep : level.entities_in(grown({muzzle, muzzle}, 250), contents::body)) {
    const Vec3 aim = center(level.shared(creep).link.bounds);
    if (level.trace({muzzle, aim}).fraction < 1) continue;
    return launch(level, level.spawn("shell", muzzle),
                  {.parent = self, .damage = 20, .splash_damage = 15, .splash_radius = 60},
                  {.type = TrajectoryType::linear,
                   .time = level.now(),
                   .base = muzzle,
                   .delta = normalized(aim - muzzle) * 1500});
  }
}

void start_thinking(Level& level, Entity self) { level.think(self, 1s); }

void tower_defence(Registry& registry) {
  registry.add({.name = "wave", .parts = {part<Wave>}, .spawn = start_thinking, .think = release_creep});
  registry.add({.name = "creep", .shape = Shape::runtime, .reached = pass_waypoint, .die = kill_creep});
  registry.add(
      {.name = "base", .shape = Shape::brush, .parts = {part<Score>}, .spawn = spawn_base, .touch = enter_base});
  registry.add({.name = "tower", .spawn = start_thinking, .think = fire_at_creep});
  registry.add({.name = "shell", .shape = Shape::runtime});
}

int main() {
  constexpr int creeps = 10;
  MapBuilder map;
  map.box({{-100, -100, -16}, {1100, 700, 0}});  // The ground.
  map.box({{300, -100, 0}, {500, 100, 16}});     // A step on the road.
  map.entity("wave", {{"origin", "0 0 1"}, {"target", "bend"}, {"count", std::to_string(creeps)}});
  map.entity("info_notnull", {{"origin", "1000 0 0"}, {"targetname", "bend"}, {"target", "end"}});
  map.entity("info_notnull", {{"origin", "1000 600 0"}, {"targetname", "end"}});
  map.entity("base", {{"targetname", "base"}}, Bounds{{950, 550, 0}, {1050, 650, 64}});
  for (const char* place : {"200 120 80", "600 120 80", "880 120 80"}) map.entity("tower", {{"origin", place}});

  Level level = open_bare_level(map.build(), {.mods = {tower_defence}});
  while (score(level).kills + score(level).leaks < creeps) level.frame();
  std::cout << "The towers stopped " << score(level).kills << " creeps, and " << score(level).leaks
            << " got through.\n";
}
