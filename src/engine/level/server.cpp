// What mods ask of the server: requests go to the outbox, and reads through the `HostLink`.
#include "gentity/server.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/host_link.hpp"
#include "engine/level/level_access.hpp"

namespace gentity {
namespace {

constexpr std::size_t longest_kick_reason = 200;
constexpr std::size_t longest_server_name = 255;  ///< Of a map or a setting.
constexpr std::size_t longest_server_command = 1000;
constexpr std::size_t longest_console_reply = 16'000;

void require_length(std::string_view what, std::size_t bytes, std::size_t shortest, std::size_t longest) {
  if (bytes >= shortest && bytes <= longest) return;
  throw CallError(fmt::format("{} must have from {} to {} bytes, but has {}", what, shortest, longest, bytes));
}

void require_client(const Level& level, Entity player) {
  if (level.player_state(player) == nullptr)
    throw CallError("the player must be one who has joined, and is still here");
}

void send_request(Level& level, std::string_view verb, ServerRequest request) {
  std::string text(verb);
  if (!request.text.empty()) text += ' ' + request.text;
  for (const std::string& argument : request.arguments) text += ' ' + argument;
  host_link_of(level).charge(level, {}, text.size());
  const CallScope aside(level);
  level.log("server", request.player, text);
  outbox_of(level).request(std::move(request));
}

}  // namespace

void kick(Level& level, Entity player, std::string_view reason) {
  require_client(level, player);
  require_length("the reason", reason.size(), 0, longest_kick_reason);
  send_request(level, "kick", {ServerRequest::Kind::kick, printable(reason), {}, player});
}

void change_map(Level& level, std::string_view map) {
  require_length("the map's name", map.size(), 1, longest_server_name);
  send_request(level, "map", {ServerRequest::Kind::change_map, std::string(map)});
}

void restart_map(Level& level) { send_request(level, "restart", {ServerRequest::Kind::restart_map}); }

void run_server_command(Level& level, std::string_view command, const std::vector<std::string>& arguments) {
  if (command.find_first_not_of(" \t\r\n") == std::string_view::npos) throw CallError("the command must not be empty");
  std::size_t bytes = command.size();
  for (const std::string& argument : arguments) bytes += 1 + argument.size();
  require_length("the command with its arguments", bytes, 1, longest_server_command);
  send_request(level, "command", {ServerRequest::Kind::command, std::string(command), arguments});
}

void reply_to_console(Level& level, std::string_view text) {
  require_length("the reply", text.size(), 0, longest_console_reply);
  send_request(level, "reply", {ServerRequest::Kind::reply, std::string(text)});
}

std::optional<std::string> server_setting(const Level& level, std::string_view name) {
  require_length("the setting's name", name.size(), 1, longest_server_name);
  const std::string key = lowercase(name);
  if (key.find("password") != std::string::npos) {
    throw CallError(
        fmt::format("a mod cannot read {}; g_needpass says whether joining needs a password", in_quotes(name)));
  }
  HostLink& link = host_link_of(level);
  HostLink::Values values = link.ask(level, {}, "setting " + key, [&] {
    const std::optional<std::string> value = link.server != nullptr ? link.server->setting(key) : std::nullopt;
    return value ? HostLink::Values{*value} : HostLink::Values();
  });
  if (values.empty()) return std::nullopt;
  return std::move(values.front());
}

int ping_of(const Level& level, Entity player) {
  require_client(level, player);
  HostLink& link = host_link_of(level);
  const auto client = static_cast<int>(player.slot);
  const HostLink::Values values = link.ask(level, {}, fmt::format("ping {}", client), [&] {
    return HostLink::Values{std::to_string(link.server != nullptr ? link.server->ping(client) : 0)};
  });
  return values.empty() ? 0 : leading_int(values.front());
}

std::span<const ServerRequest> server_requests(const Level& level) { return outbox_of(level).requests(); }

}  // namespace gentity
