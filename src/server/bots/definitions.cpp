#include "server/bots/definitions.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "net/q3/text.hpp"
#include "server/game_files.hpp"

namespace gentity::server {

void add_bot_definitions(const GameFile& file, std::vector<BotDefinition>& definitions,
                         std::vector<Diagnostic>& warnings) {
  const auto warn = [&](const InfoBlock& block, std::string message) {
    warnings.push_back({.rule = "bad-bot", .message = std::move(message), .file = file.name, .line = block.line});
  };
  const BotDefinition usual;
  bool has_nameless = false;
  for (const InfoBlock& block : read_info_blocks(file, warnings)) {
    const std::string name = block.value("name");
    if (name.empty()) {
      if (!std::exchange(has_nameless, true)) warn(block, "bots without a name are left out");
      continue;
    }
    if (std::ranges::any_of(definitions, [&](const BotDefinition& bot) { return equal_ignoring_case(bot.name, name); }))
      continue;
    if (definitions.size() == BotDefinition::most)
      return warn(block, fmt::format("there are more than {} bots, and the rest are left out", BotDefinition::most));
    definitions.push_back({.name = name,
                           .fun_name = block.value("funname"),
                           .model = block.value("model", usual.model),
                           .head_model = block.value("headmodel"),
                           .gender = block.value("gender", usual.gender),
                           .first_colour = block.value("color1", usual.first_colour),
                           .second_colour = block.value("color2", usual.second_colour),
                           .ai_file = block.value("aifile")});
  }
}

std::vector<BotDefinition> load_bot_definitions(const Context& context) {
  SearchPath search_path;
  add_game_files(context, search_path);
  const std::string& chosen = context.cvars.text("g_botsfile");
  std::vector<std::string> paths{chosen.empty() ? "scripts/bots.txt" : chosen};
  for (const std::string& stem : search_path.stems("scripts/", ".bot"))
    paths.push_back(fmt::format("scripts/{}.bot", stem));

  std::vector<BotDefinition> definitions;
  std::vector<Diagnostic> warnings;
  for (const std::string& path : paths) {
    try {
      const auto file = search_path.read(path, context.protocol.facts.game, BotDefinition::longest_file);
      if (file) add_bot_definitions(*file, definitions, warnings);
      if (!file && path == chosen) context.warn(fmt::format("{}: no such file for g_botsFile", chosen));
    } catch (const InputError& error) {
      context.warn(error.what());
    }
  }
  for (const Diagnostic& warning : warnings) context.warn(warning);
  return definitions;
}

std::vector<BotDefinition> built_in_bots() {
  constexpr auto names = std::to_array<std::string_view>(
      {"Alder", "Aspen",  "Beech",  "Birch", "Bracken", "Briar",  "Broom",  "Cedar", "Clover", "Cypress", "Elder",
       "Elm",   "Fennel", "Fern",   "Fir",   "Flax",    "Gorse",  "Hazel",  "Heath", "Holly",  "Ivy",     "Juniper",
       "Larch", "Laurel", "Linden", "Maple", "Moss",    "Myrtle", "Nettle", "Oak",   "Pine",   "Poplar"});
  std::vector<BotDefinition> definitions(max_clients);
  for (std::size_t i = 0; i < definitions.size(); ++i) {
    definitions[i].name = fmt::format("{}{}", names.at(i % names.size()), i < names.size() ? "" : "2");
  }
  return definitions;
}

std::vector<KeyValue> bot_user_info(const BotDefinition& definition, float skill) {
  const std::string& head = definition.head_model.empty() ? definition.model : definition.head_model;
  std::vector<KeyValue> pairs{{"name", definition.shown_name()},
                              {"rate", "25000"},
                              {"snaps", "20"},
                              {"skill", fmt::format("{:5.2f}", skill)},
                              {"model", definition.model},
                              {"team_model", definition.model},
                              {"headmodel", head},
                              {"team_headmodel", head},
                              {"sex", definition.gender},
                              {"color1", definition.first_colour},
                              {"color2", definition.second_colour}};
  if (skill < 4) pairs.push_back(number_pair("handicap", 30 + 20 * to_int(skill)));
  // A file's text gets no further than a client's would.
  return net::q3::read_info(net::q3::cleaned(net::q3::write_info(pairs)));
}

}  // namespace gentity::server
