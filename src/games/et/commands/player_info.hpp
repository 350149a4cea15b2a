// What a client says of itself in its user info, and what all clients are told of each player in a configstring.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// The settings of a client that the server has to follow, because the client predicts by them.
struct Preferences {
  bool reloads = true;          ///< An empty clip is reloaded without the key.
  bool picks_up = true;         ///< Items are taken by touch.
  bool activate_leans = false;  ///< Activate with a sideways key leans, and does not step aside.
};

void declare_player_info(Registry& registry);

/// Nothing if the player's user info lacks the key.
std::optional<std::string_view> user_value(const Level& level, Entity player, std::string_view key);
/// The defaults for a player without `cg_uinfo`.
Preferences preferences_of(const Level& level, Entity player);

/// The name that a client gets for the one that it asks for.
std::string granted_name(std::string_view wish, int client);

/// Takes the name and the preferences from the user info of a player who is joining.
void adopt_user_info(Level& level, Entity player);
/// The same after a change, with a word to everyone if the name is new.
void user_info_changed(Level& level, Entity player, std::string_view old_name);

/// The configstring of a client that is still loading the map, and so is not yet in the level.
std::string connecting_player_info(std::string_view name, Team team);
/// Sets the player's configstring, and logs it, if it has changed.
void publish_player(Level& level, Entity player);

}  // namespace gentity::et
