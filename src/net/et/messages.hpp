// Protocol 84's part in the coding of messages: its table, its moves and its player state.
#pragma once

#include "net/et/limits.hpp"
#include "net/et/states.hpp"
#include "net/q3/server_message.hpp"

namespace gentity::net::et {

extern const q3::WireFormat format;

q3::MoveFields fields_of(const WireMove& move);
WireMove move_from(const q3::MoveFields& fields);

void write_player(q3::BitWriter& out, const WirePlayer& from, const WirePlayer& to);
/// Changes `player` from the base to the new state.
void read_player(q3::BitReader& in, WirePlayer& player);

using ServerMessage = q3::ServerMessage<WireSnapshot>;
using ServerMessageReader = q3::ServerMessageReader<WireSnapshot, format>;

}  // namespace gentity::net::et
