// Events that every client is told of, wherever it is.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// What `NetExtras::effect1` says that a pop-up is about.
enum class PopupKind : std::uint8_t { dynamite = 0, mine = 2, objective = 5, team = 7 };

/// A temporary entity that is sent to all. Null if the cap on entities is reached.
Entity event_for_all(Level& level, Event event, int parameter = 0, Vec3 origin = {});

/// The team has planted or defused dynamite at this objective trigger.
void popup_dynamite(Level& level, Entity trigger, Team team, bool defused);
/// The team has stolen the objective of this name, or got it back.
void popup_objective(Level& level, std::string_view name, Team team, bool returned);

/// Plays a player who has joined a team the sounds that the script has left for it.
void play_standing_orders(Level& level, Entity player);

}  // namespace gentity::et
