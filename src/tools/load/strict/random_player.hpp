// What a load client does in W:ET: it joins a team, plays at random with all that it carries, and looks at the scores.
#pragma once

#include "gentity/random.hpp"
#include "tools/load/strict/strict_client.hpp"

namespace gentity::load {

class RandomPlayer {
 public:
  /// Clients take the teams and the classes in turn, by `index`.
  RandomPlayer(int index, std::uint32_t seed);

  /// Sends the commands that are due, and adds W:ET's own keys to these.
  Command play(StrictClient& client, Command keys, Time now);

 private:
  void use_menus(StrictClient& client);
  void change_keys(const net::et::WirePlayer& player);

  LimboChoice choice_;
  Random random_;
  Time next_menus_{};
  Time next_keys_{};
  bool is_ready_ = false;
  std::uint16_t buttons_ = 0;
  bool crouches_ = false;
  int weapon_ = 0;  ///< By ET: Legacy's number; 0 for the one in hand.
};

}  // namespace gentity::load
