#include "engine/level/map_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/core/text.hpp"

namespace gentity {
namespace {

constexpr auto shared_keys = std::to_array<CommonKey>({common_key::classname,
                                                       common_key::origin,
                                                       common_key::angles,
                                                       common_key::angle,
                                                       common_key::spawnflags,
                                                       common_key::health,
                                                       common_key::targetname,
                                                       common_key::target,
                                                       common_key::model,
                                                       {"team"},
                                                       {"model2"},
                                                       {"message"},
                                                       {"count"},
                                                       {"dmg"},
                                                       {"speed"},
                                                       {"wait"},
                                                       {"random"},
                                                       {"targetShaderName"},
                                                       {"targetShaderNewName"}});

struct KeyAlias {
  std::string_view key;
  std::string_view other_name;
};

/// A game that has both names among its common keys reads them into one field.
constexpr auto aliases = std::to_array<KeyAlias>({{"speed", "time"}, {"count", "shard"}, {"spawnitem", "override"}});

/// A key's alias, or the key itself if it has none in this game.
std::string_view other_name_of(const MapKeys& keys, std::string_view key) {
  for (const KeyAlias& alias : aliases) {
    if ((key == alias.key || key == alias.other_name) && keys.is_common(alias.other_name)) {
      return key == alias.key ? alias.other_name : alias.key;
    }
  }
  return key;
}

/// Reads `\n` as a line break. Before any other character the backslash stays, and that character is dropped.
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

std::vector<KeyDescription> GameKeys::describe() const {
  std::vector<KeyDescription> described;
  for (const std::span<const CommonKey> keys : {std::span<const CommonKey>(shared_keys), common}) {
    for (const CommonKey& key : keys) {
      if (key.help.empty()) continue;
      described.push_back({std::string(key.name), std::string(key.help), key.kind});
      described.back().set_choices(key.choices);
    }
  }
  return described;
}

bool MapKeys::is_common(std::string_view key) const {
  const auto matches = [&](const CommonKey& common) {
    return common.lookup == CommonKey::Lookup::field && equal_ignoring_case(common.name, key);
  };
  return std::ranges::any_of(shared_keys, matches) || std::ranges::any_of(rules_.common, matches);
}

std::optional<std::string> MapKeys::find(std::string_view key) const {
  const std::string_view other_name = other_name_of(*this, key);
  std::optional<std::string> found;
  for (const KeyValue& pair : pairs_) {
    if (key == common_key::angles.name && equal_ignoring_case(pair.key, common_key::angle)) {
      found = fmt::format("0 {} 0", leading_float(pair.value));
    } else if (equal_ignoring_case(pair.key, key) || equal_ignoring_case(pair.key, other_name)) {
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

std::optional<std::string> MapKeys::backslash_warning() const {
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
