#include "net/q3/client_message.hpp"

#include <utility>

#include "net/q3/limits.hpp"

namespace gentity::net::q3 {
namespace {

/// Changes `move` from the previous one to the next.
void read_move(BitReader& in, std::span<const int> widths, std::uint32_t key, MoveFields& move) {
  const std::uint32_t time = in.bit() ? static_cast<std::uint32_t>(move.time) + in.read(8) : in.read(32);
  move.time = static_cast<std::int32_t>(time);
  if (!in.bit()) return;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    if (in.bit()) move.values[i] = (in.read(widths[i]) ^ key ^ time) & ((1U << widths[i]) - 1);
  }
}

void write_move(BitWriter& out, std::span<const int> widths, std::uint32_t key, const MoveFields& previous,
                const MoveFields& move) {
  const auto time = static_cast<std::uint32_t>(move.time);
  const std::int64_t step = std::int64_t{move.time} - previous.time;
  const bool is_short = step >= 0 && step < 256;
  out.bit(is_short);
  out.write(is_short ? step : time, is_short ? 8 : 32);

  const bool has_changes = move.values != previous.values;
  out.bit(has_changes);
  for (std::size_t i = 0; has_changes && i < widths.size(); ++i) {
    out.bit(move.values[i] != previous.values[i]);
    if (move.values[i] != previous.values[i]) out.write(move.values[i] ^ key ^ time, widths[i]);
  }
}

}  // namespace

void read_client_message(BitReader& in, const WireFormat& format, std::int32_t key, ClientMessage& message) {
  message.header = read_client_header(in);
  message.commands.clear();
  message.moves.clear();
  int operation = in.byte();
  for (; operation == client_op::command && std::ssize(message.commands) <= format.commands_kept;
       operation = in.byte()) {
    message.commands.push_back({in.integer(), in.text(longest_info)});
  }
  message.has_base = operation == client_op::moves_with_base;
  if (operation == client_op::moves_with_base || operation == client_op::moves_without_base) {
    const int count = in.byte();
    if (count < 1 || count > most_moves) return in.fail("a count of moves out of range");
    MoveFields move;
    for (int i = 0; i < count; ++i) {
      read_move(in, format.move_widths, key, move);
      message.moves.push_back(move);
    }
    operation = in.byte();
  }
  if (operation != client_op::end) in.fail("an unknown operation");
}

void write_client_message(BitWriter& out, const WireFormat& format, std::int32_t key, const ClientMessage& message) {
  out.integer(message.header.server_id);
  out.integer(message.header.message_ack);
  out.integer(message.header.command_ack);
  for (const auto& [number, text] : message.commands) {
    out.byte(client_op::command);
    out.integer(number);
    out.text(text);
  }
  if (!message.moves.empty()) {
    out.byte(message.has_base ? client_op::moves_with_base : client_op::moves_without_base);
    out.byte(message.moves.size());
    MoveFields previous;
    for (const MoveFields& move : message.moves) {
      write_move(out, format.move_widths, key, std::exchange(previous, move), move);
    }
  }
  out.byte(client_op::end);
}

}  // namespace gentity::net::q3
