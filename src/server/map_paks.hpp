// Works out what clients are told of archives, as a map loads.
#pragma once

#include "server/context.hpp"

namespace gentity::server {

/// `origin` is that of the level's map. The level has played its first frames, so it has named its models and sounds.
PakOffer offer_paks_for(const Context& context, const replay::MapOrigin& origin, const Level& level);

}  // namespace gentity::server
