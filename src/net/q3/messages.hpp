// The parts of client and server messages that are the same in all of Quake 3's protocols.
#pragma once

#include "net/q3/bits.hpp"

namespace gentity::net::q3 {

/// The byte that starts each section of a client's message.
namespace client_op {
inline constexpr int moves_with_base = 2;
inline constexpr int moves_without_base = 3;
inline constexpr int command = 4;
inline constexpr int end = 5;
}  // namespace client_op

/// The byte that starts each section of a server's message.
namespace server_op {
inline constexpr int nothing = 1;
inline constexpr int gamestate = 2;
inline constexpr int configstring = 3;
inline constexpr int baseline = 4;
inline constexpr int command = 5;
inline constexpr int download = 6;
inline constexpr int snapshot = 7;
inline constexpr int end = 8;
}  // namespace server_op

namespace snapshot_flag {
inline constexpr int rate_delayed = 1;
inline constexpr int not_active = 2;
inline constexpr int other_level = 4;  ///< Flips at each map change or restart.
}  // namespace snapshot_flag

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

/// What moves are XORed with. The text is that of the server command that the message acknowledges.
std::int32_t move_key(std::int32_t checksum_feed, std::int32_t message_ack, std::string_view command);

ClientHeader read_client_header(BitReader& in);

void write_command(BitWriter& out, std::int32_t number, std::string_view text);
void write_end(BitWriter& out);

}  // namespace gentity::net::q3
