// Keys that no part declares, because something other than a class reads them.
#pragma once

#include "engine/core/keys.hpp"
#include "gentity/game_kind.hpp"

namespace gentity::check {

/// The keys of a class that only the stock clients and bots read.
std::vector<KeyDescription> client_keys(GameKind game, std::string_view classname);

/// Whether a key is for a compiler or an editor.
bool is_tool_key(std::string_view key);

}  // namespace gentity::check
