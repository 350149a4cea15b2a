// From a word of a console command to the client that it means.
#pragma once

#include "server/clients.hpp"

namespace gentity::server {

/// Only digits, and at least one.
bool is_whole_number(std::string_view word);

// These three throw `InputError`.

ClientSlot& client_numbered(const Clients& clients, const std::string& word);
/// A number wins over a name, and a name that a human shares with anyone is refused, so that no player can turn a ban
/// on another by renaming.
ClientSlot& client_meant(const Context& context, const Clients& clients, const std::string& word);
/// For a ban or a mute, which only a client on the network can have.
const net::q3::Address& remote_address(const ClientSlot& slot);

}  // namespace gentity::server
