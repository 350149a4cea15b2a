// A C++ mod: players gain the health that they take from others, and the dead rise where they fell if they ask.
#include <gentity/gentity.hpp>

#include <iostream>

using namespace gentity;

namespace {

void drink(Level& level, Entity victim, const Hit& hit) {
  if (hit.attacker == victim || !is_player(level, hit.attacker) || !is_living(level, hit.attacker)) return;
  level.set_health(hit.attacker, std::min(level.health(hit.attacker) + hit.amount, 200));
}

void declare_vampires(Registry& registry) {
  extend(registry, "player", {.pain = [](Level& level, Entity self, const Hit& hit, Original original) {
           original();
           drink(level, self, hit);
         }});
  registry.on<hook::Death>([](Level& level, const hook::Death& death) {
    tell(level, death.player, "Type 'rise' at the console", MessagePlace::center);
  });
  add_command(registry, "rise", [](Level& level, Entity player, Words /*words*/) {
    if (player_team(level, player) != Team::spectator && revive_player(level, player, 10)) {
      set_player_speed(level, player, 200);
    }
  });
}

}  // namespace

int main() {
  Level level = open_level(demo_map(), {.mods = {declare_vampires}});
  level.apply(input::Join{.client = 0, .team = Team::red});
  level.apply(input::Join{.client = 1, .team = Team::blue});
  const Entity vampire = level.player(0);
  const Entity victim = level.player(1);
  set_spawn_protection(level, victim, 0ms);
  level.damage(victim, {.amount = 60, .attacker = vampire});
  wound_player(level, victim, vampire);
  level.apply(input::ClientCommand{1, "rise"});
  std::cout << "The vampire has " << level.health(vampire) << " health, and the victim " << level.health(victim)
            << '\n';
}
