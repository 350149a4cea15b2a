#include "game/map_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace gentity {
namespace {

constexpr auto quake_common_keys = std::to_array<std::string_view>(
    {"classname", "origin", "angles", "angle", "spawnflags", "target", "targetname", "team", "health", "model",
     "model2", "message", "count", "dmg", "speed", "wait", "random", "targetShaderName", "targetShaderNewName"});

/// `\n` is a line break. Before anything else the backslash stays, and swallows that character.
std::string unescaped(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escapes = text[i] == '\\' && i + 1 < text.size();
    result += escapes && text[i + 1] == 'n' ? '\n' : text[i];
    if (escapes) ++i;
  }
  return result;
}

}  // namespace

bool MapKeys::is_common(std::string_view key) const {
  const auto matches = [&](std::string_view common) { return equal_ignoring_case(common, key); };
  return std::ranges::any_of(quake_common_keys, matches) || std::ranges::any_of(rules_.more_common_keys, matches);
}

std::optional<std::string> MapKeys::find(std::string_view key) const {
  std::optional<std::string> found;
  for (const KeyValue& pair : pairs_) {
    if (key == "angles" && equal_ignoring_case(pair.key, "angle")) {
      found = fmt::format("0 {} 0", leading_float(pair.value));
    } else if (equal_ignoring_case(pair.key, key)) {
      if (is_common(key)) {
        found = unescaped(pair.value);
      } else if (!rules_.class_keys_need_exact_case || pair.key == key) {
        return pair.value;
      }
    }
  }
  return found;
}

int MapKeys::integer(std::string_view key) const { return leading_int(text(key)); }

Vec3 MapKeys::vector(std::string_view key) const { return leading_vector(text(key)); }

std::optional<std::string> MapKeys::surprise() const {
  for (const KeyValue& pair : pairs_) {
    if (pair.value.find('\\') == std::string::npos || !is_common(pair.key)) continue;
    if (const std::string read = unescaped(pair.value); read != pair.value && read.find('\\') != std::string::npos) {
      return fmt::format("the game drops the character after a backslash, and reads {} as {}", pair.key,
                         in_quotes(read));
    }
  }
  return std::nullopt;
}

}  // namespace gentity
