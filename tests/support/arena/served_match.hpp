// Plays an input script on gentity's server, with a headless client for each player, as `peer match` does on the stock
// one.
#pragma once

#include <filesystem>
#include <string>

#include "app/input_script.hpp"

namespace gentity::test {

/// Returns what `peer match` would write, from the first frame in which a client can connect, and without a header.
/// `settings` hold from the start, and `home` has the operator's files. Throws if the server cannot follow the script.
std::string record_served_match(const std::string& map, const InputScript& script,
                                const std::vector<KeyValue>& settings, const std::filesystem::path& home);

}  // namespace gentity::test
