// What a client says about itself, and what the other clients are told of that.
#pragma once

#include "engine/level/client.hpp"

namespace gentity::arena {

inline constexpr std::size_t guid_length = 32;

void declare_user_info(Registry& registry);

/// Returns `word` if it is short, and safe in a file name, a command and a log line; otherwise `fallback`.
std::string_view word_or(std::string_view word, std::size_t longest, std::string_view fallback);

/// The value of a user info key, or empty if the key is missing.
std::string_view user_info_value(std::span<const KeyValue> user_info, std::string_view key);

/// The name that a client who asks for `wish` gets. It is safe in a command, an info string and a log line.
std::string granted_name(std::string_view wish, int client);

/// A name without colour codes and in lower case, which is how names are compared.
std::string plain_name(std::string_view name);

/// The player's handicap, from 1 to 100. It is their maximum health, and the percentage of damage that they deal.
int handicap_of(const Client& client);

/// The client's `cl_guid`, or empty if that is not one short word.
std::string_view guid_of(const Client& client);

/// The user info's `teamtask`, which clients show in the team overlay.
int team_task_of(const Client& client);
void set_team_task(Client& client, int task);

/// Finds a player by client number or by name. Null if there is none.
Entity find_player(Level& level, std::string_view word);

/// A human without user info is not on the network: it is a script, a test or the program itself.
bool is_local(const Client& client);

/// What other clients need to draw the player and their name.
std::string player_configstring(const Level& level, const Client& client);

/// Whether other clients can safely load a model by this name.
bool is_model_name(std::string_view name);
/// The model that a mod has set, or else the player's own choice.
std::string_view shown_model(const Level& level, Entity player);

/// Sets the player's configstring, and logs it.
void publish_player(Level& level, Entity player);

/// See `Rules::user_info_changed`.
void user_info_changed(Level& level, Entity player, std::string_view old_name);

}  // namespace gentity::arena
