#include "engine/level/server_link.hpp"

#include <bit>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/host_link.hpp"
#include "engine/level/level_access.hpp"

namespace gentity {
namespace {

/// The game's reads have limits of their own, which no mod can use up.
HostLink::Values ask_server(const Level& level, const std::string& question,
                            const std::function<HostLink::Values(const ServerQueries&)>& fetch) {
  HostLink& link = host_link_of(level);
  return link.ask(level, "<game>", question,
                  [&] { return link.server != nullptr ? fetch(*link.server) : HostLink::Values(); });
}

}  // namespace

bool is_hosted(const Level& level) {
  return !ask_server(level, "hosted", [](const ServerQueries& /*server*/) { return HostLink::Values{"1"}; }).empty();
}

std::array<int, max_clients> client_pings(const Level& level) {
  const HostLink::Values values = ask_server(level, "pings", [&](const ServerQueries& server) {
    HostLink::Values pings(std::bit_width(joined_clients(level)));
    for (std::size_t client = 0; client < pings.size(); ++client) {
      pings[client] = std::to_string(server.ping(static_cast<int>(client)));
    }
    return pings;
  });
  std::array<int, max_clients> pings{};
  for (std::size_t client = 0; client < std::min(values.size(), pings.size()); ++client) {
    pings[client] = leading_int(values[client]);
  }
  return pings;
}

std::vector<std::string> installed_maps(const Level& level) { return ask_server(level, "maps", &ServerQueries::maps); }

std::vector<std::string> installed_campaigns(const Level& level) {
  return ask_server(level, "campaigns", &ServerQueries::campaigns);
}

std::vector<std::string> server_list(const Level& level, std::string_view name) {
  return ask_server(level, "list " + std::string(name), [&](const ServerQueries& server) { return server.list(name); });
}

void kick_and_ban(Level& level, Entity player, std::string_view reason, std::chrono::seconds term) {
  outbox_of(level).request({ServerRequest::Kind::kick, std::string(reason), {std::to_string(term.count())}, player});
}

void next_map(Level& level) { outbox_of(level).request({ServerRequest::Kind::command, std::string(next_map_command)}); }

}  // namespace gentity
