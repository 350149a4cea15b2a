// Entities that pass a firing on, or do something to their own targets.
#include "et/classes/carried.hpp"
#include "et/classes/classes.hpp"
#include "et/classes/door.hpp"
#include "et/damage.hpp"
#include "et/entity_state.hpp"
#include "et/player.hpp"
#include "game/classes/classes.hpp"
#include "game/firing.hpp"

namespace gentity::et {
namespace {

constexpr std::uint32_t relay_picks_one = 4;
constexpr std::uint32_t kills_activator = 1;

struct Counter {
  static constexpr std::string_view part_name = "counter";

  int count = 0;

  void declare(Fields& fields) { fields.key("count", count, "The use on which it fires."); }
};

struct Award {
  static constexpr std::string_view part_name = "award";

  int points = 1;

  void declare(Fields& fields) { fields.key("count", points, "The points.", Zero::is_default); }
};

void relay(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (wrong_team(level, self, activator)) return;
  if (activator && level.get<Lock>(self).key == Lock::locked) return;
  if (has_flag(level, self, relay_picks_one)) return fire_random_target(level, self, activator);
  level.fire_targets(self, activator);
}

void pass_on(Level& level, Entity self, Entity /*other*/, Entity activator) { level.fire_targets(self, activator); }

void count_down(Level& level, Entity self, Entity /*other*/, Entity activator) {
  int& count = level.get<Counter>(self).count;
  if (count <= 0) return;
  --count;
  if (count == 0) level.fire_targets(self, activator);
}

void copy_key(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  for (const Entity target : level.named(level.target(self))) {
    if (auto* lock = level.find<Lock>(target)) lock->key = level.get<Lock>(self).key.value_or(0);
  }
}

void kill_targets(Level& level, Entity self, Entity /*other*/, Entity activator) {
  const std::vector<Entity> targets = level.named(level.target(self));
  if (has_flag(level, self, kills_activator)) {
    level.damage(activator, {.amount = killing_damage, .means = Means::telefrag, .flags = damage_flag::no_protection});
  }
  for (const Entity target : targets) {
    if (target != self && level.alive(target)) kill_entity(level, target, activator);
  }
}

void award_points(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (activating_player(level, self, activator) != nullptr) add_score(level, activator, level.get<Award>(self).points);
}

void remove_powerups(Level& level, Entity self, Entity /*other*/, Entity activator) {
  PlayerState* player = activating_player(level, self, activator);
  if (player == nullptr) return;
  player->powerups = {};
  end_disguise(level, activator);
  confiscate_objective(level, activator);
}

}  // namespace

void declare_targets(Registry& registry) {
  registry.add({.name = "target_relay",
                .help = "Fires its targets when used. While it is locked, only a use with no activator gets through.",
                .parts = {part<Lock>},
                .spawnflags = {{1, "axis_only", "Ignores other players."},
                               {2, "allies_only", "Ignores other players."},
                               {relay_picks_one, "random", "Uses just one target, chosen at random."}},
                .use = relay});
  registry.add({.name = "target_alarm", .help = "Fires its targets when used.", .use = pass_on});
  registry.add({.name = "target_counter",
                .help = "Fires its targets once, when it has been used often enough.",
                .parts = {part<Counter>},
                .use = count_down});
  registry.add({.name = "target_lock",
                .help = "Gives its `key` to its targets, which locks or unlocks them.",
                .parts = {part<Lock>},
                .use = copy_key});
  registry.add({.name = "target_kill",
                .help = "Removes its targets. A script_mover takes damage instead, and a construction is demolished.",
                .spawnflags = {{kills_activator, "kill_user_too", "Kills the activator too."}},
                .use = kill_targets});
  registry.add({.name = "target_score",
                .help = "Gives the activating player points.",
                .parts = {part<Award>},
                .use = award_points});
  registry.add(
      {.name = "target_remove_powerups",
       .help = "Ends the activating player's disguise, and sends what they carry home without telling the script.",
       .use = remove_powerups});
}

}  // namespace gentity::et
