#include "server/admission.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "net/q3/text.hpp"
#include "server/bans/ip_filter.hpp"
#include "server/secrets.hpp"

namespace gentity::server {
namespace {

/// More than the rate limits let through in four seconds.
constexpr std::size_t most_handshakes = 8192;
constexpr std::size_t guid_digits = 32;
/// A client that plays is heard many times a second.
constexpr Time silence_of_lost_client = 2s;

}  // namespace

Admission::Admission(Context& context, Console& console, Clients& clients)
    : context_(context), console_(console), clients_(clients) {
  add_ip_filter_commands(console, context);
  clients.is_muted = [this](const ClientSlot& slot) { return sanctions_.is_muted(slot); };
}

void Admission::refresh_files() {
  const auto attempt = [&](const std::function<void()>& refresh) {
    try {
      refresh();
    } catch (const InputError& error) {
      context_.warn(fmt::format("the bans or mutes of a file are not read: {}", error.what()));
    }
  };
  attempt([&] { address_bans_.refresh(); });
  attempt([&] { sanctions_.refresh_bans(); });
  attempt([&] { sanctions_.refresh_mutes(); });
}

void Admission::start() {
  refresh_files();
  warn_of_ip_filter(context_);
  const Cvar& file = *context_.cvars.find("g_admin");
  const MissingFeature* const admins = context_.cvars.missing_feature(file.name);
  if (admins == nullptr) return;
  if (file.is_given && !file.value.empty()) console_.ignored.add_missing(*admins, "the admins of " + file.name);
  if (const std::string name = sanctions_.file_with_admins(); !name.empty()) {
    console_.ignored.add_missing(*admins, "the admins of " + name);
  }
}

void Admission::begin_level() {
  refresh_files();
  const ServerSettings& settings = context_.cvars.server();
  for (ClientSlot* slot : clients_.connected()) {
    if (slot->is_bot) continue;
    const bool has_password =
        is_password(slot->password, settings.password) || is_password(slot->password, settings.private_password);
    if (!sanctions_.ban_notice(slot->address, slot->guid).empty()) {
      clients_.drop(*slot, "is banned");
    } else if (context_.protocol.facts.rechecks_password && settings.needs_password() && !has_password) {
      clients_.drop(*slot, "lacks the server's password");
    }
  }
}

void Admission::challenged(const net::q3::Address& address) {
  const ServerSettings& settings = context_.cvars.server();
  if (settings.min_ping == 0 && settings.max_ping == 0) return;
  if (handshakes_.insert_or_assign(address, Handshake{context_.now}).second) handshake_order_.push_back(address);
  if (handshake_order_.size() <= most_handshakes) return;
  handshakes_.erase(handshake_order_.front());
  handshake_order_.pop_front();
}

std::string Admission::why_banned(const ConnectRequest& request) const {
  if (address_bans_.refuses(request.address) || ip_filter_refuses(context_.cvars.server(), request.address)) {
    return "You are banned from this server.";
  }
  return sanctions_.ban_notice(request.address, net::q3::info_value(request.user_info, guid_key));
}

std::string Admission::why_ping_is_refused(const net::q3::Address& address) {
  const auto found = handshakes_.find(address);
  if (found == handshakes_.end() || is_lan_address(address)) return "";
  Handshake& handshake = found->second;
  if (!handshake.ping) handshake.ping = context_.now - handshake.challenged_at;
  const std::int64_t ping = handshake.ping->count();
  const ServerSettings& settings = context_.cvars.server();
  if (ping < settings.min_ping) {
    return fmt::format("Server is for high pings only: at least {} ms, and yours is {}.", settings.min_ping, ping);
  }
  if (settings.max_ping != 0 && ping > settings.max_ping) {
    return fmt::format("Server is for low pings only: at most {} ms, and yours is {}.", settings.max_ping, ping);
  }
  return "";
}

std::string Admission::claim_guid(const ConnectRequest& request) {
  const std::string_view guid = net::q3::info_value(request.user_info, guid_key);
  if (!context_.protocol.facts.checks_guid || guid.empty()) return "";
  if (guid.size() != guid_digits || guid.find_first_not_of("0123456789ABCDEFabcdef") != std::string_view::npos) {
    return fmt::format("Invalid GUID: cl_guid must be {} hexadecimal digits.", guid_digits);
  }
  const ClientSlot* const own = clients_.find_by_address(request.address, request.qport);
  for (ClientSlot* slot : clients_.connected()) {
    if (slot == own || !equal_ignoring_case(slot->guid, guid)) continue;
    if (context_.now - slot->connection.last_heard() < silence_of_lost_client) {
      return "Duplicate GUID: another player on this server has your cl_guid.";
    }
    clients_.drop(*slot, "connected anew");
  }
  return "";
}

}  // namespace gentity::server
