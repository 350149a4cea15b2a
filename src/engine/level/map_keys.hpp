// The keys that every entity has, and how the original games look a key up in one map entity.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/keys.hpp"

namespace gentity {

/// A key that the game reads for entities of any class.
struct CommonKey {
  /// How the key is found among an entity's pairs.
  enum class Lookup : std::uint8_t {
    field,      ///< Letter case is ignored, the last duplicate wins, and a backslash escapes.
    spawn_var,  ///< The first duplicate wins, and its text is taken as it is. A class's own keys are found this way.
  };

  std::string_view name;
  KeyDescription::Kind kind = KeyDescription::Kind::text;
  std::string_view help;  ///< Empty if the key is only read into parts, which declare its type and help themselves.
  Lookup lookup = Lookup::field;
  Choices choices;

  constexpr operator std::string_view() const { return name; }
};

/// The keys that the spawner itself reads.
namespace common_key {
using enum KeyDescription::Kind;
using enum CommonKey::Lookup;
inline constexpr CommonKey classname{"classname", text, "What it is. Letter case matters."};
inline constexpr CommonKey origin{"origin", vector, "Where it is."};
inline constexpr CommonKey angles{"angles", vector, "Its pitch, yaw and roll."};
inline constexpr CommonKey angle{"angle", real, "Its yaw alone."};
inline constexpr CommonKey spawnflags{"spawnflags", integer, "The sum of its flags."};
inline constexpr CommonKey health{"health", integer, "Damage that it can take, if its class can be hurt."};
inline constexpr CommonKey targetname{"targetname", text, "The name by which others find it."};
inline constexpr CommonKey target{"target", text, "The targetname of what it fires or aims at."};
inline constexpr CommonKey model{"model", text, "For a brush class, its brushes. The compiler writes this."};
// A game with `GameConstants::boxes_stand_for_brushes` lists these three among its own.
inline constexpr CommonKey mins{
    "mins", vector, "For a brush class with no `model`, the least corner of a box that stands in.", spawn_var};
inline constexpr CommonKey maxs{"maxs", vector, "That box's greatest corner.", spawn_var};
inline constexpr CommonKey contents{"contents", integer, "What that box is made of.", spawn_var};
}  // namespace common_key

/// What one game adds to the keys, and the rules of lookup, that both games have.
struct GameKeys {
  std::span<const CommonKey> common;
  bool class_keys_need_exact_case = false;

  /// The common keys that have help, for the linter and the class reference: both games' first, then this game's.
  [[nodiscard]] std::vector<KeyDescription> describe() const;
};

/// Looks keys up in the pairs of one map entity.
class MapKeys {
 public:
  MapKeys(std::span<const KeyValue> pairs, const GameKeys& rules) : pairs_(pairs), rules_(rules) {}

  /// For "angles", `angle v` counts as "0 v 0".
  [[nodiscard]] std::optional<std::string> find(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key) const { return find(key).value_or(""); }
  [[nodiscard]] int integer(std::string_view key) const;
  [[nodiscard]] Vec3 vector(std::string_view key) const;

  /// A warning about the first value in which the game drops the character after a backslash, if there is one.
  [[nodiscard]] std::optional<std::string> backslash_warning() const;

  /// Whether the key is found by `CommonKey::Lookup::field`.
  [[nodiscard]] bool is_common(std::string_view key) const;
  [[nodiscard]] std::span<const KeyValue> pairs() const { return pairs_; }

 private:
  std::span<const KeyValue> pairs_;
  const GameKeys& rules_;
};

}  // namespace gentity
