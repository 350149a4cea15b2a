#include "tools/load/strict/random_player.hpp"

#include "games/et/configstrings.hpp"
#include "gentity/et/weapon.hpp"

namespace gentity::load {
namespace {

constexpr int class_count = 5;

bool owns(const net::et::WirePlayer& player, int weapon) {
  const auto word = net::et::WirePlayer::after(net::et::PlayerField::weapons_0, weapon / 32);
  return (static_cast<std::uint32_t>(player.get(word)) >> weapon % 32 & 1) != 0;
}

}  // namespace

RandomPlayer::RandomPlayer(int index, std::uint32_t seed)
    : choice_{.team = index % 2 == 0 ? Team::blue : Team::red, .player_class = index / 2 % class_count},
      random_(~seed) {}

Command RandomPlayer::play(StrictClient& client, Command keys, Time now) {
  if (client.phase() != ClientConnection::Phase::playing) return keys;
  const net::et::WirePlayer& player = client.snapshot()->player;
  if (now >= next_menus_) {
    next_menus_ = now + Time(4000 + random_.next() % 4000);
    use_menus(client);
  }
  if (now >= next_keys_) {
    next_keys_ = now + Time(1000 + random_.next() % 3000);
    change_keys(player);
  }
  if (!owns(player, weapon_)) weapon_ = 0;
  keys.weapon = static_cast<std::uint8_t>(et::weapon_of_legacy_number(weapon_));
  keys.buttons |= buttons_;
  if (crouches_) keys.up = -127;
  return keys;
}

void RandomPlayer::use_menus(StrictClient& client) {
  if (client.is_in_intermission()) {
    if (client.is_debriefed() && !std::exchange(is_ready_, true)) client.send_command("imready");
    return;
  }
  is_ready_ = false;
  const std::string team = client.info(et::configstring::players[client.gamestate().client], "t");
  if (team != "1" && team != "2") return client.choose(choice_);
  const bool is_warm_up = client.info(et::configstring::match_info, "gamestate") == "2";
  client.send_command(is_warm_up ? "ready" : "score");
}

void RandomPlayer::change_keys(const net::et::WirePlayer& player) {
  constexpr std::array<std::uint16_t, 12> choices{button::sprint, button::sprint,    button::activate, button::reload,
                                                  button::prone,  button::lean_left, button::zoom};
  buttons_ = choices.at(random_.next() % choices.size());
  crouches_ = random_.next() % 8 == 0;
  if (random_.next() % 3 != 0) return;
  std::vector<int> owned;
  for (int weapon = 1; weapon <= net::et::last_weapon; ++weapon) {
    if (owns(player, weapon)) owned.push_back(weapon);
  }
  weapon_ = owned.empty() ? 0 : owned[random_.next() % owned.size()];
}

}  // namespace gentity::load
