// The mission pack's voice chats, which the stock client takes and does not play.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// `id` names the phrase. With `voice_only` a client would play it without showing its text.
void voice_to_all(Level& level, Entity speaker, std::string_view id, bool voice_only);
void voice_to_team(Level& level, Entity speaker, std::string_view id, bool voice_only);
void voice_to_one(Level& level, Entity speaker, Entity listener, std::string_view id, bool voice_only);

}  // namespace gentity::arena
