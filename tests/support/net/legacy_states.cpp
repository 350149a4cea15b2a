#include "support/net/legacy_states.hpp"

#include <fmt/core.h>

#include <cmath>
#include <span>
#include <sstream>
#include <stdexcept>

#include "net/et/field_names.hpp"
#include "platform/file.hpp"

namespace gentity::test {
namespace {

using net::et::WirePlayer;
using nlohmann::json;

/// The arrays of a player state that are not in the table of fields.
template <class Player>
auto arrays_of(Player& player) {
  using Elements = std::span<std::remove_reference_t<decltype(player.stats[0])>>;
  return std::array<std::pair<std::string_view, Elements>, 6>{{{"stats", player.stats},
                                                               {"persistant", player.persistent},
                                                               {"holdable", player.holdable},
                                                               {"powerups", player.powerups},
                                                               {"ammo", player.ammo},
                                                               {"ammoclip", player.clip}}};
}

/// A key such as `origin` stands for the fields `origin[0]`, `origin[1]` and so on, which follow each other.
void read_key(std::span<std::uint32_t> values, std::span<const std::string_view> names,
              std::span<const std::int8_t> widths, const std::string& key, const json& value) {
  std::size_t found = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].starts_with(key) || (names[i].size() > key.size() && names[i][key.size()] != '[')) continue;
    const json& element = value.is_array() ? value.at(found) : value;
    ++found;
    if (element.is_null()) {
      values[i] = 0;
    } else if (widths[i] == net::q3::real) {
      values[i] = std::bit_cast<std::uint32_t>(element.get<float>() + 0.0F);
    } else {
      values[i] = net::q3::as_received(static_cast<std::uint32_t>(element.get<std::int64_t>()), widths[i]);
    }
  }
  if (found == 0) throw std::runtime_error("no field is called " + key);
}

std::vector<FieldDifference> field_differences(std::span<const std::uint32_t> recorded,
                                               std::span<const std::uint32_t> ours,
                                               std::span<const std::string_view> names,
                                               std::span<const std::int8_t> widths, double tolerance) {
  std::vector<FieldDifference> found;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (recorded[i] == ours[i]) continue;
    const bool is_real = widths[i] == net::q3::real;
    const auto number = [&](std::uint32_t bits) {
      return is_real ? double{std::bit_cast<float>(bits)} : static_cast<double>(static_cast<std::int32_t>(bits));
    };
    if (is_real && std::abs(number(recorded[i]) - number(ours[i])) <= tolerance) continue;
    found.push_back({std::string(names[i]), number(recorded[i]), number(ours[i])});
  }
  return found;
}

}  // namespace

std::vector<json> json_lines(const std::filesystem::path& file) {
  std::vector<json> lines;
  std::istringstream text(read_file(file));
  for (std::string line; std::getline(text, line);) lines.push_back(json::parse(line));
  return lines;
}

std::string from_hex(std::string_view hex) {
  std::string bytes;
  for (; !hex.empty(); hex.remove_prefix(2)) bytes += static_cast<char>(std::stoi(std::string(hex, 0, 2), nullptr, 16));
  return bytes;
}

net::et::WireEntity legacy_entity(const json& recorded, std::uint32_t number) {
  net::et::WireEntity entity;
  entity.number = number;
  for (const auto& [key, value] : recorded.items()) {
    read_key(entity.values, net::et::entity_field_names, net::et::entity_widths, key, value);
  }
  return entity;
}

WirePlayer legacy_player(const json& recorded, WirePlayer base) {
  const auto arrays = arrays_of(base);
  for (const auto& item : recorded.items()) {
    const auto array = std::ranges::find_if(arrays, [&](const auto& each) { return each.first == item.key(); });
    if (array == arrays.end()) {
      read_key(base.values, net::et::player_field_names, net::et::player_widths, item.key(), item.value());
      continue;
    }
    std::ranges::fill(array->second, 0);
    if (item.value().is_null()) continue;
    for (const auto& [index, value] : item.value().items()) array->second[std::stoul(index)] = value;
  }
  return base;
}

net::et::WireMove legacy_move(const json& recorded) {
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(recorded.at(i).get<int>()); };
  const auto push = [&](std::size_t i) { return static_cast<std::int8_t>(recorded.at(i).get<int>()); };
  const auto angle = [&](std::size_t i) { return static_cast<std::uint16_t>(recorded.at(i).get<int>()); };
  return {recorded.at(0), {angle(1), angle(2), angle(3)},
          push(4),        push(5),
          push(6),        byte(7),
          byte(8),        byte(9),
          byte(10),       byte(11),
          byte(12)};
}

std::vector<FieldDifference> differences(const net::et::WireEntity& recorded, const net::et::WireEntity& ours,
                                         double tolerance) {
  return field_differences(recorded.values, ours.values, net::et::entity_field_names, net::et::entity_widths,
                           tolerance);
}

std::vector<FieldDifference> differences(const WirePlayer& recorded, const WirePlayer& ours, double tolerance) {
  std::vector<FieldDifference> found =
      field_differences(recorded.values, ours.values, net::et::player_field_names, net::et::player_widths, tolerance);
  const auto theirs = arrays_of(recorded);
  const auto own = arrays_of(ours);
  for (std::size_t array = 0; array < theirs.size(); ++array) {
    const auto& [name, elements] = theirs[array];
    for (std::size_t i = 0; i < elements.size(); ++i) {
      if (elements[i] == own[array].second[i]) continue;
      found.push_back({fmt::format("{}[{}]", name, i), static_cast<double>(elements[i]),
                       static_cast<double>(own[array].second[i])});
    }
  }
  return found;
}

std::string describe(const std::vector<FieldDifference>& found) {
  std::string text;
  for (const auto& [field, recorded, ours] : found) {
    text += fmt::format("{}{} is {:.10g}, recorded {:.10g}", text.empty() ? "" : "; ", field, ours, recorded);
  }
  return text;
}

}  // namespace gentity::test
