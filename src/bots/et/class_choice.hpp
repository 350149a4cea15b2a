// Which class and main weapon a bot takes, so that its team has what it needs.
#pragma once

#include "gentity/et/player.hpp"
#include "gentity/et/weapon.hpp"

namespace gentity::bots {

struct ClassPick {
  et::PlayerClass player_class = et::PlayerClass::soldier;
  et::Weapon main_weapon = et::Weapon::none;  ///< `none` is the class's usual one.
};

struct TeamNeeds {
  bool attacks = false;
  std::optional<et::PlayerClass> specialist;  ///< A class other than the engineer that a main job asks for.
};

/// Goes by what the rest of the team, people included, will be at their next spawn, and keeps within the server's
/// limits. A player keeps their class while the team has a place for it. `player` is null for one who has not joined
/// yet.
ClassPick pick_class(const Level& level, Entity player, Team team, const TeamNeeds& needs);

}  // namespace gentity::bots
