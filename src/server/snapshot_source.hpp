// Reads a level into the `GameState` from which clients and demos are fed. It only reads the level.
#pragma once

#include <set>

#include "gentity/level.hpp"
#include "net/q3/game_state.hpp"

namespace gentity::server {

/// What clients are told beside the game's own configstrings and settings.
struct ServerInfo {
  std::vector<KeyValue> server_info;                    ///< Added to configstring 0, such as `sv_hostname`.
  std::vector<KeyValue> system_info{{"sv_pure", "0"}};  ///< Added to configstring 1.
  bool cheats = false;
};

/// A number as a pair of an info string.
inline KeyValue number_pair(const char* key, std::int64_t value) { return {key, std::to_string(value)}; }

/// The things of one kind for which a client has no room.
struct OmittedItems {
  int count = 0;
  std::string first;

  void add(std::string_view name) {
    if (count++ == 0) first = name;
  }
};

/// Where a protocol keeps the configstrings that the server writes itself.
struct ConfigstringLayout {
  struct AssetRange {
    int before_first = 0;
    int most = 0;

    [[nodiscard]] bool has(int index) const { return index > before_first && index <= before_first + most; }
  };

  int countdown = 0;
  AssetRange models;
  AssetRange sounds;
};

class SnapshotSource {
 public:
  /// Of the wire. The stock servers restart their map here too.
  static constexpr Time latest_time{0x70000000};

  virtual ~SnapshotSource() = default;
  SnapshotSource(const SnapshotSource&) = delete;
  SnapshotSource& operator=(const SnapshotSource&) = delete;

  /// Another map, or the first. Every client gets a gamestate.
  void change_map(const Level& level, std::int32_t checksum_feed = 1);
  /// A new level of the same map, which must start no earlier than the old one's time. Clients stay in the game.
  void restart(const Level& level);
  /// After each frame. The game state points into the level, so send from it before the level changes again.
  ///
  /// After 21 days on one map the wire's 32-bit time starts over, which clients take for a change of map: their
  /// connections enter again, with their players still in the level.
  void update(const Level& level);

  void set_server_info(ServerInfo info);
  /// The level time to which clients count down, until the level is replaced.
  void set_countdown(std::optional<Time> end) { countdown_ = end; }
  /// What a configstring holds while the level leaves it empty, such as that of a client that has no player yet.
  void set_fallback(int index, std::string text) { fallbacks_.at(index) = std::move(text); }

  /// As in configstring 0, and for `getstatus`.
  [[nodiscard]] virtual std::vector<KeyValue> server_info(const Level& level) const = 0;
  [[nodiscard]] virtual net::q3::GameState& state() = 0;

  /// A warning for each kind of thing that the latest `update` left out and that is not yet among the `reported_kinds`.
  [[nodiscard]] std::vector<std::string> new_omissions(std::set<std::string_view>& reported_kinds) const;

 protected:
  explicit SnapshotSource(const ConfigstringLayout& layout) : layout_(layout) {}

  [[nodiscard]] const ServerInfo& given_info() const { return server_info_; }
  /// Makes the next `update` write configstrings 0 and 1, as a changed setting does by itself.
  void forget_info() { last_settings_.reset(); }

  /// At the start of each `update`. `is_new_level` is true for the first of a level.
  virtual void begin_update(const Level& /*level*/, bool /*is_new_level*/) {}
  /// The game's part of configstring 1.
  [[nodiscard]] virtual std::vector<KeyValue> system_info(const Level& level) const = 0;
  /// The one configstring that the protocol words itself, with its text.
  [[nodiscard]] virtual std::pair<int, std::string> own_configstring(const Level& level) = 0;
  /// A level that is shown twice between two frames must not repeat that frame's events.
  virtual void update_scene(const Level& level, bool is_new_frame) = 0;

 private:
  void begin_level(const Level& level);
  void show(const Level& level);
  void update_info(const Level& level);
  void update_configstrings(const Level& level);
  void update_assets(const Level& level);

  ConfigstringLayout layout_;
  ServerInfo server_info_;
  std::optional<std::map<std::string, std::string>> last_settings_;
  std::int64_t last_frame_ = 0;
  std::optional<Time> countdown_;
  std::vector<std::string> fallbacks_ = std::vector<std::string>(net::q3::configstring::count);
  std::map<std::string_view, OmittedItems> omissions_;  ///< By kind, such as "model" or "sound".
};

}  // namespace gentity::server
