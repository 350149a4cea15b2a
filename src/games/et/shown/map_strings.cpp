#include "games/et/shown/map_strings.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/shown/numbers.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t longest_map_text = 127;
constexpr std::size_t longest_map_info = 1000;

}  // namespace

void set_configstring(Level& level, int index, std::string text) {
  Outbox& outbox = outbox_of(level);
  if (outbox.configstring(index) != text) outbox.set_configstring(index, std::move(text));
}

std::string as_info_value(std::string_view text) {
  std::string value(text.substr(0, longest_map_text));
  std::ranges::replace(value, '"', '\'');
  std::ranges::replace_if(value, [](unsigned char c) { return c < ' ' || c == '\\' || c == ';'; }, ' ');
  return value;
}

std::string as_path(std::string_view text) {
  std::string path(text);
  std::ranges::replace(path, '\\', '/');
  return as_info_value(path);
}

std::string as_word(std::string_view text) {
  std::string word = as_info_value(text);
  // Two slashes would begin a comment, and a client skips bytes beyond ASCII as it does spaces.
  std::ranges::replace_if(word, [](unsigned char c) { return c == ' ' || c == '/' || c > '~'; }, '_');
  return word.empty() ? "_" : word;
}

void set_info_key(Level& level, int index, std::string_view key, std::string_view value) {
  std::string info;
  std::string_view rest = outbox_of(level).configstring(index);
  const std::string start = fmt::format("\\{}\\", key);
  const std::string pair = start + as_info_value(value);
  bool is_replaced = false;
  while (!rest.empty()) {
    const std::size_t middle = rest.find('\\', 1);
    const std::string_view old_pair = rest.substr(0, middle == rest.npos ? middle : rest.find('\\', middle + 1));
    rest.remove_prefix(old_pair.size());
    is_replaced |= old_pair.starts_with(start);
    info += old_pair.starts_with(start) ? pair : old_pair;
  }
  if (!is_replaced) info += pair;
  if (info.size() <= longest_map_info) set_configstring(level, index, std::move(info));
}

int number_in(Level& level, configstring::Run run, std::string_view text) {
  const std::string value = as_info_value(text);
  for (int number = 1; number < run.count && !value.empty(); ++number) {
    if (outbox_of(level).configstring(run[number]).empty()) set_configstring(level, run[number], value);
    if (outbox_of(level).configstring(run[number]) == value) return number;
  }
  return 0;
}

bool has_room(const Level& level, configstring::Run run) {
  return outbox_of(level).configstring(run[run.count - 1]).empty();
}

int shader_index(Level& level, std::string_view path) { return number_in(level, configstring::shaders, as_path(path)); }

int skin_index(Level& level, std::string_view path) { return number_in(level, configstring::skins, as_path(path)); }

void publish_name(Level& level, int index, Entity entity, std::string_view name) {
  if (name.empty()) return;
  const int number = fixed_number(level, entity);
  if (number != no_fixed_number) set_info_key(level, index, std::to_string(number), name);
}

}  // namespace gentity::et
