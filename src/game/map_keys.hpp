// One map entity's keys, looked up by the original's two rules.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gentity/key_value.hpp"
#include "gentity/math.hpp"

namespace gentity {

struct KeyRules {
  /// The keys that the game reads for every class, beyond Quake 3's. Those ignore letter case, the last duplicate wins,
  /// and a backslash escapes. For any other key the first duplicate wins, and the text is taken as it is.
  std::span<const std::string_view> more_common_keys;
  bool class_keys_need_exact_case = false;
};

class MapKeys {
 public:
  MapKeys(std::span<const KeyValue> pairs, const KeyRules& rules) : pairs_(pairs), rules_(rules) {}

  /// For "angles", `angle v` counts as "0 v 0".
  [[nodiscard]] std::optional<std::string> find(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key) const { return find(key).value_or(""); }
  [[nodiscard]] int integer(std::string_view key) const;
  [[nodiscard]] Vec3 vector(std::string_view key) const;

  /// A pair that the game will not read as its author probably meant, and why.
  [[nodiscard]] std::optional<std::string> surprise() const;

  [[nodiscard]] bool is_common(std::string_view key) const;
  [[nodiscard]] std::span<const KeyValue> pairs() const { return pairs_; }

 private:
  std::span<const KeyValue> pairs_;
  const KeyRules& rules_;
};

}  // namespace gentity
