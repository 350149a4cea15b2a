// Reads the file that `g_sprees` names: sections such as [kspree], each with lines of `key = value`.
#pragma once

#include "games/arena/sprees.hpp"

namespace gentity::server::openarena {

inline constexpr std::size_t largest_spree_file = std::size_t{64} << 10;
inline constexpr std::size_t most_sprees = 256;

struct SpreeFile {
  std::vector<arena::Spree> sprees;
  std::vector<std::string> warnings;  ///< Each begins with the file's name, and its line if it has one.
};

/// What is wrong is left out, with a warning.
SpreeFile read_sprees(std::string_view text, std::string_view file_name);

}  // namespace gentity::server::openarena
