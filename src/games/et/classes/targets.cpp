// Entities that pass a firing on, or do something to their own targets.
#include "engine/level/classes/classes.hpp"
#include "engine/level/firing.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/door.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/damage.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/player.hpp"

namespace gentity::et {
namespace {

constexpr std::uint32_t relay_picks_one = 4;
constexpr std::uint32_t kills_activator = 1;

struct TargetCounter {
  static constexpr std::string_view part_name = "counter";

  int count = 0;

  void declare(Fields& fields) {
    fields.key("count", count, "The use on which it fires.");
    fields.digest(std::max(count, 0));
  }
};

struct TargetScore {
  static constexpr std::string_view part_name = "award";

  int points = 1;

  void declare(Fields& fields) { fields.key("count", points, "The points.", Zero::is_default); }
};

void use_relay(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (wrong_team(level, self, activator)) return;
  if (activator && level.get<DoorLock>(self).key == DoorLock::locked) return;
  if (has_flag(level, self, relay_picks_one)) return fire_random_target(level, self, activator);
  level.fire_targets(self, activator);
}

void use_alarm(Level& level, Entity self, Entity /*other*/, Entity activator) { level.fire_targets(self, activator); }

void count_down(Level& level, Entity self, Entity /*other*/, Entity activator) {
  int& count = level.get<TargetCounter>(self).count;
  if (count <= 0) return;
  --count;
  if (count == 0) level.fire_targets(self, activator);
}

void copy_key(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  for (const Entity target : level.named(level.target(self))) {
    if (auto* lock = level.find<DoorLock>(target)) lock->key = level.get<DoorLock>(self).key.value_or(0);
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
  if (activating_player(level, self, activator) != nullptr)
    add_objective_points(level, activator, level.get<TargetScore>(self).points);
}

void remove_powerups(Level& level, Entity self, Entity /*other*/, Entity activator) {
  PlayerState* player = required_player(level, self, activator);
  if (player == nullptr) return;
  player->powerups = {};
  end_disguise(level, activator);
  confiscate_objective(level, activator);
}

}  // namespace

void declare_targets(Registry& registry, Edition edition) {
  registry.add({.name = "target_relay",
                .help = "Fires its targets when used. While it is locked, only a use with no activator gets through.",
                .parts = {part<DoorLock>},
                .spawnflags = {{1, "axis_only", "Ignores other players."},
                               {2, "allies_only", "Ignores other players."},
                               {relay_picks_one, "random", "Uses just one target, chosen at random."}},
                .use = use_relay});
  registry.add({.name = "target_alarm", .help = "Fires its targets when used.", .use = use_alarm});
  registry.add({.name = "target_counter",
                .help = "Fires its targets once, when it has been used often enough.",
                .parts = {part<TargetCounter>},
                .use = count_down});
  registry.add({.name = "target_lock",
                .help = "Gives its `key` to its targets, which locks or unlocks them.",
                .parts = {part<DoorLock>},
                .use = copy_key});
  registry.add({.name = "target_kill",
                .help = "Removes its targets. A script_mover takes damage instead, and a construction is demolished.",
                .spawnflags = {{kills_activator, "kill_user_too", "Kills the activator too."}},
                .use = kill_targets});
  if (has_leftover_classes(edition)) {
    registry.add({.name = "target_score",
                  .help = "Gives the activating player points.",
                  .parts = {part<TargetScore>},
                  .use = award_points});
  }
  registry.add(
      {.name = "target_remove_powerups",
       .help = "Ends the activating player's disguise, and sends what they carry home without telling the script.",
       .use = remove_powerups});
}

}  // namespace gentity::et
