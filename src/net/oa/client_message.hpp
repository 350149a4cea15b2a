// What a client sends once connected: acknowledgements, reliable commands and moves.
#pragma once

#include <vector>

#include "gentity/player_state.hpp"
#include "net/q3/messages.hpp"

namespace gentity::net::oa {

struct ClientMessage {
  q3::ClientHeader header;
  std::vector<q3::NumberedCommand> commands;
  bool has_base = false;       ///< The acknowledged message held a snapshot that the client could use.
  std::vector<Command> moves;  ///< Their times are those of the wire.
};

/// Reuses the memory of `message`. A malformed one leaves the reader failed.
void read_client_message(q3::BitReader& in, std::int32_t key, ClientMessage& message);
void write_client_message(q3::BitWriter& out, std::int32_t key, const ClientMessage& message);

}  // namespace gentity::net::oa
