#include "games/et/commands/chat.hpp"

#include <fmt/core.h>

#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/match/vote.hpp"
#include "games/et/commands/command_settings.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/fire_teams.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_status.hpp"
#include "games/et/log.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/settings.hpp"
#include "gentity/et/team.hpp"
#include "gentity/hooks.hpp"

namespace gentity::et {
namespace {

enum class Audience : std::uint8_t { everyone, team, fire_team };

struct ChatChannel {
  std::string_view log_name;
  std::string_view colour;
  std::string_view voice_verb;   ///< The client's command.
  std::string_view voice_reply;  ///< The server's.
};

constexpr auto chat_channels = std::to_array<ChatChannel>({{"say", "^2", "vsay", "vchat"},
                                                           {"sayteam", "^5", "vsay_team", "vtchat"},
                                                           {"saybuddy", "^3", "vsay_buddy", "vbchat"}});

constexpr Time voice_chat_period = 30s;
constexpr std::size_t longest_voice_id = 32;
constexpr int voice_variants = 32;

const ChatChannel& channel_to(Audience audience) { return chat_channels.at(static_cast<std::size_t>(audience)); }

bool may_speak(Level& level, Entity speaker) {
  if (is_muted(level, speaker)) print_to(level, speaker, "You are muted");
  return !is_muted(level, speaker);
}

bool hears(Level& level, Entity listener, Entity speaker) {
  if ((status_of(level, listener).ignored & client_bit(speaker)) != 0) return false;
  const bool is_confined = team_of(level, speaker) == Team::spectator && spectators_are_muted(level) &&
                           is_playing(level) && !is_referee(level, speaker);
  return !is_confined || team_of(level, listener) == Team::spectator;
}

std::vector<Entity> listeners_of(Level& level, Entity speaker, Audience audience) {
  const FireTeam* group = fire_team_of(level, speaker);
  if (audience == Audience::fire_team && group == nullptr) {
    print_to(level, speaker, "You are not in a fireteam");
    return {};
  }
  std::vector<Entity> listeners;
  for_each_player(level, [&](Entity listener, const Client& client) {
    if (audience == Audience::team && client.team != team_of(level, speaker)) return;
    if (audience == Audience::fire_team && fire_team_of(level, listener) != group) return;
    if (hears(level, listener, speaker)) listeners.push_back(listener);
  });
  return listeners;
}

/// Team mates' clients name the place from this.
std::string position_words(const Level& level, Entity speaker) {
  const Vec3 origin = player_state_of(level, speaker).origin;
  return fmt::format("{} {} {}", to_int(origin.x), to_int(origin.y), to_int(origin.z));
}

void log_chat(Level& level, Entity speaker, const ChatChannel& channel, const std::string& message) {
  log_line(level,
           fmt::format("{}: ^7{}^7: {}{}", channel.log_name, player_name(level, speaker), channel.colour, message));
  const CallScope aside(level);
  level.log("chat", speaker, message);
}

template <Audience audience>
void say(Level& level, Entity speaker, const CommandArguments& arguments) {
  const ChatChannel& channel = channel_to(audience);
  const std::string message = one_line(arguments.text(), longest_chat - channel.colour.size());
  if (message.empty() || !may_speak(level, speaker)) return;
  const std::vector<Entity> listeners = listeners_of(level, speaker, audience);
  if (listeners.empty()) return;
  log_chat(level, speaker, channel, message);
  if (audience == Audience::everyone) {
    const std::string text = fmt::format("^7{0}^7: {1}{1}{2}", player_name(level, speaker), channel.colour, message);
    for (const Entity listener : listeners) chat_lines(level, listener, text, speaker);
    return;
  }
  const std::string command = fmt::format("tchat {} {} {}", quoted_text(std::string(channel.colour) + message),
                                          speaker.slot, position_words(level, speaker));
  for (const Entity listener : listeners) send_command(level, listener, command);
}

void tell_player(Level& level, Entity speaker, const CommandArguments& arguments) {
  const std::string message = one_line(arguments.words_from(1), longest_chat);
  if (message.empty()) return show_usage(level, speaker, "tell PLAYER TEXT");
  const Entity listener = player_named(level, speaker, arguments.word(0));
  if (!listener || !may_speak(level, speaker)) return;
  const std::string text =
      fmt::format("^7{}^7 to {}^7: ^6{}", player_name(level, speaker), player_name(level, listener), message);
  log_line(level, "tell: " + text);
  const CallScope aside(level);
  level.log("chat", speaker, message);
  chat_lines(level, speaker, text, speaker);
  if (listener != speaker && hears(level, listener, speaker)) chat_lines(level, listener, text, speaker);
}

/// The id is sent without quotes.
bool is_voice_id(std::string_view id) {
  const auto fits = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
  };
  return !id.empty() && id.size() <= longest_voice_id && std::ranges::all_of(id, fits);
}

bool may_send_voice(Level& level, Entity speaker) {
  const int allowed = command_settings(level).voice_chats;
  if (!is_remote(level, speaker)) return true;
  if (allowed > 0 && status_of(level, speaker).voice_chats.take(level.now(), allowed, voice_chat_period / allowed)) {
    return true;
  }
  popup_line(level, speaker, "^1Spam Protection^7: VoiceChat ignored");
  return false;
}

/// Reads `[VARIANT] ID [TEXT]` from the word `first` on, and sends it to those of the audience who are `chosen`.
void send_voice(Level& level, Entity speaker, Audience audience, const CommandArguments& arguments, std::size_t first,
                const auto& is_chosen) {
  const ChatChannel& channel = channel_to(audience);
  const std::optional<int> wish = arguments.number(first);
  const std::size_t id_at = wish ? first + 1 : first;
  const std::string_view id = arguments.word(id_at);
  if (!is_voice_id(id)) return show_usage(level, speaker, fmt::format("{} [VARIANT] ID [TEXT]", channel.voice_verb));
  if (!may_speak(level, speaker) || !may_send_voice(level, speaker)) return;
  const std::string text = one_line(arguments.words_from(id_at + 1), longest_chat);
  if (!text.empty() && !raise(level, hook::Chat{speaker, text, channel.voice_verb})) return;

  const std::vector<Entity> listeners = listeners_of(level, speaker, audience);
  if (!text.empty() && !listeners.empty()) log_chat(level, speaker, channel, text);
  constexpr int millionths = 1'000'000;
  const std::string command =
      fmt::format("{} 0 {} {}{} 0.{:06} {} {}", channel.voice_reply, speaker.slot, id,
                  audience == Audience::everyone ? "" : " " + position_words(level, speaker),
                  level.random().pick(millionths), wish >= 0 && wish < voice_variants ? *wish : -1, quoted_text(text));
  for (const Entity listener : listeners) {
    if (listener == speaker || is_chosen(listener)) send_command(level, listener, command);
  }
}

template <Audience audience>
void voice(Level& level, Entity speaker, const CommandArguments& arguments) {
  send_voice(level, speaker, audience, arguments, 0, [](Entity /*listener*/) { return true; });
}

void voice_to_fire_team(Level& level, Entity speaker, const CommandArguments& arguments) {
  const std::optional<int> player_class = arguments.number(0);
  const int count = arguments.number(1).value_or(-1);
  if (!player_class || count < 0 || count > max_clients) {
    return show_usage(level, speaker, "vsay_buddy CLASS|-1 COUNT [CLIENT...] ID");
  }
  const std::size_t end = 2 + static_cast<std::size_t>(count);
  send_voice(level, speaker, Audience::fire_team, arguments, end, [&](Entity listener) {
    if (*player_class >= 0 && static_cast<int>(level.get<ClientPersistent>(listener).player_class) != *player_class) {
      return false;
    }
    for (std::size_t i = 2; i < end; ++i) {
      if (arguments.number(i) == static_cast<int>(listener.slot)) return true;
    }
    return count == 0;
  });
}

template <bool ignores>
void set_ignored(Level& level, Entity player, const CommandArguments& arguments) {
  if (arguments.empty()) return show_usage(level, player, ignores ? "ignore PLAYER" : "unignore PLAYER");
  const Entity other = player_named(level, player, arguments.words_from(0));
  if (!other) return;
  if (other == player) return print_to(level, player, "You cannot ignore yourself");
  std::uint64_t& ignored = status_of(level, player).ignored;
  ignored = ignores ? ignored | client_bit(other) : ignored & ~client_bit(other);
  print_to(level, player,
           fmt::format("You {} {}", ignores ? "now ignore" : "no longer ignore", player_name(level, other)));
}

}  // namespace

void declare_chat(Registry& registry) {
  add_player_command(registry, "say", say<Audience::everyone>);
  add_player_command(registry, "say_team", say<Audience::team>);
  add_player_command(registry, "say_buddy", say<Audience::fire_team>);
  add_player_command(registry, "tell", tell_player);
  add_player_command(registry, "vsay", voice<Audience::everyone>);
  add_player_command(registry, "vsay_team", voice<Audience::team>);
  add_player_command(registry, "vsay_buddy", voice_to_fire_team);
  add_player_command(registry, "ignore", set_ignored<true>);
  add_player_command(registry, "unignore", set_ignored<false>);
}

void stop_ignoring(Level& level, Entity player) {
  for_each_player(
      level, [&](Entity other, const Client& /*client*/) { status_of(level, other).ignored &= ~client_bit(player); });
}

}  // namespace gentity::et
