#include "net/q3/configstring_commands.hpp"

#include <utility>

#include "engine/core/text.hpp"
#include "net/q3/limits.hpp"

namespace gentity::net::q3 {

std::optional<ConfigstringCommands::Change> ConfigstringCommands::take(std::span<const std::string> words) {
  const auto word = [&](std::size_t place) { return place < words.size() ? words[place] : std::string_view(); };
  const std::string_view verb = word(0);
  if (verb == "cs") return Change{leading_int(word(1)), std::string(word(2))};
  if (verb != "bcs0" && verb != "bcs1" && verb != "bcs2") return std::nullopt;
  if (verb == "bcs0") parts_.clear();
  parts_ += word(2);
  if (verb != "bcs2" && parts_.size() <= configstring::longest) return std::nullopt;
  return Change{leading_int(word(1)), std::exchange(parts_, {})};
}

}  // namespace gentity::net::q3
