// A client's reading of `cs`, and of the `bcs0`, `bcs1` and `bcs2` that carry a long configstring in parts.
#pragma once

#include <optional>
#include <span>
#include <string>

namespace gentity::net::q3 {

class ConfigstringCommands {
 public:
  struct Change {
    int index = 0;     ///< Unchecked.
    std::string text;  ///< If it is longer than `configstring::longest`, the command was one too many.
  };

  /// Nothing for another command, or for a part that is not the last.
  std::optional<Change> take(std::span<const std::string> words);

 private:
  std::string parts_;
};

}  // namespace gentity::net::q3
