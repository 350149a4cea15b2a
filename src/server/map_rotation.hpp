// Which map is played: `map`, `devmap`, `map_restart`, and what follows a match.
#pragma once

#include "server/clients.hpp"
#include "server/console.hpp"

namespace gentity::server {

/// What `map` puts into `nextmap`.
inline constexpr std::string_view same_map_again = "map_restart 0";

class MapRotation {
 public:
  /// Adds its commands to the console. `play_frame` plays and sends one frame.
  MapRotation(Context& context, Console& console, Game& game, Clients& clients, std::function<void()> play_frame);

  /// Called for each level after the first, before the clients enter it.
  std::function<void()> on_new_level = [] {};

  /// Before the start: takes the options' map, or a default if the commands have chosen none. Throws `InputError`.
  void choose_first_map();
  /// Throws `InputError`.
  void open_first_map();
  /// After each frame. Returns what the commands that it ran have to say.
  ConsoleOutput advance();
  /// Outside any command. It cuts a countdown short.
  ConsoleOutput restart_now();

  /// As the command `map`. Before the start, it only takes note. Throws `InputError`.
  void change_map(const std::string& name, bool with_cheats);

 private:
  void restart(Words delay);
  void replace_level(std::optional<replay::LocatedMap> map, bool with_cheats);
  ConsoleOutput rotate();

  Context& context_;
  Console& console_;
  Game& game_;
  Clients& clients_;
  std::function<void()> play_frame_;
  std::optional<replay::LocatedMap> first_map_;
  bool is_devmap_ = false;
  bool wants_next_ = false;
  std::optional<Time> restart_at_;
  Time next_attempt_{};
};

}  // namespace gentity::server
