// What a client says about itself, and what the other clients are told of that.
#pragma once

#include "game/client.hpp"

namespace gentity::arena {

/// Empty if the key is missing.
std::string_view user_info_value(std::span<const KeyValue> user_info, std::string_view key);

/// The name that a client who asks for `wish` gets. It is safe in a command, an info string and a log line.
std::string granted_name(std::string_view wish, int client);

/// Without colours and in lower case: the form in which names are compared.
std::string plain_name(std::string_view name);

/// From 1 to 100: the player's most health, and the percentage of damage that they deal.
int handicap_of(const Client& client);

/// A client without user info is not on the network: it is a script, a test or the program itself.
bool is_local(const Client& client);

/// Sets the player's configstring, and logs it.
void publish_player(Level& level, Entity player);

/// See `Rules::user_info_changed`.
void user_info_changed(Level& level, Entity player, std::string_view old_name);

}  // namespace gentity::arena
