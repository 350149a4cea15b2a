// A class of our own: a mine that arms itself, and goes off when a player steps on it or a blast reaches it.
#include <gentity/gentity.hpp>

#include <iostream>

using namespace gentity;

void place(Level& level, Entity self) { level.think(self, 4s); }

void arm(Level& level, Entity self) {
  level.shared(self).box = {{-16, -16, 0}, {16, 16, 8}};
  level.shared(self).contents = contents::trigger;
  level.set(self, Trait::damageable);
  level.link(self);
}

void step_on(Level& level, Entity self, Entity player) { level.damage(self, {.amount = 1, .attacker = player}); }

void go_off(Level& level, Entity self, const Hit& /*hit*/) {
  const Vec3 origin = level.shared(self).origin;
  level.free(self);
  level.damage(Blast{.center = origin, .damage = 80, .radius = 120});
}

void mines(Registry& registry) {
  registry.add({.name = "mine", .spawn = place, .think = arm, .touch = step_on, .die = go_off});
}

int main() {
  Level level = open_level(demo_map(), {.mods = {mines}});
  level.apply(input::Join{.client = 0});
  const Entity player = level.player(0);
  const Entity mine = level.spawn("mine", level.shared(player).origin);
  while (level.alive(mine)) {
    level.apply(input::Move{.client = 0, .command = {.time = level.next_frame_time()}});
    level.frame();
  }
  std::cout << "The mine went off by " << level.now().count() << " ms, leaving " << level.health(player)
            << " health.\n";
}
