#include "net/q3/messages.hpp"

namespace gentity::net::q3 {

std::int32_t move_key(std::int32_t checksum_feed, std::int32_t message_ack, std::string_view command) {
  std::int32_t sum = 0;
  std::int32_t factor = 119;
  // High bytes count as negative, as they do for ET: Legacy on x86. gentity's server sends none.
  for (const unsigned char letter : command.substr(0, 32)) sum += (letter < 128 ? letter : letter - 256) * factor++;
  return checksum_feed ^ message_ack ^ sum ^ sum >> 10 ^ sum >> 20;
}

ClientHeader read_client_header(BitReader& in) { return {in.integer(), in.integer(), in.integer()}; }

void write_command(BitWriter& out, std::int32_t number, std::string_view text) {
  out.byte(server_op::command);
  out.integer(number);
  out.text(text);
}

void write_end(BitWriter& out) { out.byte(server_op::end); }

}  // namespace gentity::net::q3
