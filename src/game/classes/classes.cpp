#include "game/classes/classes.hpp"

#include "game/client.hpp"

namespace gentity {
namespace {

constexpr std::uint32_t red_only = 1;
constexpr std::uint32_t blue_only = 2;

}  // namespace

void remove_self(Level& level, Entity self) { level.free(self); }

PlayerState* activating_player(Level& level, Entity self, Entity activator) {
  PlayerState* player = level.player_state(activator);
  if (player == nullptr) level.warn(self, "missing-activator", "was used with no player behind it, and did nothing");
  return player;
}

void teleport_to_target(Level& level, Entity self, Entity player) {
  if (const Entity exit = level.pick_target(self)) {
    rules_of(level).teleport(level, player, level.shared(exit).origin, level.shared(exit).angles);
  }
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
  // Down, because the original truncates after adding the clock.
  return Time(static_cast<std::int64_t>(std::floor(std::clamp(ms, -longest_ms, longest_ms))));
}

float bounded_spread(Level& level, Entity self, float wait, float spread) {
  if (spread < wait) return spread;
  level.warn(self, "random-exceeds-wait", "`random` is not below `wait`, so the game varies the wait by about 100 s");
  return wait - 100;
}

}  // namespace gentity
