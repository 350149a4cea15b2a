// Keys that an entity of any class may have.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct ScriptName {
  static constexpr std::string_view part_name = "script_name";

  std::string name;

  void declare(Fields& fields) { fields.key("scriptname", name, "Its block in the map's script."); }
};

void declare_common_keys(Registry& registry);

/// Whether the entity's `allowteams` admits this activator. Only a player of a team can be refused.
bool team_allowed(const Level& level, Entity entity, Entity activator);

}  // namespace gentity::et
