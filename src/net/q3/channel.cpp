#include "net/q3/channel.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

namespace gentity::net::q3 {
namespace {

constexpr std::size_t fragment_bytes = 1300;
constexpr std::uint32_t fragment_bit = 1U << 31;
constexpr std::size_t ip_and_udp_headers = 28;
/// So many bytes at the front of a message are not scrambled: they hold the numbers from which its key is found.
constexpr std::size_t clear_to_client = 4;
constexpr std::size_t clear_to_server = 12;

template <class Integer>
void append(std::string& bytes, Integer value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
}

template <class Integer>
bool take(std::string_view& bytes, Integer& value) {
  if (bytes.size() < sizeof(value)) return false;
  bytes.copy(reinterpret_cast<char*>(&value), sizeof(value));
  bytes.remove_prefix(sizeof(value));
  return true;
}

void scramble(std::string& message, std::size_t first, std::uint32_t seed, std::string_view key) {
  if (key.empty()) key = std::string_view("\0", 1);
  if (message.size() <= first) return;
  const std::span<char> bytes = std::span(message).subspan(first);

  // The stream repeats after four rounds of the key, so eight are a whole number of both periods and words.
  using Word = std::uint64_t;
  std::vector<Word> stream(std::min(key.size(), bytes.size() / sizeof(Word) + 1));
  std::size_t letter = 0;
  for (Word& word : stream) {
    for (std::size_t at = 0; at < sizeof(Word); ++at) {
      seed ^= static_cast<unsigned char>(key[letter]) << (first + at) % 2;
      word |= Word{seed & 255} << 8 * at;
      if (++letter == key.size()) letter = 0;
    }
  }
  std::size_t at = 0;
  std::size_t next = 0;
  for (; at + sizeof(Word) <= bytes.size(); at += sizeof(Word)) {
    Word word = 0;
    std::memcpy(&word, &bytes[at], sizeof(word));
    word ^= stream[next];
    std::memcpy(&bytes[at], &word, sizeof(word));
    if (++next == stream.size()) next = 0;
  }
  for (; at < bytes.size(); ++at) bytes[at] = static_cast<char>(bytes[at] ^ stream[next] >> 8 * (at % sizeof(Word)));
}

}  // namespace

std::optional<std::uint16_t> qport_of(std::string_view datagram) {
  std::uint32_t sequence = 0;
  std::uint16_t qport = 0;
  return take(datagram, sequence) && take(datagram, qport) ? std::optional(qport) : std::nullopt;
}

std::size_t Channel::send(std::string_view message, const SendDatagram& send_datagram) {
  ++sent_;
  return repeat(message, send_datagram);
}

std::size_t Channel::repeat(std::string_view message, const SendDatagram& send_datagram) {
  const bool is_fragmented = message.size() >= fragment_bytes;
  std::size_t total = 0;
  // A full piece is never the last, so the last may be empty.
  for (std::size_t offset = 0; offset <= message.size(); offset += fragment_bytes) {
    const std::string_view fragment = message.substr(offset, fragment_bytes);
    datagram_.clear();
    append(datagram_, is_fragmented ? sent_ | fragment_bit : sent_);
    if (side_ == Side::client) append(datagram_, qport_);
    if (is_fragmented) {
      append(datagram_, static_cast<std::uint16_t>(offset));
      append(datagram_, static_cast<std::uint16_t>(fragment.size()));
    }
    send_datagram(datagram_.append(fragment));
    total += datagram_.size() + ip_and_udp_headers;
  }
  return total;
}

std::string* Channel::receive(std::string_view datagram) {
  std::uint32_t header = 0;
  std::uint16_t qport = qport_;
  if (!take(datagram, header) || (side_ == Side::server && !take(datagram, qport)) || qport != qport_) return nullptr;
  const std::uint32_t sequence = header & ~fragment_bit;
  if (sequence <= accepted_) return nullptr;
  if ((header & fragment_bit) == 0) {
    arriving_ = sequence;
    return &message_.assign(datagram);
  }

  std::uint16_t offset = 0;
  std::uint16_t length = 0;
  if (!take(datagram, offset) || !take(datagram, length) || length > datagram.size()) return nullptr;
  if (sequence != fragment_sequence_) fragments_.clear();
  fragment_sequence_ = sequence;
  if (offset != fragments_.size() || std::size_t{offset} + length > longest_message_) return nullptr;
  fragments_.append(datagram.substr(0, length));
  if (length == fragment_bytes) return nullptr;
  arriving_ = sequence;
  message_.swap(fragments_);
  fragments_.clear();
  return &message_;
}

void scramble_to_client(std::string& message, std::int32_t challenge, std::uint32_t sequence, std::string_view key) {
  scramble(message, clear_to_client, challenge ^ sequence, key);
}

void scramble_to_server(std::string& message, std::int32_t challenge, std::int32_t server_id, std::int32_t message_ack,
                        std::string_view key) {
  scramble(message, clear_to_server, challenge ^ server_id ^ message_ack, key);
}

}  // namespace gentity::net::q3
