#include "games/et/commands/command_table.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/commands/messages.hpp"

namespace gentity::et {
namespace {

struct CommandTable {
  std::map<std::string, PlayerCommand, std::less<>> by_verb;
};

std::optional<int> whole_word_as_int(std::string_view word) {
  int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return value;
}

}  // namespace

CommandArguments::CommandArguments(std::string_view text) : text_(text), words_(command_words(text)) {
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text_ = text.substr(1, text.size() - 2);
}

std::string_view CommandArguments::word(std::size_t index) const {
  return index < words_.size() ? words_[index] : std::string_view();
}

std::optional<int> CommandArguments::number(std::size_t index) const { return whole_word_as_int(word(index)); }

std::string CommandArguments::words_from(std::size_t index) const {
  return joined(std::span(words_).subspan(std::min(index, words_.size())));
}

void add_player_command(Registry& registry, std::string_view verb, PlayerCommand run) {
  registry.definitions().table<CommandTable>().by_verb[std::string(verb)] = run;
}

bool run_console_command(Level& level, Entity player, std::string_view verb, std::string_view arguments) {
  const auto& commands = definitions_of(level).find_table<CommandTable>()->by_verb;
  const auto found = commands.find(verb);
  if (found == commands.end()) return false;
  found->second(level, player, CommandArguments(arguments));
  return true;
}

void show_usage(Level& level, Entity player, std::string_view usage) {
  print_to(level, player, fmt::format("usage: {}", usage));
}

Entity player_named(Level& level, Entity asker, std::string_view word) {
  if (const Entity numbered = level.player(whole_word_as_int(word).value_or(-1))) return numbered;
  const std::string wanted = lowercase(without_colours(word));
  std::vector<Entity> whole;
  std::vector<Entity> partial;
  for_each_player(level, [&](Entity player, const Client& client) {
    const std::string name = lowercase(without_colours(client.name));
    if (name == wanted) whole.push_back(player);
    if (!wanted.empty() && name.find(wanted) != std::string::npos) partial.push_back(player);
  });
  // The number of a free slot must not pass for a part of someone's name.
  const std::vector<Entity>& matches = whole.empty() && !whole_word_as_int(word) ? partial : whole;
  if (matches.size() == 1) return matches.front();
  print_to(level, asker,
           fmt::format("{} matches {}", matches.empty() ? "No player" : "More than one player", in_quotes(word)));
  return {};
}

}  // namespace gentity::et
