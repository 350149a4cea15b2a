// Reads `votecustom.cfg`.
#pragma once

#include "engine/content/store.hpp"
#include "gentity/diagnostic.hpp"

namespace gentity::server::openarena {

struct CustomVote {
  std::string name;      ///< What follows `callvote custom`.
  std::string question;  ///< What the voters read.
  std::string command;   ///< A line for the console.
};

inline constexpr std::size_t most_custom_votes = 256;

/// A vote that cannot be used is left out, with a warning.
std::vector<CustomVote> read_custom_votes(const GameFile& file, std::vector<Diagnostic>& warnings);

}  // namespace gentity::server::openarena
