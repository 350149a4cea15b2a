// The settings of chat, fire teams and complaints, with the stock server's defaults.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct CommandSettings {
  static constexpr std::string_view part_name = "command_settings";

  int complaint_limit = 6;
  int voice_chats = 5;
  bool auto_fire_teams = true;

  void declare(Fields& fields) {
    fields.setting("g_complaintlimit", complaint_limit,
                   "A player is kicked after this many complaints of team kills. With 0 nobody is asked.", {.low = 0});
    fields.setting("g_voiceChatsAllowed", voice_chats, "How many voice chats a client may send in 30 seconds.",
                   {.low = 0, .high = 1000});
    fields.key("g_autoFireteams", auto_fire_teams, "Whoever joins a team is asked to join or create a fire team.");
  }
};

inline const CommandSettings& command_settings(const Level& level) { return level.get<CommandSettings>(world_entity); }

}  // namespace gentity::et
