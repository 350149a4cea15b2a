// What OpenArena's server tries before `nextmap`: a pick from the game type's pool, or the rotation that `d1` begins.
#pragma once

#include "protocols/openarena/installed_maps.hpp"

namespace gentity::server::openarena {

/// The default of `g_mappools`.
inline constexpr std::string_view usual_map_pools =
    R"(0\maps_dm.cfg\1\maps_tourney.cfg\3\maps_tdm.cfg\4\maps_ctf.cfg\5\maps_oneflag.cfg\6\maps_obelisk.cfg\)"
    R"(7\maps_harvester.cfg\8\maps_elimination.cfg\9\maps_ctf.cfg\10\maps_lms.cfg\11\maps_dd.cfg\12\maps_dom.cfg\)";

/// See `MatchHost::next_steps`.
std::vector<Statement> steps_to_next_map(const Context& context, const InstalledMaps& installed);

}  // namespace gentity::server::openarena
