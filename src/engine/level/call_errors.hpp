// The checks that the public API's functions share. Each throws `CallError`.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "gentity/level.hpp"

namespace gentity {

/// No coordinate, speed or amount that a mod gives is greater, so that the game's sums and products stay finite.
inline constexpr double largest_number = 1e6;
/// The largest health, armor, ammunition or score that fits the 16 bits in which player states are sent.
inline constexpr double largest_player_stat = 32767;

/// Returns "there is no `what` `name`", with a suggestion or the list of choices.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> names);

/// Returns an iterator to the item that has this name.
template <class NameOf = std::identity>
auto find_named(std::string_view what, std::string_view name, const auto& items, NameOf name_of = {}) {
  if (const auto found = std::ranges::find(items, name, name_of); found != items.end()) return found;
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(std::invoke(name_of, item));
  throw CallError(unknown_name(what, name, names));
}

void require_within(std::string_view what, double value, double low, double high);
void require_vector(std::string_view what, Vec3 vector);
/// At most about 11 days, since clients hold times in 32 bits.
void require_duration(Time duration);

/// Returns the index of the class.
std::uint16_t require_class(const Definitions& definitions, std::string_view classname);

}  // namespace gentity
