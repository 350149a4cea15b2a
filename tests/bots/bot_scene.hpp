// A small level with bots in it, and players who keep pressing the same keys.
#pragma once

#include <gmock/gmock.h>

#include "bots/bots.hpp"
#include "nav/course.hpp"

namespace gentity::test {

struct BotScene {
  explicit BotScene(const Map& map, const LevelOptions& options = {})
      : level(Course::settled(map, options)), bots(bots::prepare(level)) {}

  /// Adds a bot at this origin, who looks along `yaw`.
  Entity add_bot(Vec3 origin, float yaw = 0, const bots::BotOptions& options = {}) {
    return put(bots.add(level, options), origin, yaw);
  }
  Entity add_player(Vec3 origin, std::optional<Team> team = {}) {
    const auto client = static_cast<int>(players(level).size());
    level.apply(input::Join{.client = client, .team = team, .in_transit = true});
    return put(client, origin, 0);
  }
  Entity put(int client, Vec3 origin, float yaw) {
    level.apply(input::Place{client, origin + Vec3{0, 0, 0.125F}, {0, yaw, 0}});
    return level.player(client);
  }
  void give(Entity player, const std::string& weapon, int ammo) {
    level.apply(input::Give{static_cast<int>(player.slot), weapon, ammo});
  }
  void protect(Entity player) { level.apply(input::Condition{.client = static_cast<int>(player.slot), .god = true}); }

  void step() {
    for (const Entity player : players(level)) {
      const auto client = static_cast<int>(player.slot);
      if (bots.has(client)) continue;
      Command command = keys.at(client);
      command.time = level.next_frame_time();
      command.weapon = static_cast<std::uint8_t>(state(player).weapon);
      level.apply(input::Move{client, command});
    }
    bots.play(level);
    level.frame();
  }
  void play(Time span) {
    play_until(span, [] { return false; });
  }
  /// Returns whether the condition came true within the span.
  bool play_until(Time span, const auto& condition) {
    for (const Time end = level.now() + span; level.now() < end;) {
      step();
      if (condition()) return true;
    }
    return false;
  }

  [[nodiscard]] const PlayerState& state(Entity player) const { return *level.player_state(player); }
  [[nodiscard]] bots::BotStatus status(Entity bot) const { return bots.status(static_cast<int>(bot.slot)); }
  [[nodiscard]] bool is_firing(Entity player) const { return is_pressing(level, player, PlayerKey::attack); }

  Level level;
  bots::Bots bots;
  std::array<Command, max_clients> keys{};  ///< Of those who are no bots.
};

/// A mod that gives every bot these goals.
inline Mod with_goals(std::vector<BotGoal> given) {
  return [given = std::move(given)](Registry& registry) {
    add_bot_goals(registry, [given](const Level& /*level*/, Entity /*bot*/, std::vector<BotGoal>& goals) {
      goals.insert(goals.end(), given.begin(), given.end());
    });
  };
}

}  // namespace gentity::test
