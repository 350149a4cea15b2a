// The names and looks that a server's bots can have.
#pragma once

#include "server/context.hpp"
#include "server/info_blocks.hpp"

namespace gentity::server {

struct BotDefinition {
  static constexpr std::size_t most = 1024;
  static constexpr std::size_t longest_file = std::size_t{1} << 20;

  std::string name;      ///< What `addbot` takes.
  std::string fun_name;  ///< What players read, if it is not empty.
  std::string model = "sarge/default";
  std::string head_model;  ///< Empty for that of `model`.
  std::string gender = "male";
  std::string first_colour = "4";
  std::string second_colour = "5";
  std::string ai_file;  ///< Only `botlist` shows it.

  [[nodiscard]] const std::string& shown_name() const { return fun_name.empty() ? name : fun_name; }
};

/// Adds a file's bots. The first of a name wins.
void add_bot_definitions(const GameFile& file, std::vector<BotDefinition>& definitions,
                         std::vector<Diagnostic>& warnings);
/// Those of `scripts/bots.txt` or `g_botsFile`, and then of each `scripts/*.bot`. It warns of what it cannot read.
std::vector<BotDefinition> load_bot_definitions(const Context& context);
/// For a game that defines none. There are enough for a full server.
std::vector<BotDefinition> built_in_bots();

/// What a client with this bot's looks would send. Below skill 4 it has a handicap.
std::vector<KeyValue> bot_user_info(const BotDefinition& definition, float skill);

}  // namespace gentity::server
