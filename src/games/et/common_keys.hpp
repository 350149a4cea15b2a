// Keys that an entity of any class may have.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct ScriptName {
  static constexpr std::string_view part_name = "script_name";

  std::string name;

  void declare(Fields& fields) { fields.key("scriptname", name, "Its block in the map's script."); }
};

struct MessageKey {
  static constexpr std::string_view part_name = "message";

  std::string text;

  void declare(Fields& fields);
};

/// Whether the entity's `message` is this text, in any letter case. False for a dead handle.
bool has_message(const Level& level, Entity entity, std::string_view text);
/// The first entity in slot order that has this `message`; null if there is none.
Entity first_with_message(const Level& level, std::string_view text);

void declare_common_keys(Registry& registry);

/// Whether the entity's `allowteams` admits this activator. Only a player of a team can be refused, and `cvops`
/// admits one in disguise.
bool team_allowed(const Level& level, Entity entity, Entity activator);

/// The same for a player of this team who is not in disguise. `Team::free` is always admitted.
bool allows_team(const Level& level, Entity entity, Team team);

}  // namespace gentity::et
