#include "net/q3/connectionless.hpp"

#include <array>
#include <vector>

#include "net/q3/limits.hpp"

namespace gentity::net::q3 {
namespace {

/// User info in its two quotes.
constexpr std::size_t longest_connect_text = longest_info + 2;

/// The adaptive Huffman code of a `connect`. Nodes are stored in the order of their rank: the root first, and last the
/// escape, whose word announces a byte that has not been seen yet.
class AdaptiveHuffman {
 public:
  static constexpr int escape = 256;

  AdaptiveHuffman() : nodes_(1) {
    leaves_.fill(none);
    leaves_[escape] = 0;
  }

  void encode(int byte, std::vector<bool>& bits) {
    const bool is_new = leaves_[byte] == none;
    const auto start = std::ssize(bits);
    for (int at = leaves_[is_new ? escape : byte]; at != 0; at = nodes_[at].parent) {
      bits.push_back(nodes_[nodes_[at].parent].children[1] == at);
    }
    std::reverse(bits.begin() + start, bits.end());
    for (int bit = 7; is_new && bit >= 0; --bit) bits.push_back((byte >> bit & 1) != 0);
    count(byte);
  }

  int decode(const auto& next_bit) {
    int at = 0;
    while (nodes_[at].children[0] != none) at = nodes_[at].children[next_bit()];
    int byte = nodes_[at].symbol;
    if (byte == escape) {
      byte = 0;
      for (int bit = 0; bit < 8; ++bit) byte = byte << 1 | next_bit();
    }
    count(byte);
    return byte;
  }

 private:
  static constexpr int none = -1;

  struct Node {
    int weight = 0;
    int parent = none;
    std::array<int, 2> children{none, none};
    int symbol = escape;
  };

  void count(int byte) {
    int at = leaves_[byte];
    if (at == none) {
      const int branch = leaves_[escape];
      leaves_[byte] = branch + 1;
      leaves_[escape] = branch + 2;
      nodes_[branch].weight = 1;
      nodes_[branch].children = {leaves_[escape], leaves_[byte]};
      nodes_.push_back({.weight = 1, .parent = branch, .symbol = byte});
      nodes_.push_back({.parent = branch});
      at = nodes_[branch].parent;
    }
    for (; at != none; at = nodes_[at].parent) {
      int first = at;
      for (int rank = at - 1; rank >= 0 && nodes_[rank].weight <= nodes_[at].weight; --rank) {
        if (nodes_[rank].weight == nodes_[at].weight && rank != nodes_[at].parent) first = rank;
      }
      swap_nodes(at, first);
      at = first;
      ++nodes_[at].weight;
    }
  }

  /// Each place keeps its parent; the subtrees move.
  void swap_nodes(int a, int b) {
    std::swap(nodes_[a].children, nodes_[b].children);
    std::swap(nodes_[a].symbol, nodes_[b].symbol);
    for (const int at : {a, b}) {
      if (nodes_[at].children[0] == none) {
        leaves_[nodes_[at].symbol] = at;
      } else {
        for (const int child : nodes_[at].children) nodes_[child].parent = at;
      }
    }
  }

  std::vector<Node> nodes_;
  std::array<int, escape + 1> leaves_{};
};

std::string compress(std::string_view text) {
  AdaptiveHuffman code;
  std::vector<bool> bits;
  for (const unsigned char byte : text) code.encode(byte, bits);
  std::string packed{static_cast<char>(text.size() >> 8), static_cast<char>(text.size())};
  packed.resize(2 + bits.size() / 8 + 1);
  for (std::size_t i = 0; i < bits.size(); ++i) packed[2 + i / 8] |= static_cast<char>((bits[i] ? 1 : 0) << i % 8);
  return packed;
}

std::optional<std::string> decompress(std::string_view packed) {
  if (packed.size() < 2) return std::nullopt;
  const std::size_t size = static_cast<unsigned char>(packed[0]) << 8 | static_cast<unsigned char>(packed[1]);
  if (size > longest_connect_text) return std::nullopt;

  std::size_t position = 16;
  const auto next_bit = [&] {
    const std::size_t at = position++;
    return at / 8 < packed.size() ? packed[at / 8] >> at % 8 & 1 : 0;
  };
  AdaptiveHuffman code;
  std::string text;
  while (text.size() < size) {
    text += static_cast<char>(code.decode(next_bit));
    if (position > packed.size() * 8) return std::nullopt;
  }
  return text;
}

}  // namespace

bool is_connectionless(std::string_view datagram) { return datagram.starts_with(connectionless_marker); }

std::optional<std::string> read_connectionless(std::string_view datagram) {
  if (!is_connectionless(datagram)) return std::nullopt;
  const std::string_view text = datagram.substr(connectionless_marker.size());
  if (!text.starts_with(connect_word)) return std::string(text);
  const std::optional<std::string> rest = decompress(text.substr(connect_word.size()));
  return rest ? std::optional(std::string(connect_word) + *rest) : std::nullopt;
}

std::string write_connectionless(std::string_view text) {
  std::string datagram(connectionless_marker);
  if (!text.starts_with(connect_word)) return datagram.append(text);
  return datagram.append(connect_word).append(compress(text.substr(connect_word.size())));
}

}  // namespace gentity::net::q3
