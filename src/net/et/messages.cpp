#include "net/et/messages.hpp"

#include "games/et/configstrings.hpp"
#include "net/et/translate_move.hpp"
#include "net/q3/player_delta.hpp"

namespace gentity::net::et {
namespace {

constexpr std::array<q3::PlayerArray<WirePlayer>, 4> player_arrays{{{&WirePlayer::stats, -16},
                                                                    {&WirePlayer::persistent, -16},
                                                                    {&WirePlayer::holdable, -16},
                                                                    {&WirePlayer::powerups, 32}}};
constexpr int ammo_width = -16;

constexpr std::array move_widths{16, 16, 16, 8, 8, 8, 8, 8, 8, 8, 3, 8};

namespace strings = gentity::et::configstring;
constexpr std::array configstrings_sent_late{
    strings::intermission, strings::screen_fade,     strings::fog,
    strings::global_fog,   strings::axis_experience, strings::allied_experience};

Command command_of_fields(const q3::MoveFields& fields) { return command_from(move_from(fields)); }
q3::MoveFields fields_of_command(const Command& command) { return fields_of(wire_move(command)); }

}  // namespace

constinit const q3::WireFormat format{
    .protocol = protocol,
    .longest_message = longest_message,
    .commands_kept = commands_kept,
    .configstring_bytes_at_once = 3000,  // so that they keep up with snapshots while a command map is on its way
    .snapshot_entities = snapshot_entities,
    .entities_kept = entities_kept,
    .keeps_high_bytes = true,
    .restart_comes_first = true,
    .configstrings_sent_late = configstrings_sent_late,
    .move_widths = move_widths,
    .command_from = command_of_fields,
    .fields_of = fields_of_command};

q3::MoveFields fields_of(const WireMove& move) {
  const auto byte = [](std::int8_t value) { return static_cast<std::uint8_t>(value); };
  return {move.time,
          {move.angles[0], move.angles[1], move.angles[2], byte(move.forward), byte(move.right), byte(move.up),
           move.buttons, move.weapon_buttons, move.weapon, move.flags, move.double_tap, move.identify_client}};
}

WireMove move_from(const q3::MoveFields& fields) {
  const auto& values = fields.values;
  const auto push = [&](int field) { return static_cast<std::int8_t>(values[field]); };
  const auto byte = [&](int field) { return static_cast<std::uint8_t>(values[field]); };
  return {.time = fields.time,
          .angles = {values[0], values[1], values[2]},
          .forward = push(3),
          .right = push(4),
          .up = push(5),
          .buttons = byte(6),
          .weapon_buttons = byte(7),
          .weapon = byte(8),
          .flags = byte(9),
          .double_tap = byte(10),
          .identify_client = byte(11)};
}

void write_player(q3::BitWriter& out, const WirePlayer& from, const WirePlayer& to) {
  q3::write_player_fields(out, from, to);
  q3::write_arrays(out, player_arrays, from, to);
  const std::uint64_t ammo = q3::changes(from.ammo, to.ammo).words[0];
  out.bit(ammo != 0);
  if (ammo != 0) q3::write_groups(out, to.ammo, ammo, ammo_width);
  q3::write_groups(out, to.clip, q3::changes(from.clip, to.clip).words[0], ammo_width);
}

void read_player(q3::BitReader& in, WirePlayer& player) {
  q3::read_player_fields(in, player);
  q3::read_arrays(in, player_arrays, player);
  if (in.bit()) q3::read_groups(in, player.ammo, ammo_width);
  q3::read_groups(in, player.clip, ammo_width);
}

}  // namespace gentity::net::et
