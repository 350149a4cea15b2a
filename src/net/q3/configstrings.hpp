// The numbered texts that every client holds a copy of. Together they always fit in a gamestate.
#pragma once

#include <array>
#include <string>

#include "net/q3/limits.hpp"

namespace gentity::net::q3 {

class Configstrings {
 public:
  explicit Configstrings(std::size_t longest_message);

  /// For a new map, whose clients are all sent a gamestate.
  void clear();
  /// Returns false if there is no room for the text. The old text then stays, since clients cannot do without some.
  bool set(int index, std::string_view text);
  [[nodiscard]] const std::string& text(int index) const { return entries_.at(index).text; }

  /// Counts all changes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] std::uint64_t revision_of(int index) const { return entries_.at(index).revision; }

 private:
  struct Entry {
    std::string text;
    std::uint64_t revision = 0;
  };

  std::array<Entry, configstring::count> entries_;
  std::uint64_t revision_ = 0;
  std::size_t bytes_ = 0;
  std::size_t bits_ = 0;
  std::size_t most_bits_;
};

}  // namespace gentity::net::q3
