// Derives what others see of a player from the player's state and parts.
#include "games/et/movement/player_move.hpp"
#include "games/et/players/life.hpp"
#include "games/et/shown/player_status.hpp"
#include "games/et/weapons/handling.hpp"

namespace gentity::et {
namespace {

/// Brings the bits of `PlayerState::flags` that are copies up to date.
void copy_flags(const Level& level, Entity player, PlayerState& state) {
  const auto copy = [&](std::uint32_t flag, bool on) { state.flags = on ? state.flags | flag : state.flags & ~flag; };
  const auto& stance = level.get<Stance>(player);
  copy(entity_flag::crouching, stance.crouching);
  copy(entity_flag::prone, stance.prone);
  copy(entity_flag::crawling, stance.crawling);
  copy(entity_flag::breath, stance.on_snow);
  copy(entity_flag::zooming, level.get<Inventory>(player).zooming);
  copy(entity_flag::helmet_lost, !level.get<PlayerLife>(player).has_helmet);
  const Mount mount = mount_of(level, player);
  copy(entity_flag::on_fixed_gun, mount == Mount::mg42);
  copy(entity_flag::on_flak_gun, mount == Mount::anti_aircraft);
  copy(entity_flag::on_tag, mount == Mount::vehicle);
}

}  // namespace

void show(Level& level, Entity player, Client& client) {
  NetState& net = level.net(player);
  copy_flags(level, player, client.state);
  player_state_to_net(level, net, client);
  net.team = static_cast<std::uint8_t>(client.team);
  const Powerups powerups = powerups_of(level, player);
  for (std::size_t i = 0; i < powerups.size(); ++i) net.powerups |= powerups.at(i) != 0ms ? 1 << i : 0;
  if (client.state.move_type == MoveType::dead && is_in_limbo(level, player)) net.type = EntityType::invisible;
}

}  // namespace gentity::et
