#include "net/q3/configstrings.hpp"

#include <algorithm>

#include "net/q3/bits.hpp"
#include "net/q3/text.hpp"

namespace gentity::net::q3 {
namespace {

/// The margin is for the moment between two changes.
constexpr std::size_t most_bytes = configstring::most_bytes - 1000;
/// In a gamestate, for the commands that are on their way.
constexpr std::size_t spare_bytes = 3380;

std::size_t bytes_in(std::string_view text) { return text.empty() ? 0 : text.size() + 1; }

std::size_t bits_in(std::string_view text) {
  constexpr std::size_t heading = 30;
  return text.empty() ? 0 : heading + coded_bits(text);
}

}  // namespace

Configstrings::Configstrings(std::size_t longest_message) : most_bits_((longest_message - spare_bytes) * 8) {}

void Configstrings::clear() {
  for (int index = 0; index < configstring::count; ++index) set(index, "");
}

bool Configstrings::set(int index, std::string_view text) {
  Entry& entry = entries_.at(index);
  if (text == entry.text) return true;
  std::string next = cleaned(text);
  std::ranges::replace(next, '"', '\'');  // it travels in quotes

  const std::size_t bytes = bytes_ - bytes_in(entry.text) + bytes_in(next);
  const std::size_t bits = bits_ - bits_in(entry.text) + bits_in(next);
  if (next.size() > configstring::longest_sent || bytes > most_bytes || bits > most_bits_) return false;
  bytes_ = bytes;
  bits_ = bits;
  if (next != entry.text) entry = {std::move(next), ++revision_};
  return true;
}

}  // namespace gentity::net::q3
