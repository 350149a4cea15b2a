// A W:ET level with bots in it, and a small map for them.
#pragma once

#include "bots/bot_scene.hpp"
#include "gentity/et/match.hpp"
#include "gentity/et/player.hpp"
#include "gentity/et/team.hpp"

namespace gentity::test {

/// The Allies spawn in the west, and the Axis in the east. A wall at x 0 has a door 128 wide, which tests fill.
inline MapBuilder compound() {
  MapBuilder map;
  map.box({{-1296, -400, -16}, {1296, 400, 0}});
  map.box({{-1296, -400, 512}, {1296, 400, 528}}, "skies/sky");
  for (const float x : {-1296.0F, 1280.0F}) map.box({{x, -400, 0}, {x + 16, 400, 512}});
  for (const float y : {-400.0F, 384.0F}) map.box({{-1296, y, 0}, {1296, y + 16, 512}});
  for (const float y : {-384.0F, 64.0F}) map.box({{0, y, 0}, {16, y + 320, 256}});
  map.entity("script_multiplayer", {{"origin", "0 0 400"}, {"scriptname", "game_manager"}});
  map.entity("team_WOLF_objective", {{"origin", "-1200 0 64"}, {"description", "West"}, {"spawnflags", "2"}});
  map.entity("team_WOLF_objective", {{"origin", "1200 0 64"}, {"description", "East"}, {"spawnflags", "1"}});
  for (const std::string y : {"-300", "-240", "-180", "180", "240", "300"}) {
    map.entity("team_CTF_bluespawn", {{"origin", "-1200 " + y + " 24"}, {"spawnflags", "2"}});
    map.entity("team_CTF_redspawn", {{"origin", "1200 " + y + " 24"}, {"spawnflags", "2"}});
  }
  return map;
}

inline constexpr Bounds compound_door{{0, -64, 0}, {16, 64, 256}};

/// A script in which `trigger game_manager win` ends the round for the Allies.
inline std::string script_with(std::string_view blocks) {
  return R"(game_manager {
    spawn {
      wm_set_round_timelimit 5
      wm_axis_respawntime 10
      wm_allied_respawntime 10
      wm_setwinner 0
    }
    trigger win {
      wm_setwinner 1
      wm_endround
    }
  }
  )" + std::string(blocks);
}

inline Map et_map(const MapBuilder& map, std::string_view blocks) {
  return map.build("compound", GameKind::et).with_script(script_with(blocks), "compound.script");
}

/// The Allies take the documents from the east to the radio in the west.
inline MapBuilder with_documents(MapBuilder map) {
  map.entity("team_CTF_redflag", {{"origin", "600 0 24"}, {"scriptname", "documents"}, {"message", "Documents"}});
  map.entity("trigger_flagonly_multiple", {{"scriptname", "radio"}, {"spawnflags", "1"}},
             Bounds{{-900, -384, 0}, {-840, -320, 64}});
  return map;
}
inline constexpr std::string_view radio_block = "radio {\n death {\n trigger game_manager win\n }\n}\n";

inline MapBuilder with_gate(MapBuilder map) {
  map.entity("func_explosive", {{"targetname", "gate"}, {"scriptname", "gate"}}, compound_door);
  map.entity("trigger_objective_info", {{"target", "gate"}, {"track", "the Gate"}, {"spawnflags", "1"}},
             Bounds{{-128, -128, 0}, {144, 128, 96}});
  return map;
}
inline constexpr std::string_view gate_block = "gate {\n spawn {\n constructible_class 3\n }\n}\n";

inline Map gated_documents() {
  return et_map(with_gate(with_documents(compound())), std::string(radio_block) + std::string(gate_block));
}

/// The events of a level, as "kind text".
struct EventNotes {
  std::vector<std::string> lines;

  [[nodiscard]] LevelOptions noted(LevelOptions options) {
    options.event_log = [this](const LogEvent& event) {
      lines.push_back(std::string(event.kind) + ' ' + std::string(event.text));
    };
    return options;
  }
  [[nodiscard]] int count(std::string_view start) const {
    return static_cast<int>(
        std::ranges::count_if(lines, [&](const std::string& line) { return line.starts_with(start); }));
  }
};

struct EtBotScene : EventNotes, BotScene {
  explicit EtBotScene(const Map& map, const LevelOptions& options = {}) : BotScene(map, noted(options)) {}

  void add_team(Team team, int size) {
    for (int count = 0; count < size; ++count) bots.add(level, {.team = team});
  }
  Entity add(Team team, const std::string& player_class, Vec3 origin, float yaw = 0) {
    return add_bot(origin, yaw, {.team = team, .player_class = player_class});
  }
  bool sees(std::string_view event, Time within) {
    return play_until(within, [&] { return count(event) > 0; });
  }
  /// The winner; empty if the round goes on for longer.
  std::string play_round(Time within) {
    return play_until(within, [&] { return et::round_outcome(level).has_value(); }) ? et::round_outcome(level)->winner
                                                                                    : "";
  }
  void hurt(Entity player, int amount) { level.apply(input::Damage{player, amount}); }
};

}  // namespace gentity::test
