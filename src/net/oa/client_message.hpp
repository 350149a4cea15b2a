// What a client sends once connected: acknowledgements, reliable commands and moves.
#pragma once

#include <optional>
#include <vector>

#include "gentity/player_state.hpp"
#include "net/oa/bits.hpp"

namespace gentity::net::oa {

struct NumberedCommand {
  std::int32_t number = 0;
  std::string text;

  friend bool operator==(const NumberedCommand&, const NumberedCommand&) = default;
};

/// The part that can be read before unscrambling.
struct ClientHeader {
  std::int32_t server_id = 0;  ///< Says which level the client has loaded; 0 for none.
  std::int32_t message_ack = 0;
  std::int32_t command_ack = 0;
};

struct ClientMessage {
  ClientHeader header;
  std::vector<NumberedCommand> commands;
  bool has_base = false;       ///< The acknowledged message held a snapshot that the client could use.
  std::vector<Command> moves;  ///< Their times are those of the wire.
};

/// What moves are XORed with. The text is that of the server command that the message acknowledges.
std::int32_t move_key(std::int32_t checksum_feed, std::int32_t message_ack, std::string_view command);

ClientHeader read_client_header(BitReader& in);
/// Reuses the memory of `message`. A malformed one leaves the reader failed.
void read_client_message(BitReader& in, std::int32_t key, ClientMessage& message);
void write_client_message(BitWriter& out, std::int32_t key, const ClientMessage& message);

}  // namespace gentity::net::oa
