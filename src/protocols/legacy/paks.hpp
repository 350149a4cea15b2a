// What ET: Legacy's clients are told of archives, and how they are held to one version of the mod.
#pragma once

#include "server/protocol.hpp"

namespace gentity::server::legacy {

/// The mod's version is pinned if, and only if, the offer has allowed archives.
PakOffer pak_offer(const CvarTable& cvars, const LevelPaks& paks);

}  // namespace gentity::server::legacy
