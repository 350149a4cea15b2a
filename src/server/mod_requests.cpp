#include "server/mod_requests.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "net/q3/text.hpp"

namespace gentity::server {
namespace {

/// An empty text is one empty line, and a final line end adds none.
void for_each_reply_line(std::string_view text, const std::function<void(std::string_view)>& visit) {
  do {
    const std::string_view line = text.substr(0, text.find('\n'));
    visit(line);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  } while (!text.empty());
}

}  // namespace

std::optional<std::string> ModRequests::setting(std::string_view name) const {
  const Cvar* cvar = context_.cvars.find(name);
  // An operator's variable may hold anything, so only those that `sets` has made public are read.
  if (cvar == nullptr || (cvar->owner == Cvar::Owner::user && !cvar->is(SettingRules::server_info)))
    return std::nullopt;
  if (reveals_password(*cvar))
    throw CallError(fmt::format("a mod cannot read {}, which may hold a password", cvar->name));
  return cvar->value;
}

int ModRequests::ping(int client) const {
  const ClientSlot* slot = clients_.find(client);
  return slot != nullptr ? Clients::ping_of(*slot) : 0;
}

void ModRequests::collect() {
  for (ServerRequest& request : game_.take_requests()) {
    if (request.kind == ServerRequest::Kind::reply) {
      log_reply(request.text);
    } else if (request.kind == ServerRequest::Kind::kick) {
      ClientSlot* slot =
          game_.level().alive(request.player) ? clients_.find(static_cast<int>(request.player.slot)) : nullptr;
      if (slot == nullptr) continue;
      // See `kick_and_ban`.
      if (!request.arguments.empty()) sanctions_.ban_by_vote(*slot, leading_int(request.arguments[0]));
      clients_.drop(*slot, request.text.empty() ? "was kicked" : "was kicked: " + request.text);
    } else if (waiting_.size() < most_waiting) {
      waiting_.push_back(std::move(request));
    } else if (!std::exchange(has_overflowed_, true)) {
      context_.warn(fmt::format("mods' commands are being dropped: {} are waiting already", most_waiting));
    }
  }
}

ConsoleOutput ModRequests::run() {
  ConsoleOutput output;
  for (int count = 0; count < most_per_frame && !waiting_.empty() && context_.now >= resumes_at_; ++count) {
    const std::uint64_t levels = context_.metrics.levels;
    const ServerRequest request = std::move(waiting_.front());
    waiting_.pop_front();
    const ConsoleOutput part = carry_out(request);
    output.text += part.text;
    output.warnings += part.warnings;
    if (context_.metrics.levels != levels) resumes_at_ = context_.now + pause_after_new_level;
  }
  has_overflowed_ = has_overflowed_ && !waiting_.empty();
  return output;
}

ConsoleOutput ModRequests::carry_out(const ServerRequest& request) {
  if (request.kind == ServerRequest::Kind::restart_map) return rotation_.restart_now();
  if (request.kind == ServerRequest::Kind::change_map) {
    // `map` would end the rotation.
    const Cvar next_map = *context_.cvars.find("nextmap");
    ConsoleOutput output = console_.run_for_mod({{"map", request.text}});
    context_.cvars.set(next_map.name, next_map.value);
    context_.cvars.find(next_map.name)->is_from_mod = next_map.is_from_mod;
    return output;
  }
  Statement statement{net::q3::split_command(request.text)};
  statement.words.insert(statement.words.end(), request.arguments.begin(), request.arguments.end());
  return statement.words.empty() ? ConsoleOutput() : console_.run_for_mod(statement);
}

/// A level refuses only a command that no mod has. What goes wrong inside one is a diagnostic.
bool ModRequests::offer_command(Words words) {
  for (const std::string& earlier : outbox_of(game_.level()).take_replies()) log_reply(earlier);
  try {
    game_.level().apply(input::ConsoleCommand{joined(words)});
  } catch (const InputError&) {
    return false;
  }
  for (const std::string& reply : outbox_of(game_.level()).take_replies()) {
    for_each_reply_line(reply, [&](std::string_view line) { console_.print(line); });
  }
  return true;
}

/// Not into games.log, where a line of a player's choosing could pass for the server's own.
void ModRequests::log_reply(std::string_view text) {
  for_each_reply_line(text, [&](std::string_view line) { context_.note(line); });
}

}  // namespace gentity::server
