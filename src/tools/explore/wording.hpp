// Teams, entities and deeds in the words of players and mappers.
#pragma once

#include "plan/search/simulator.hpp"

namespace gentity::explore {

/// "the Allies" or "the Axis".
std::string_view team_title(Team team);

/// The name that players see, such as "the Main Gate"; or else the class, with a name from the map or the place.
std::string name_of(const plan::Model& model, Entity entity);

/// The middle of a live entity.
Vec3 middle_of(const Level& level, Entity entity);

/// A clause such as "the Allies dynamite the Main Gate".
std::string describe(const plan::Model& model, const plan::Deed& deed);
/// A clause such as "while 'tank' moves at line 80".
std::string describe(const plan::Model& model, const plan::Window& window);
/// The step's deed, with that of its race.
std::string describe(const plan::Model& model, const plan::Step& step);

/// A handler with its block, such as "'trigger open' of 'gate'".
std::string describe_handler(const plan::Model& model, int handler);

/// Formats a time as "12:05".
std::string as_minutes(Time span);

/// The text with its first letter in upper case.
std::string capitalized(std::string text);

}  // namespace gentity::explore
