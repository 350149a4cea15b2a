#include "net/et/translate_move.hpp"

#include <algorithm>

#include "gentity/et/weapon.hpp"

namespace gentity::net::et {
namespace {

/// In a usercmd's flags. The others only say that the client has nudged its clock.
constexpr std::uint8_t views_map_flag = 1;

}  // namespace

Command command_from(const WireMove& move) {
  const auto push = [](std::int8_t value) { return std::max<std::int8_t>(value, -127); };
  return {.time = Time(move.time),
          .angles = move.angles,
          .buttons = static_cast<std::uint16_t>(move.buttons | move.weapon_buttons << 8),
          .weapon = static_cast<std::uint8_t>(gentity::et::weapon_of_legacy_number(move.weapon)),
          .forward = push(move.forward),
          .right = push(move.right),
          .up = push(move.up),
          .double_tap = static_cast<DoubleTap>(move.double_tap & 7),
          .views_map = (move.flags & views_map_flag) != 0,
          .aimed_client = move.identify_client};
}

WireMove wire_move(const Command& command) {
  return {.time = static_cast<std::int32_t>(command.time.count()),
          .angles = command.angles,
          .forward = command.forward,
          .right = command.right,
          .up = command.up,
          .buttons = static_cast<std::uint8_t>(command.buttons),
          .weapon_buttons = static_cast<std::uint8_t>(command.buttons >> 8),
          .weapon = static_cast<std::uint8_t>(gentity::et::legacy_number(gentity::et::Weapon{command.weapon})),
          .flags = command.views_map ? views_map_flag : std::uint8_t{0},
          .double_tap = static_cast<std::uint8_t>(command.double_tap),
          .identify_client = command.aimed_client};
}

}  // namespace gentity::net::et
