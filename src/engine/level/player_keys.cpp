#include "engine/level/player_keys.hpp"

#include "engine/level/hook_table.hpp"
#include "engine/level/movement/controls.hpp"
#include "engine/level/player_rules.hpp"

namespace gentity {
namespace {

bool holds_key(const Level& level, const Command& command, PlayerKey key) {
  const auto holds = [&](std::uint16_t bit) { return (command.buttons & bit) != 0; };
  // As in movement, keys do not count while the player types.
  if (holds(button::talk)) return false;
  switch (key) {
    case PlayerKey::attack: return holds(button::attack);
    case PlayerKey::use: return holds(level.map().game() == GameKind::et ? button::activate : button::use_holdable);
    case PlayerKey::jump: return command.up >= least_jump_key;
    case PlayerKey::crouch: return command.up < 0;
    case PlayerKey::forward: return command.forward > 0;
    case PlayerKey::back: return command.forward < 0;
    case PlayerKey::left: return command.right < 0;
    case PlayerKey::right: return command.right > 0;
  }
  return false;
}

}  // namespace

bool is_pressing(const Level& level, Entity player, PlayerKey key) {
  return holds_key(level, require_player(level, player).command, key);
}

void raise_presses(Level& level, Entity player, const Command& before) {
  if (!is_hooked<hook::Press>(level)) return;
  for (int number = 0; number <= static_cast<int>(PlayerKey::right); ++number) {
    const auto key = static_cast<PlayerKey>(number);
    if (is_pressing(level, player, key) && !holds_key(level, before, key)) raise(level, hook::Press{player, key});
  }
}

}  // namespace gentity
