// A level with clients as a server brings them, and the commands that each is sent.
#pragma once

#include "../workshop.hpp"
#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/configstrings.hpp"

namespace gentity::et {

using Texts = std::vector<std::string>;

/// Splits a server command as a client does.
inline Texts client_tokens(std::string_view command) {
  Texts tokens;
  while (true) {
    while (!command.empty() && static_cast<unsigned char>(command.front()) <= ' ') command.remove_prefix(1);
    if (command.empty()) return tokens;
    const bool is_quoted = command.front() == '"';
    if (is_quoted) command.remove_prefix(1);
    const auto end =
        std::ranges::find_if(command, [&](unsigned char c) { return c == '"' || (!is_quoted && c <= ' '); });
    tokens.emplace_back(command.begin(), end);
    command.remove_prefix(std::min(tokens.back().size() + (is_quoted ? 1 : 0), command.size()));
  }
}

/// A field with a spawn area for each team, and a second one for the Allies.
inline Map field_with_areas(const std::string& more = {}, std::string_view script = {}) {
  return field_with(
      placed("team_WOLF_objective", "origin=-3000 -3000 24|spawnflags=2|description=Beach|targetname=beach") +
          placed("team_WOLF_objective", "origin=3000 -3000 24|spawnflags=1|description=Bunker") +
          placed("team_WOLF_objective", "origin=0 -3000 24|spawnflags=2|description=Dunes") +
          placed("team_CTF_bluespawn", "origin=0 -3000 24|spawnflags=2") +
          placed("info_player_intermission", "origin=0 0 500") + more,
      script);
}

class Lobby : public Workshop {
 public:
  explicit Lobby(const Map& map = field_with_areas(), LevelOptions options = {}) : Workshop(map, std::move(options)) {}

  /// Joins as a client on the network does: as a spectator, with user info.
  Entity connect(int client, std::string name = {}) {
    if (name.empty()) name = fmt::format("p{}", client);
    level.apply(input::Join{.client = client,
                            .name = name,
                            .team = Team::spectator,
                            .user_info = {{"name", name}, {"cg_uinfo", "15 0 125"}}});
    return level.player(client);
  }

  /// Connects, sends `team` with these arguments, and stands there without waiting for a wave.
  Entity enlist(int client, std::string_view choice, Vec3 origin) {
    connect(client);
    command(client, fmt::format("team {}", choice));
    go(client, origin);
    return level.player(client);
  }

  /// Runs frames, and keeps the commands that they send. It checks each against a client's limits.
  void pass(Time span = 50ms) {
    for (const Time end = level.now() + span; level.now() < end;) {
      send_commands(level.next_frame_time());
      level.frame();
      for (const ServerCommand& sent : outbox_of(level).commands()) deliver(sent);
      lines.insert(lines.end(), outbox_of(level).lines().begin(), outbox_of(level).lines().end());
    }
  }

  /// Takes the client's commands that have one of these verbs, which are separated by spaces.
  Texts take(int client, std::string_view verbs) {
    const Texts wanted = client_tokens(verbs);
    Texts taken;
    std::erase_if(inboxes[client], [&](const std::string& text) {
      if (std::ranges::count(wanted, text.substr(0, text.find(' '))) == 0) return false;
      taken.push_back(text);
      return true;
    });
    return taken;
  }

  /// Empties all inboxes, sends a command, and runs a frame.
  void tell_server(int client, std::string text) {
    pass();
    inboxes.clear();
    command(client, std::move(text));
    pass();
  }

  Texts reply_to(int client, std::string text, std::string_view verbs) {
    tell_server(client, std::move(text));
    return take(client, verbs);
  }

  [[nodiscard]] std::string info_of(int client) const { return string_at(configstring::players[client]); }
  [[nodiscard]] std::string string_at(int index) const { return std::string(outbox_of(level).configstring(index)); }

  std::map<int, Texts> inboxes;
  Texts lines;  ///< Of the server's log.

 private:
  void deliver(const ServerCommand& sent) {
    EXPECT_LE(sent.text.size(), 1022) << sent.text;
    EXPECT_LE(client_tokens(sent.text).size(), 256) << sent.text;
    for (int client = 0; client < max_clients; ++client) {
      if (level.player(client) && (sent.client == ServerCommand::everyone || sent.client == client)) {
        inboxes[client].push_back(sent.text);
      }
    }
  }
};

}  // namespace gentity::et
