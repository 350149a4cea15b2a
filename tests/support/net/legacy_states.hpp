// Reads the states in recordings of ET: Legacy, and names the fields in which two states differ.
#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <vector>

#include "net/et/states.hpp"

namespace gentity::test {

/// The lines of a `.jsonl` or `.jsonl.gz` file.
std::vector<nlohmann::json> json_lines(const std::filesystem::path& file);
std::string from_hex(std::string_view hex);

// These throw if a key is not the name of a field.

net::et::WireEntity legacy_entity(const nlohmann::json& recorded, std::uint32_t number = 0);
/// Keys that are left out keep the values of `base`, and a null makes all of a key's values zero.
net::et::WirePlayer legacy_player(const nlohmann::json& recorded, net::et::WirePlayer base = {});
net::et::WireMove legacy_move(const nlohmann::json& recorded);

struct FieldDifference {
  std::string field;  ///< Such as "origin[2]", "stats[0]" or "ammoclip[8]".
  double recorded = 0;
  double ours = 0;
};

/// Floats may differ by the tolerance. The entities' numbers are not compared.
std::vector<FieldDifference> differences(const net::et::WireEntity& recorded, const net::et::WireEntity& ours,
                                         double tolerance = 0);
std::vector<FieldDifference> differences(const net::et::WirePlayer& recorded, const net::et::WirePlayer& ours,
                                         double tolerance = 0);

/// Such as "weapon is 3, recorded 8; stats[0] is 90, recorded 100". Empty for none.
std::string describe(const std::vector<FieldDifference>& found);

}  // namespace gentity::test
