#include "engine/level/classes/classes.hpp"

#include "engine/level/client.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/movers/door.hpp"
#include "engine/level/rules.hpp"

namespace gentity {
namespace {

constexpr std::string_view no_player = "was used with no player behind it, and did nothing";

constexpr std::uint32_t red_only = 1;
constexpr std::uint32_t blue_only = 2;

void touch_team_trigger(Level& level, Entity self, Entity other) {
  if (!wrong_team(level, self, other)) fire_multiple_trigger(level, self, other);
}

void use_team_trigger(Level& level, Entity self, Entity /*other*/, Entity activator) {
  touch_team_trigger(level, self, activator);
}

}  // namespace

void declare_quake_classes(Registry& registry, Think spawn_door) {
  for (const auto declare :
       {declare_markers, declare_platforms_and_buttons, declare_trains, declare_continuous_movers, declare_triggers,
        declare_jump_pads, declare_logic, declare_effects, declare_lasers, declare_portal_views}) {
    declare(registry);
  }
  Class door = door_class(registry);
  door.help += " Without a targetname or `health`, it opens for a player who comes near.";
  door.spawn = spawn_door;
  registry.add(std::move(door));

  Class trigger = multiple_trigger_class();
  trigger.spawnflags = team_spawnflags();
  trigger.touch = touch_team_trigger;
  trigger.use = use_team_trigger;
  registry.add(std::move(trigger));
}

void remove_self(Level& level, Entity self) { level.free(self); }

PlayerState* activating_player(Level& level, Entity self, Entity activator) {
  PlayerState* player = level.player_state(activator);
  if (player == nullptr) level.warn(self, "missing-activator", no_player);
  return player;
}

PlayerState* required_player(Level& level, Entity self, Entity activator) {
  if (activator) return activating_player(level, self, activator);
  warn_fatal(level, self, "missing-activator", no_player);
  return nullptr;
}

void teleport_to_target(Level& level, Entity self, Entity traveller) {
  const Entity exit = level.pick_target(self);
  if (!exit) return;
  const SharedState& place = level.shared(exit);
  if (level.player_state(traveller) != nullptr)
    return rules_of(level).teleport(level, traveller, place.origin, place.angles);
  level.set_origin(traveller, place.origin + Vec3{0, 0, 1});
  level.net(traveller).flags ^= entity_flag::teleport;
  level.link(traveller);
}

std::vector<Spawnflag> team_spawnflags() {
  return {{red_only, "red_only", "Ignores other players."}, {blue_only, "blue_only", "Ignores other players."}};
}

bool wrong_team(const Level& level, Entity self, Entity activator) {
  const auto* client = level.find<Client>(activator);
  const std::uint32_t flags = level.spawnflags(self);
  return client != nullptr && (((flags & red_only) != 0 && client->team != Team::red) ||
                               ((flags & blue_only) != 0 && client->team != Team::blue));
}

Time varied_wait(Level& level, float wait, float spread) {
  constexpr double longest_ms = 1e15;
  const double ms = (wait + spread * level.random().spread()) * 1000;
  if (std::isnan(ms)) return 0ms;
  // Rounded down, because the original truncates after adding the clock.
  return Time(static_cast<std::int64_t>(std::floor(std::clamp(ms, -longest_ms, longest_ms))));
}

float bounded_spread(Level& level, Entity self, float wait, float spread) {
  if (spread < wait) return spread;
  level.warn(self, "random-exceeds-wait", "`random` is not below `wait`, so the game varies the wait by about 100 s");
  return wait - 100;
}

}  // namespace gentity
