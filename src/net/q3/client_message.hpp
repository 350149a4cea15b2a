// What a client sends once connected: acknowledgements, reliable commands and moves.
#pragma once

#include <vector>

#include "net/q3/messages.hpp"
#include "net/q3/wire_format.hpp"

namespace gentity::net::q3 {

struct ClientMessage {
  ClientHeader header;
  std::vector<NumberedCommand> commands;
  bool has_base = false;  ///< The acknowledged message held a snapshot that the client could use.
  std::vector<MoveFields> moves;
};

/// Reuses the memory of `message`. A malformed one leaves the reader failed.
void read_client_message(BitReader& in, const WireFormat& format, std::int32_t key, ClientMessage& message);
void write_client_message(BitWriter& out, const WireFormat& format, std::int32_t key, const ClientMessage& message);

}  // namespace gentity::net::q3
