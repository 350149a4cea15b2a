// The settings of a server's bots.
#pragma once

#include "engine/level/settings.hpp"

namespace gentity::server {

/// Only their declarations are used: the values are read from the `CvarTable`.
struct BotSettings {
  static constexpr std::string_view part_name = "bot_settings";

  bool enabled = true;
  int least_players = 0, silence = 0;
  float skill = 2;
  std::string file;

  void declare(Fields& fields) {
    fields.setting("bot_enable", enabled, "With 0, no bot is added.");
    fields.setting("bot_minplayers", least_players, "Bots come and go to keep this many players; with teams, on each.",
                   {SettingRules::server_info, 0, max_clients});
    fields.setting("g_spSkill", skill, "The skill of the bots that bot_minplayers adds.", {0, 1, 5});
    fields.setting("g_botsFile", file, "Defines bots, in place of scripts/bots.txt.");
    fields.setting("bot_nochat", silence, "Has no effect: bots never chat.");
  }
};

}  // namespace gentity::server
