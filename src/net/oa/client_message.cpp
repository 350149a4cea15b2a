#include "net/oa/client_message.hpp"

#include <utility>

#include "net/oa/limits.hpp"

namespace gentity::net::oa {
namespace {

constexpr std::array<int, 8> move_widths{16, 16, 16, 8, 8, 8, 16, 8};
using MoveFields = std::array<std::uint32_t, move_widths.size()>;

MoveFields fields_of(const Command& move) {
  const auto byte = [](std::int8_t value) { return static_cast<std::uint8_t>(value); };
  return {move.angles[0],   move.angles[1], move.angles[2], byte(move.forward),
          byte(move.right), byte(move.up),  move.buttons,   move.weapon};
}

Command move_from(std::int32_t time, const MoveFields& fields) {
  const auto word = [&](int field) { return static_cast<std::uint16_t>(fields[field]); };
  const auto push = [&](int field) { return std::max<std::int8_t>(static_cast<std::int8_t>(fields[field]), -127); };
  return {.time = Time(time),
          .angles = {word(0), word(1), word(2)},
          .buttons = word(6),
          .weapon = static_cast<std::uint8_t>(fields[7]),
          .forward = push(3),
          .right = push(4),
          .up = push(5)};
}

Command read_move(q3::BitReader& in, std::uint32_t key, const Command& previous) {
  const std::uint32_t time = in.bit() ? static_cast<std::uint32_t>(previous.time.count()) + in.read(8) : in.read(32);
  MoveFields fields = fields_of(previous);
  if (in.bit()) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (in.bit()) fields[i] = in.read(move_widths[i]) ^ key ^ time;
    }
  }
  return move_from(static_cast<std::int32_t>(time), fields);
}

void write_move(q3::BitWriter& out, std::uint32_t key, const Command& previous, const Command& move) {
  const auto time = static_cast<std::uint32_t>(move.time.count());
  const Time step = move.time - previous.time;
  const bool is_short = step >= 0ms && step < 256ms;
  out.bit(is_short);
  out.write(is_short ? step.count() : time, is_short ? 8 : 32);

  const MoveFields before = fields_of(previous);
  const MoveFields fields = fields_of(move);
  out.bit(fields != before);
  for (std::size_t i = 0; fields != before && i < fields.size(); ++i) {
    out.bit(fields[i] != before[i]);
    if (fields[i] != before[i]) out.write(fields[i] ^ key ^ time, move_widths[i]);
  }
}

}  // namespace

void read_client_message(q3::BitReader& in, std::int32_t key, ClientMessage& message) {
  message.header = q3::read_client_header(in);
  message.commands.clear();
  message.moves.clear();
  int operation = in.byte();
  for (; operation == q3::client_op::command && std::ssize(message.commands) <= commands_kept; operation = in.byte()) {
    message.commands.push_back({in.integer(), in.text(q3::longest_info)});
  }
  message.has_base = operation == q3::client_op::moves_with_base;
  if (operation == q3::client_op::moves_with_base || operation == q3::client_op::moves_without_base) {
    const int count = in.byte();
    if (count < 1 || count > q3::most_moves) return in.fail();
    Command move;
    for (int i = 0; i < count; ++i) message.moves.push_back(move = read_move(in, key, move));
    operation = in.byte();
  }
  if (operation != q3::client_op::end) in.fail();
}

void write_client_message(q3::BitWriter& out, std::int32_t key, const ClientMessage& message) {
  out.integer(message.header.server_id);
  out.integer(message.header.message_ack);
  out.integer(message.header.command_ack);
  for (const auto& [number, text] : message.commands) {
    out.byte(q3::client_op::command);
    out.integer(number);
    out.text(text);
  }
  if (!message.moves.empty()) {
    out.byte(message.has_base ? q3::client_op::moves_with_base : q3::client_op::moves_without_base);
    out.byte(message.moves.size());
    Command previous;
    for (const Command& move : message.moves) write_move(out, key, std::exchange(previous, move), move);
  }
  out.byte(q3::client_op::end);
}

}  // namespace gentity::net::oa
