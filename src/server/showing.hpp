// Puts a level on the stage from which clients and demos are fed. It only reads the level.
#pragma once

#include "gentity/level.hpp"
#include "net/oa/stage.hpp"

namespace gentity::server {

/// What clients are told beside the game's own configstrings and settings.
struct Billing {
  /// Added to configstring 0, such as `sv_hostname`. These replace what the level gives for the same key.
  std::vector<KeyValue> server_info;
  bool cheats = false;
};

class Showing {
 public:
  /// Another map, or the first. Every client gets a gamestate.
  void change_map(const Level& level);
  /// A new level of the same map, which must start no earlier than the old one's time. Clients stay in the game.
  void restart(const Level& level);
  /// After each frame. The stage points into the level, so send from it before the level changes again.
  ///
  /// After 21 days on one map the wire's 32-bit time starts over, which clients take for a change of map: their
  /// connections enter again, with their players still in the level.
  void show(const Level& level);

  void set_billing(Billing billing);
  /// As in configstring 0, and for `getstatus`.
  [[nodiscard]] std::vector<KeyValue> server_info(const Level& level) const;

  net::oa::Stage stage;

  /// How many configstrings, models and sounds there is no room for on the wire.
  [[nodiscard]] int texts_left_out() const { return texts_left_out_; }

 private:
  void show_info(const Level& level);
  void show_configstrings(const Level& level);
  void show_scene(const Level& level);

  Billing billing_;
  std::optional<std::map<std::string, std::string>> settings_shown_;
  std::int64_t frames_shown_ = 0;
  int texts_left_out_ = 0;
};

}  // namespace gentity::server
