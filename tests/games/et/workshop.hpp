// A scene whose players hold keys and send commands as clients do, and a bare field to put objectives and guns on.
#pragma once

#include <fmt/core.h>

#include <sstream>

#include "games/et/player.hpp"
#include "games/et/weapons/throw.hpp"
#include "scene.hpp"
#include "support/outside.hpp"

namespace gentity::et {

/// An entity of a map source. `keys` is "key=value|key=value".
inline std::string placed(std::string_view classname, const std::string& keys, std::optional<Bounds> box = {}) {
  std::string text = fmt::format("{{\n\"classname\" \"{}\"\n", classname);
  std::istringstream pairs(keys);
  for (std::string key, value; std::getline(pairs, key, '=') && std::getline(pairs, value, '|');) {
    text += fmt::format("\"{}\" \"{}\"\n", key, value);
  }
  return text + (box ? brush_text(*box) : "") + "}\n";
}

/// Level ground at z 0: earth that takes mines where y is above 1000, and stone elsewhere.
inline Map field_with(const std::string& entities, std::string_view script = {}) {
  const test::ScratchFolder folder;
  folder.write("scripts/field.shader", "textures/field/earth\n{\nsurfaceparm landmine\n}\n");
  const std::string world = "{\n\"classname\" \"worldspawn\"\n" + brush_text({{-4000, -4000, -16}, {4000, 1000, 0}}) +
                            brush_text({{-4000, 1000, -16}, {4000, 4000, 0}}, "field/earth") + "}\n";
  const std::string spots = placed("team_CTF_redspawn", "origin=3000 -3000 24|spawnflags=2") +
                            placed("team_CTF_bluespawn", "origin=-3000 -3000 24|spawnflags=2");
  const std::string file = folder.write("maps/field.map", world + spots + entities);
  return Map::load(file, {.data_folders = {folder.path()}, .game = GameKind::et}).with_script(script, "field.script");
}

/// A block of a script that announces each of these events, after any `more` handlers.
inline std::string announcing(std::string_view name, std::initializer_list<const char*> events,
                              std::string_view more = {}) {
  std::string text = fmt::format("{}\n{{\n{}\n", name, more);
  for (const char* event : events) text += fmt::format("{0}\n{{\nwm_announce \"{0}\"\n}}\n", event);
  return text + "}\n";
}

class Workshop : public Scene {
 public:
  using Scene::Scene;

  /// The player is in god mode, and has had time to land and to draw the tool.
  Entity hire(int client, Team team, Vec3 origin, Weapon tool = Weapon::pliers) {
    const Entity player = join(client, team, origin, tool == Weapon::satchel ? "covertops" : "engineer");
    level.apply(input::Condition{.client = client, .god = true});
    draw(client, tool);
    return player;
  }

  void draw(int client, Weapon tool) {
    keys[client].weapon = static_cast<std::uint8_t>(tool);
    play(2500ms);
  }

  void go(int client, Vec3 origin) { level.apply(input::Place{.client = client, .origin = origin}); }

  void look(int client, Vec3 angles) {
    const PlayerState& state = *level.player_state(level.player(client));
    for (int dimension = 0; dimension < 3; ++dimension) {
      keys[client].angles.at(dimension) = angle_to_short(angles[dimension]) - state.delta_angles.at(dimension);
    }
  }

  void look_at(int client, Vec3 point) { look(client, angles_of(point - eye_of(level, level.player(client)))); }

  void send_commands(Time stamp) {
    for (auto& [client, held] : keys) {
      held.time = stamp;
      if (level.player(client)) level.apply(input::Move{client, held});
    }
  }

  void play(Time span) {
    for (const Time end = level.now() + span; level.now() < end; level.frame()) {
      const Time first = (level.now() / command_interval + 1) * command_interval;
      for (Time stamp = first; stamp <= level.next_frame_time(); stamp += command_interval) send_commands(stamp);
    }
  }

  void hold(int client, std::uint16_t buttons, Time span) {
    keys[client].buttons = buttons;
    play(span);
    keys[client].buttons = 0;
  }

  /// With the pliers in hand, and 50 ms commands: the first command only starts the delay.
  void strokes(int client, int count) {
    hold(client, button::attack, 50ms * (count + 1));
    play(100ms);
  }

  /// Drops a charge at the player's feet, draws the pliers if they have any, and looks at it.
  Entity lay(int client, Weapon charge, std::string_view classname) {
    const std::size_t before = log.size();
    fill_charge(level, level.player(client));
    draw(client, charge);
    look(client, {80, 0, 0});
    hold(client, button::attack, 150ms);
    play(500ms);
    draw(client, Weapon::pliers);
    for (std::size_t i = before; i < log.size(); ++i) {
      if (log[i].kind != "spawn" || log[i].classname != classname) continue;
      look_at(client, level.shared(log[i].entity).origin);
      return log[i].entity;
    }
    throw std::runtime_error("nothing was thrown");
  }

  /// What the script has announced since the last call.
  std::vector<std::string> news() {
    std::vector<std::string> texts;
    for (; told_ < log.size(); ++told_) {
      if (log[told_].kind == "announce" && log[told_].classname != "dynamite") texts.push_back(log[told_].text);
    }
    return texts;
  }

  /// What an explosion of the player's does, with no missile.
  void blast(int client, Vec3 center, Means means, float strength = 250) {
    const Entity player = level.player(client);
    level.damage({.center = center,
                  .damage = strength,
                  .radius = strength,
                  .attacker = player,
                  .inflictor = player,
                  .means = means});
  }

  [[nodiscard]] Entity named(std::string_view targetname) const { return level.named(targetname).at(0); }

  std::map<int, Command> keys;  ///< By client.
  Time command_interval = 50ms;

 private:
  std::size_t told_ = 0;
};

}  // namespace gentity::et
