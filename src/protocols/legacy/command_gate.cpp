#include "protocols/legacy/command_gate.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/player_commands.hpp"
#include "net/q3/text.hpp"
#include "server/secrets.hpp"

namespace gentity::server::legacy {
namespace {

constexpr RateLimit limited_rate{5, 1s};
constexpr RateLimit overall_rate{40, 50ms};
constexpr RateLimit refusal_rate{5, 1s};
constexpr RateLimit referee_guess_rate{5, 10s};
/// The real client cannot get so far ahead: it would have to send commands for seconds at twice the rate.
constexpr std::size_t most_waiting_commands = 256;

}  // namespace

std::optional<CommandGate::Limited> CommandGate::limited_kind(std::string_view verb) {
  if (verb.starts_with("say") || verb.starts_with("vsay") || verb == "tell" || verb == "m") return Limited::chat;
  if (verb == "callvote" || verb == "vote") return Limited::vote;
  if (verb == "team" || verb == "class") return Limited::team;
  return std::nullopt;
}

void CommandGate::take(ClientSlot& slot, const std::string& verb, Words words) {
  // What was meant for the last map.
  if (slot.connection.phase() == net::q3::Connection::Phase::connected) return;
  // The game would read such a verb as a shorter one, past the checks below.
  if (verb.empty() || std::ranges::any_of(verb, [](unsigned char c) { return c <= ' '; })) return;
  if (et::is_cheat(verb) && context_.cvars.number("sv_cheats") == 0) {
    return refuse_command(slot, "Cheats are not enabled on this server.");
  }
  // It comes with a password, which must not reach the mods or the recording.
  if (verb == "sclogin") return refuse_command(slot, "This server has no commentators.");
  if (verb == "ref" && take_referee_password(slot, words)) return;

  ClientState& state = states_.at(slot.number);
  if (const std::optional<Limited> kind = limited_kind(verb)) {
    const RateLimit& rate = context_.cvars.server().flood_protect ? limited_rate : unprotected_commands;
    if (!state.limited.at(static_cast<std::size_t>(*kind)).take(rate, context_.now)) {
      return refuse_command(slot, fmt::format("Flood protection: {} is ignored.", in_quotes(verb)));
    }
  }
  if (state.waiting.size() == most_waiting_commands) return clients_.drop(slot, "sent too many commands");
  state.waiting.push_back(joined(words));
  release(slot);
}

void CommandGate::release(ClientSlot& slot) {
  ClientState& state = states_.at(slot.number);
  while (!state.waiting.empty() && clients_.player_of(slot) && state.all.take(overall_rate, context_.now)) {
    const input::ClientCommand command{slot.number, std::move(state.waiting.front())};
    state.waiting.pop_front();
    clients_.apply(command);
  }
}

bool CommandGate::take_referee_password(ClientSlot& slot, Words words) {
  const Entity player = clients_.player_of(slot);
  if (!player) return true;
  const std::string& password = context_.cvars.text("refereepassword");
  const bool has_password = !password.empty() && !equal_ignoring_case(password, "none");
  const bool is_right = has_password && words.size() > 1 && is_same_secret(words[1], net::q3::cleaned(password));
  if (et::is_referee(game_.level(), player)) return is_right;

  // A source that has used up its guesses is not heard even with the right one.
  LeakyBucket& guesses = wrong_passwords_.of(slot.address);
  if (is_right && guesses.has_room(referee_guess_rate, context_.now)) {
    clients_.apply(input::ConsoleCommand{fmt::format("makereferee {}", slot.number)});
  } else {
    guesses.take(referee_guess_rate, context_.now);
    refuse_command(slot, has_password ? "usage: ref PASSWORD" : "This server has no referee password.");
  }
  return true;
}

void CommandGate::refuse_command(ClientSlot& slot, std::string_view text) {
  if (!clients_.player_of(slot) || !states_.at(slot.number).refusals.take(refusal_rate, context_.now)) return;
  Clients::send(slot, "print " + quoted_argument(std::string(text) + '\n'));
}

}  // namespace gentity::server::legacy
