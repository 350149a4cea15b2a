// Which game a map is for, when the user does not say.
#pragma once

#include "engine/content/map_source.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

/// W:ET if the source uses a class, key or common shader that only W:ET has.
GameKind guess_game(const MapSource& source);

/// Decides by the BSP's version and, since Quake Live shares W:ET's version, by its classes. Throws `InputError`.
GameKind guess_game_of_bsp(std::string_view bytes, std::string_view file);

}  // namespace gentity
