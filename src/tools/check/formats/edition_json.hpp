// The `edition` member of the JSON that `check`, `graph` and `classes` print.
#pragma once

#include "app/map_json.hpp"

namespace gentity::check {

/// Writes null for the arena game.
inline JsonWriter& write_edition(JsonWriter& json, std::optional<Edition> edition) {
  return gentity::write_edition(json, edition ? GameKind::et : GameKind::arena, edition.value_or(Edition::legacy));
}

/// The edition of the first report or catalog that has one.
std::optional<Edition> first_edition(const auto& subjects) {
  for (const auto& subject : subjects) {
    if (subject.edition) return subject.edition;
  }
  return std::nullopt;
}

}  // namespace gentity::check
