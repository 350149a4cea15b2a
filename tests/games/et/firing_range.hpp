// A flat, open field, and players on it who do everything with commands.
#pragma once

#include <fmt/core.h>

#include "games/et/weapons/inventory.hpp"
#include "scene.hpp"

namespace gentity::et {

/// The origin of a player who stands on the field.
constexpr Vec3 on_foot(float x, float y = 0) { return {x, y, 24.125F}; }

/// The ground is at z 0. The Axis spawn at x -512 and the Allies at x 512, both at y 1024.
inline Map field(const std::string& brushes = {}, const std::string& entities = {}) {
  const std::string spots = R"(
{ "classname" "team_CTF_redspawn" "origin" "-512 1024 24" "spawnflags" "2" }
{ "classname" "team_CTF_bluespawn" "origin" "512 1024 24" "spawnflags" "2" }
)";
  return Map::from_source("{ \"classname\" \"worldspawn\"\n" + brush_text({{-16384, -16384, -64}, {16384, 16384, 0}}) +
                              brushes + "}" + spots + entities,
                          "field.map", GameKind::et);
}

class FiringRange : public Scene {
 public:
  explicit FiringRange(const Map& map = field(), LevelOptions options = {}) : Scene(map, std::move(options)) {}

  /// Joins as the next client, and stands still.
  Entity enlist(Team team, std::string player_class, Vec3 origin, std::string main_weapon = {}) {
    const int client = static_cast<int>(held_.size());
    level.apply(input::Join{.client = client,
                            .team = team,
                            .player_class = std::move(player_class),
                            .main_weapon = std::move(main_weapon)});
    level.apply(input::Place{.client = client, .origin = origin});
    held_.emplace_back();
    play(50ms);
    return level.player(client);
  }

  /// What the player sends before each frame.
  Command& keys(Entity player) { return held_.at(player.slot); }

  void look(Entity player, float pitch, float yaw) {
    keys(player).angles = {static_cast<std::uint16_t>(std::lround(pitch * 65536 / 360)),
                           static_cast<std::uint16_t>(std::lround(yaw * 65536 / 360)), 0};
  }

  void play(Time span) {
    for (const Time end = level.now() + span; level.now() < end; level.frame()) {
      for (std::size_t client = 0; client < held_.size(); ++client) {
        held_[client].time = level.next_frame_time();
        level.apply(input::Move{static_cast<int>(client), held_[client]});
      }
    }
  }

  void hold(Entity player, std::uint16_t buttons, Time span) {
    keys(player).buttons = buttons;
    play(span);
    keys(player).buttons = 0;
  }

  /// Presses fire for one command, and waits.
  void tap(Entity player, Time wait) {
    hold(player, button::attack, 50ms);
    play(wait);
  }

  /// Until it is ready to fire.
  void select(Entity player, Weapon weapon) {
    keys(player).weapon = static_cast<std::uint8_t>(weapon);
    play(600ms);
    const PlayerState& state = *level.player_state(player);
    const auto is_in_hand = [&] { return held_by(state) == weapon || held_by(state) == counterpart_of(weapon); };
    const auto is_changing = [&] { return !is_in_hand() || state.weapon_state == WeaponState::raising; };
    for (const Time end = level.now() + 4s; is_changing() && is_standing(level, player) && level.now() < end;)
      play(50ms);
    EXPECT_TRUE(is_in_hand()) << name_of(weapon);
  }

  void hurt(Entity player, int amount, Means means = Means::pistol) {
    level.damage(player, {.amount = amount, .means = means});
  }

  [[nodiscard]] const Magazine& magazine(Entity player, Weapon weapon) const {
    return level.get<Inventory>(player).magazine(weapon);
  }

 private:
  std::vector<Command> held_;
};

class FiringRange260 : public FiringRange {
 public:
  explicit FiringRange260(const Map& map = field(), LevelOptions options = {})
      : FiringRange(map.with_edition(Edition::v2_60), std::move(options)) {}
};

}  // namespace gentity::et
