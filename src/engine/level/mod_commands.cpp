#include "engine/level/mod_commands.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/commands.hpp"
#include "gentity/hooks.hpp"

namespace gentity {
namespace {

template <class... Arguments>
using CommandsByVerb = std::map<std::string, std::function<void(Level&, Arguments...)>, std::less<>>;

struct ModCommands {
  CommandsByVerb<Entity, Words> client;
  CommandsByVerb<Words> console;
};

void add_verb(auto& commands, std::string_view verb, auto run) {
  if (verb.empty() || verb.find(' ') != std::string_view::npos || !run) {
    throw CallError(fmt::format("the command {} needs a verb of one word, and a function", in_quotes(verb)));
  }
  auto& slot = commands[lowercase(verb)];
  if (slot) throw CallError(fmt::format("a mod has the command {} already", in_quotes(verb)));
  slot = std::move(run);
}

bool allows_chat(Level& level, Entity player, std::string_view verb, std::string_view text) {
  if (verb != "say" && verb != "say_team" && verb != "say_buddy" && verb != "tell") return true;
  if (verb == "tell") text.remove_prefix(std::min(text.find_first_not_of(' ', text.find(' ')), text.size()));
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
  return raise(level, hook::Chat{player, text, verb});
}

}  // namespace

void add_command(Registry& registry, std::string_view verb, std::function<void(Level&, Entity, Words)> run) {
  add_verb(registry.definitions().table<ModCommands>().client, verb, std::move(run));
}

void add_console_command(Registry& registry, std::string_view verb, std::function<void(Level&, Words)> run) {
  add_verb(registry.definitions().table<ModCommands>().console, verb, std::move(run));
}

bool mods_take_command(Level& level, Entity player, std::string_view verb, std::string_view rest) {
  const std::vector<std::string> words = command_words(rest);
  if (!raise(level, hook::Command{player, verb, words}) || !allows_chat(level, player, verb, rest)) return true;
  const auto* commands = definitions_of(level).find_table<ModCommands>();
  if (commands == nullptr || !commands->client.contains(verb)) return false;
  commands->client.find(verb)->second(level, player, words);
  return true;
}

bool mods_take_console_command(Level& level, std::string_view verb, std::string_view rest) {
  // An unknown console command is refused and not recorded, so no hook may act on it.
  const auto* commands = definitions_of(level).find_table<ModCommands>();
  if (commands == nullptr || !commands->console.contains(verb)) return false;
  level.log("console", {}, fmt::format("{}{}{}", verb, rest.empty() ? "" : " ", rest));
  const std::vector<std::string> words = command_words(rest);
  if (raise(level, hook::Console{verb, words})) commands->console.find(verb)->second(level, words);
  return true;
}

}  // namespace gentity
