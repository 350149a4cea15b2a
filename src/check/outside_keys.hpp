// Keys that no part declares, because something other than a class reads them.
#pragma once

#include "core/keys.hpp"
#include "gentity/game_kind.hpp"

namespace gentity::check {

/// Those by which any entity is placed, named and admitted.
std::vector<KeyDescription> spawner_keys(GameKind game);

/// Those of one class that only the stock clients and bots act on.
std::vector<KeyDescription> outside_keys(GameKind game, std::string_view classname);

/// Whether a key is for a compiler or an editor.
bool is_tool_key(std::string_view key);

}  // namespace gentity::check
