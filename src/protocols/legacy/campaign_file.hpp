// Reads the `scripts/*.campaign` files.
#pragma once

#include "engine/content/store.hpp"
#include "gentity/diagnostic.hpp"

namespace gentity::server::legacy {

struct Campaign {
  static constexpr std::size_t most_maps = 10;

  std::string name;               ///< Its `shortname`, in lower case.
  std::vector<std::string> maps;  ///< Never empty. Each is a plain name, which leads to no other file than a map's.
  std::string file;               ///< The game path of the file, which clients need for the briefing.
};

/// A campaign that cannot be played is left out, with a warning.
std::vector<Campaign> read_campaigns(const GameFile& file, std::vector<Diagnostic>& warnings);

}  // namespace gentity::server::legacy
