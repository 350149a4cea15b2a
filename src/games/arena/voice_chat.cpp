#include "games/arena/voice_chat.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/user_info.hpp"

namespace gentity::arena {
namespace {

struct VoiceChannel {
  std::string_view verb;
  char colour;
};

/// Empty for anything but one plain word, which is all that an id can be.
std::string_view phrase_id(std::string_view text) {
  constexpr std::size_t longest_id = 63;
  return word_or(text, longest_id, "");
}

void send_voice(Level& level, Entity speaker, VoiceChannel channel, std::string_view id, bool voice_only,
                const auto& hears) {
  if (id.empty() || game_type(level).duel) return;
  const std::string command =
      fmt::format("{} {:d} {} {} {}", channel.verb, voice_only, speaker.slot, static_cast<int>(channel.colour), id);
  for_each_player(level, [&](Entity listener, const Client& /*client*/) {
    if (hears(listener)) outbox_of(level).send(static_cast<int>(listener.slot), command);
  });
}

}  // namespace

void voice_to_all(Level& level, Entity speaker, std::string_view id, bool voice_only) {
  send_voice(level, speaker, {"vchat", '2'}, phrase_id(id), voice_only, [](Entity /*listener*/) { return true; });
}

void voice_to_team(Level& level, Entity speaker, std::string_view id, bool voice_only) {
  if (!is_team_game(level)) return voice_to_all(level, speaker, id, voice_only);
  send_voice(level, speaker, {"vtchat", '5'}, phrase_id(id), voice_only,
             [&](Entity listener) { return same_team(level, speaker, listener); });
}

void voice_to_one(Level& level, Entity speaker, Entity listener, std::string_view id, bool voice_only) {
  if (phrase_id(id).empty()) return;
  outbox_of(level).print(
      fmt::format("vtell: {} to {}: {}", player_name(level, speaker), player_name(level, listener), id));
  send_voice(level, speaker, {"vtell", '6'}, id, voice_only,
             [&](Entity reader) { return reader == listener || reader == speaker; });
}

}  // namespace gentity::arena
