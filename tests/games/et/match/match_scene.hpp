// A small map that either side wins on request, played by itself or under a stand-in for a server.
#pragma once

#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/client.hpp"
#include "engine/level/server_link.hpp"
#include "games/et/commands/questions.hpp"
#include "games/et/match/carry_over.hpp"
#include "games/et/match/shown_match.hpp"
#include "games/et/player.hpp"
#include "gentity/et/match.hpp"
#include "gentity/et/script.hpp"
#include "gentity/et/team.hpp"
#include "gentity/gentity.hpp"
#include "gentity/host.hpp"
#include "support/map_text.hpp"

namespace gentity::et {

/// The Axis defend for two minutes. Their waves come every 10 s, and the Allies' every 5 s.
inline Map match_map(const std::string& name) {
  test::MapText text;
  text.add("script_multiplayer");
  text.add("func_explosive", {{"targetname", "crate"}, {"health", "10"}}, Bounds{{500, 500, 0}, {532, 532, 32}});
  for (int i = 0; i < 4; ++i) {
    text.add("team_CTF_redspawn", {{"origin", "400 " + std::to_string(64 * i) + " 24"}, {"spawnflags", "2"}});
    text.add("team_CTF_bluespawn", {{"origin", "-400 " + std::to_string(64 * i) + " 24"}, {"spawnflags", "2"}});
  }
  text.add("info_player_intermission", {{"origin", "0 0 300"}});
  text.add("info_player_intermission", {{"origin", "100 0 300"}, {"spawnflags", "1"}, {"angle", "180"}});
  text.add("info_player_intermission", {{"origin", "-100 0 300"}, {"spawnflags", "2"}, {"target", "view"}});
  text.add("info_notnull", {{"origin", "-100 100 300"}, {"targetname", "view"}});
  return Map::from_source(text.text(), name + ".map", GameKind::et)
      .with_script(R"(game_manager {
    spawn {
      wm_set_round_timelimit 2
      wm_axis_respawntime 10
      wm_allied_respawntime 5
      wm_set_defending_team 0
      wm_setwinner 0
    }
    trigger allies {
      wm_setwinner 1
      wm_endround
    }
    trigger axis {
      wm_setwinner 0
      wm_endround
    }
  })",
                   name + ".script");
}

class MatchScene final : ServerQueries {
 public:
  enum Hosting : std::uint8_t { alone, hosted };

  /// The level has run for 750 ms.
  explicit MatchScene(std::vector<KeyValue> settings = {}, Hosting hosting = alone, LevelOptions options = {},
                      std::function<Map(const std::string&)> find_map = match_map)
      : cvars(std::move(settings)),
        hosting_(hosting),
        options_(std::move(options)),
        find_map_(std::move(find_map)),
        level(open("yard", {}, 0ms)) {
    run(750ms);
  }
  MatchScene(const MatchScene&) = delete;
  MatchScene& operator=(const MatchScene&) = delete;

  /// On a server a client joins as a spectator, and then asks for the team.
  Entity join(int client, Team team, const std::string& choices = {}) {
    const std::string name = "p" + std::to_string(client);
    if (hosting_ == alone) {
      level.apply(input::Join{.client = client, .team = team});
    } else {
      level.apply(input::Join{client, name, Team::spectator, {}, {}, false, {{"cl_guid", "guid of " + name}}});
      if (team != Team::spectator) type(client, (team == axis ? "team r " : "team b ") + choices);
      // A newcomer is offered a fire team, and their next `vote` would answer that.
      answer_question(level, level.player(client), false);
    }
    return level.player(client);
  }
  /// Even clients join the Axis and odd ones the Allies.
  void join_players(int count) {
    for (int client = 0; client < count; ++client) join(client, client % 2 == 0 ? axis : allies);
  }

  void type(int client, std::string text) { level.apply(input::ClientCommand{client, std::move(text)}); }
  void console(std::string text) { level.apply(input::ConsoleCommand{std::move(text)}); }

  /// Runs a frame. A restart or a change of map that it asks for is carried out, and anything else only noted.
  void frame() {
    level.frame();
    const Outbox& outbox = outbox_of(level);
    for (const ServerCommand& command : outbox.commands()) sent.push_back(command.text);
    log.insert(log.end(), outbox.lines().begin(), outbox.lines().end());
    std::optional<std::string> next;
    for (const ServerRequest& request : outbox.requests()) {
      using enum ServerRequest::Kind;
      std::vector<std::string> words{request.kind == restart_map ? "map_restart" : request.text};
      if (request.kind == change_map) words.insert(words.begin(), "map");
      if (request.kind == kick) words = {"kick", std::to_string(request.player.slot)};
      words.insert(words.end(), request.arguments.begin(), request.arguments.end());
      requests.push_back(words);
      if (request.kind == restart_map) next = level.map().name();
      if (request.kind == change_map) next = request.text;
      if (request.text == next_map_command) next = rotation;
    }
    if (next && obeys) replace_level(*next);
  }
  void run(Time span) {
    for (const Time end = level.now() + span; level.now() < end && !level.paused();) frame();
  }
  /// Fails the test if that takes more than five minutes.
  void run_until(MatchPhase phase) {
    const Time end = level.now() + 300s;
    while ((match_phase(level) != phase || is_restarting(level)) && level.now() < end) frame();
    ASSERT_EQ(match_phase(level), phase);
  }

  /// The script ends the round, and the intermission begins.
  void win(Team team) {
    raise_event(level, game_manager(level), ScriptEvent::trigger, team == axis ? "axis" : "allies");
    run(100ms);
  }
  /// All players skip the intermission.
  void move_on() {
    for (const Entity player : ranked_players(level)) type(static_cast<int>(player.slot), "imready");
    frame();
    frame();
  }
  /// Sends the victim to limbo.
  void kill(int victim, int killer) {
    level.get<ClientPersistent>(level.player(victim)).protected_until = {};
    level.apply(input::Damage{level.player(victim), 150, level.player(killer), Means::knife});
    if (level.health(level.player(victim)) <= 0) type(victim, "kill");
  }

  void replace_level(const std::string& map) {
    std::vector<input::Join> joins;
    for_each_player(level, [&](Entity player, const Client& client) {
      joins.push_back({static_cast<int>(player.slot), client.name, client.team});
      joins.back().user_info = {{"cl_guid", "guid of " + client.name}, {"session", session_of(level, player)}};
    });
    level = open(map, carried_settings(level), level.now());
    level.run(750ms);
    for (const input::Join& join : joins) level.apply(join);
    ++levels;
  }

  [[nodiscard]] std::string configstring(int index) {
    // A level that has no server and no remote clients does not keep them up.
    if (hosting_ == alone) show_match(level);
    return std::string(outbox_of(level).configstring(index));
  }
  /// A value of the info string in a configstring.
  [[nodiscard]] std::string info(int index, const std::string& key) {
    const std::string text = configstring(index);
    const std::size_t found = text.find('\\' + key + '\\');
    if (found == std::string::npos) return "missing";
    const std::size_t start = found + key.size() + 2;
    return text.substr(start, text.find('\\', start) - start);
  }
  [[nodiscard]] Team team(int client) const { return team_of(level, level.player(client)); }
  [[nodiscard]] bool stands(int client) const { return is_standing(level, level.player(client)); }
  [[nodiscard]] int score(int client) const { return player_state_of(level, level.player(client)).standing.score; }
  [[nodiscard]] std::string winner() const { return match_outcome(level).value_or(GameOutcome{"undecided"}).winner; }
  /// Whether a command with this text in it was sent in the next frame, or since the last call.
  bool was_sent(std::string_view text) {
    frame();
    const bool found = std::ranges::any_of(sent, [&](const std::string& one) { return one.find(text) != one.npos; });
    sent.clear();
    return found;
  }

  std::vector<KeyValue> cvars;
  std::vector<std::string> installed{"alpha", "beta", "delta", "gamma", "yard"};
  std::string rotation = "yard";
  bool obeys = true;
  int levels = 1;
  std::vector<std::string> sent;
  std::vector<std::string> log;
  std::vector<std::vector<std::string>> requests;

 private:
  Level open(const std::string& map, const std::vector<KeyValue>& carried, Time start) {
    LevelOptions options = options_;
    options.start_time = start;
    options.settings = cvars;
    options.settings.insert(options.settings.end(), carried.begin(), carried.end());
    if (hosting_ == hosted) options.server = this;
    return open_level(find_map_(map), options);
  }

  [[nodiscard]] std::optional<std::string> setting(std::string_view /*name*/) const override { return std::nullopt; }
  [[nodiscard]] int ping(int client) const override { return 40 + client; }
  [[nodiscard]] std::vector<std::string> maps() const override { return installed; }
  [[nodiscard]] std::vector<std::string> campaigns() const override { return {"north"}; }

  Hosting hosting_;
  LevelOptions options_;
  std::function<Map(const std::string&)> find_map_;

 public:
  Level level;
};

}  // namespace gentity::et
