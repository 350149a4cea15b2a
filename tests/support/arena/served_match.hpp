// Plays an input script on gentity's server, with a headless client for each player, as `peer match` does on the stock
// one.
#pragma once

#include <filesystem>
#include <string>

#include "app/input_script.hpp"

namespace gentity::test {

struct MatchConditions {
  std::vector<KeyValue> settings;  ///< These hold from the start.
  std::filesystem::path home;      ///< Has the operator's files.
  bool only_living = false;        ///< As `peer match --only-living`.
};

/// Returns what `peer match` would write, from the first frame in which a client can connect, and without a header.
/// Throws if the server cannot follow the script.
std::string record_served_match(const std::string& map, const InputScript& script, const MatchConditions& conditions);

}  // namespace gentity::test
