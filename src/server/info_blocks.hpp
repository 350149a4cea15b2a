// Reads the games' lists of blocks in braces, each with one key and its value to a line: bots and custom votes.
#pragma once

#include "engine/content/store.hpp"
#include "gentity/diagnostic.hpp"
#include "gentity/key_value.hpp"

namespace gentity::server {

struct InfoBlock {
  int line = 0;                 ///< Of its opening brace.
  std::vector<KeyValue> pairs;  ///< The keys are in lower case.

  /// The last value of a key, or the fallback if that is missing or empty.
  [[nodiscard]] std::string value(std::string_view key, std::string_view fallback = "") const;
};

/// What cannot be read is left out, with a warning.
std::vector<InfoBlock> read_info_blocks(const GameFile& file, std::vector<Diagnostic>& warnings);

}  // namespace gentity::server
