#include "net/oa/messages.hpp"

#include "gentity/player_state.hpp"
#include "net/q3/player_delta.hpp"

namespace gentity::net::oa {
namespace {

constexpr std::array<q3::PlayerArray<WirePlayer>, 4> player_arrays{
    {{&WirePlayer::stats, -16}, {&WirePlayer::persistent, -16}, {&WirePlayer::ammo, -16}, {&WirePlayer::powerups, 32}}};

constexpr std::array move_widths{16, 16, 16, 8, 8, 8, 16, 8};

q3::MoveFields fields_of(const Command& move) {
  const auto byte = [](std::int8_t value) { return static_cast<std::uint8_t>(value); };
  return {static_cast<std::int32_t>(move.time.count()),
          {move.angles[0], move.angles[1], move.angles[2], byte(move.forward), byte(move.right), byte(move.up),
           static_cast<std::uint16_t>(move.buttons), move.weapon}};
}

Command command_from(const q3::MoveFields& fields) {
  const auto& values = fields.values;
  const auto push = [&](int field) { return std::max<std::int8_t>(static_cast<std::int8_t>(values[field]), -127); };
  return {.time = Time(fields.time),
          .angles = {values[0], values[1], values[2]},
          .buttons = values[6],
          .weapon = static_cast<std::uint8_t>(values[7]),
          .forward = push(3),
          .right = push(4),
          .up = push(5)};
}

}  // namespace

constinit const q3::WireFormat format{.protocol = protocol,
                                      .longest_message = longest_message,
                                      .commands_kept = commands_kept,
                                      .configstring_bytes_at_once = 1000,
                                      .snapshot_entities = snapshot_entities,
                                      .entities_kept = entities_kept,
                                      .move_widths = move_widths,
                                      .command_from = command_from,
                                      .fields_of = fields_of};

void write_player(q3::BitWriter& out, const WirePlayer& from, const WirePlayer& to) {
  q3::write_player_fields(out, from, to);
  q3::write_arrays(out, player_arrays, from, to);
}

void read_player(q3::BitReader& in, WirePlayer& player) {
  q3::read_player_fields(in, player);
  q3::read_arrays(in, player_arrays, player);
}

}  // namespace gentity::net::oa
