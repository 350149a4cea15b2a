// Numbers the messages of a connection, cuts long ones into fragments, and scrambles them. It never retransmits.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace gentity::net::q3 {

using SendDatagram = std::function<void(std::string_view datagram)>;

/// The number by which a client tells its packets from others of the same host. Nothing if the datagram is too short.
std::optional<std::uint16_t> qport_of(std::string_view datagram);

class Channel {
 public:
  enum class Side : std::uint8_t { server, client };

  /// A fragmented message of more than `longest_message` bytes is dropped on arrival.
  Channel(Side side, std::uint16_t qport, std::size_t longest_message)
      : side_(side), qport_(qport), longest_message_(longest_message) {}

  [[nodiscard]] std::uint32_t next_sequence() const { return sent_ + 1; }
  /// Returns the bytes sent, with the IP and UDP headers that a rate counts.
  std::size_t send(std::string_view message, const SendDatagram& send_datagram);

  /// Sends a copy of the latest message. The receiver takes the pieces that it still lacks, and never the whole twice.
  std::size_t repeat(std::string_view message, const SendDatagram& send_datagram);

  /// The message that this datagram completes, until the next call. Null for a fragment, and for what is old or bad.
  std::string* receive(std::string_view datagram);
  /// The latest message proved to be sound. Only this makes earlier ones old, so a forged number does no harm.
  void accept() { accepted_ = arriving_; }
  /// Of the message that `receive` returned.
  [[nodiscard]] std::uint32_t arriving() const { return arriving_; }

 private:
  Side side_;
  std::uint16_t qport_;
  std::size_t longest_message_;
  std::uint32_t sent_ = 0;
  std::uint32_t accepted_ = 0;
  std::uint32_t arriving_ = 0;
  std::uint32_t fragment_sequence_ = 0;
  std::string fragments_;
  std::string message_;
  std::string datagram_;
};

/// Each also unscrambles. The key is the text of the other end's command that the message acknowledges.
void scramble_to_client(std::string& message, std::int32_t challenge, std::uint32_t sequence, std::string_view key);
void scramble_to_server(std::string& message, std::int32_t challenge, std::int32_t server_id, std::int32_t message_ack,
                        std::string_view key);

}  // namespace gentity::net::q3
