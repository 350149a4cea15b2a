// Reads a level into the `GameState` from which clients and demos are fed. It only reads the level.
#pragma once

#include <set>

#include "gentity/level.hpp"
#include "net/oa/game_state.hpp"

namespace gentity::server {

/// What clients are told beside the game's own configstrings and settings.
struct ServerInfo {
  /// Added to configstring 0, such as `sv_hostname`. These replace what the level gives for the same key.
  std::vector<KeyValue> server_info;
  bool cheats = false;
};

/// The things of one kind for which a client has no room.
struct OmittedItems {
  int count = 0;
  std::string first;

  void add(std::string_view name) {
    if (count++ == 0) first = name;
  }
};

class SnapshotSource {
 public:
  /// Another map, or the first. Every client gets a gamestate.
  void change_map(const Level& level);
  /// A new level of the same map, which must start no earlier than the old one's time. Clients stay in the game.
  void restart(const Level& level);
  /// After each frame. `game_state` points into the level, so send from it before the level changes again.
  ///
  /// After 21 days on one map the wire's 32-bit time starts over, which clients take for a change of map: their
  /// connections enter again, with their players still in the level.
  void update(const Level& level);

  void set_server_info(ServerInfo info);
  /// The level time to which clients count down, until the level is replaced.
  void set_countdown(std::optional<Time> end) { countdown_ = end; }
  /// The configstring of a client that has no player yet, so that it loads its own model with the map. Empty for none.
  void set_loading_player(int client, std::string text) { loading_players_.at(client) = std::move(text); }
  /// As in configstring 0, and for `getstatus`.
  [[nodiscard]] std::vector<KeyValue> server_info(const Level& level) const;

  net::oa::GameState game_state;

  /// A warning for each kind of thing that the latest `update` left out and that is not yet among the `reported_kinds`.
  [[nodiscard]] std::vector<std::string> new_omissions(std::set<std::string_view>& reported_kinds) const;

 private:
  void update_info(const Level& level);
  void update_configstrings(const Level& level);
  void update_assets(const Level& level);
  void update_scene(const Level& level);

  ServerInfo server_info_;
  std::optional<std::map<std::string, std::string>> last_settings_;
  std::int64_t last_frame_ = 0;
  std::optional<Time> countdown_;
  std::array<std::string, max_clients> loading_players_;
  std::map<std::string_view, OmittedItems> omissions_;  ///< By kind, such as "model" or "sound".
};

}  // namespace gentity::server
