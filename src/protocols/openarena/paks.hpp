// What OpenArena's clients are told of archives.
#pragma once

#include "server/protocol.hpp"

namespace gentity::server::openarena {

bool serves_by_udp(const CvarTable& cvars);
/// Over UDP, or from a web server.
bool offers_downloads(const CvarTable& cvars);

PakOffer pak_offer(const CvarTable& cvars, const LevelPaks& paks);

}  // namespace gentity::server::openarena
