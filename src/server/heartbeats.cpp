#include "server/heartbeats.hpp"

#include <fmt/core.h>

#include <charconv>

#include "engine/core/text.hpp"
#include "net/q3/connectionless.hpp"
#include "server/background.hpp"

namespace gentity::server {
namespace {

using net::q3::Address;

constexpr std::uint16_t default_master_port = 27950;
constexpr Time address_lifetime = std::chrono::hours(24);

struct HostAndPort {
  std::string host;
  std::uint16_t port = default_master_port;
};

/// HOST, HOST:PORT, an IPv6 address, or [ADDRESS]:PORT.
std::optional<HostAndPort> split_host(std::string_view name) {
  HostAndPort result;
  const std::size_t colon = name.rfind(':');
  if (colon != std::string_view::npos && colon != 0 && (name.find(':') == colon || name[colon - 1] == ']')) {
    const char* const end = name.data() + name.size();
    const auto [rest, error] = std::from_chars(name.data() + colon + 1, end, result.port);
    if (error != std::errc() || rest != end || result.port == 0) return std::nullopt;
    name = name.substr(0, colon);
  }
  if (name.starts_with('[') && name.ends_with(']')) name = name.substr(1, name.size() - 2);
  result.host = name;
  return result;
}

std::optional<Address> numeric_address(const HostAndPort& master) {
  try {
    return Address::parse(master.host, master.port);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

/// As on the stock servers, `dedicated 1` keeps a server off the lists.
bool Heartbeats::is_listed() const {
  const CvarTable& cvars = context_.cvars;
  if (std::ranges::all_of(cvars.server().masters, &std::string::empty)) return false;
  return (cvars.server().dedicated == 2 || !cvars.all().at("dedicated").is_given) &&
         context_.protocol.allows_heartbeats(cvars);
}

void Heartbeats::warn_of_settings() const {
  const ServerSettings& settings = context_.cvars.server();
  const bool names_one = !std::ranges::all_of(settings.masters, &std::string::empty);
  if (settings.dedicated == 2 && !names_one) {
    context_.warn("dedicated 2 lists this server nowhere: gentity knows no master servers until sv_master1 names one");
  } else if (names_one && !is_listed()) {
    context_.note("No heartbeats are sent, since the settings keep this server off the masters' lists.");
  }
}

void Heartbeats::advance(const Listing& listing) {
  const bool is_on = is_listed();
  for (std::size_t i = 0; i < masters_.size(); ++i) {
    update(masters_.at(i), is_on ? context_.cvars.server().masters.at(i) : std::string());
  }
  if (std::exchange(listing_, listing) != listing) hurry();
  if (context_.now < due_at_ || (sent_at_ && context_.now < *sent_at_ + shortest_gap)) return;
  due_at_ = context_.now + interval;
  send_to_all(context_.protocol.facts.heartbeat);
}

bool Heartbeats::hurry() {
  due_at_ = context_.now;
  return std::ranges::any_of(masters_, [](const Master& master) { return !master.addresses.empty(); });
}

/// Twice, since nothing acknowledges it.
void Heartbeats::say_goodbye() {
  send_to_all(context_.protocol.facts.last_heartbeat);
  send_to_all(context_.protocol.facts.last_heartbeat);
}

bool Heartbeats::is_master(const Address& address) const {
  return std::ranges::any_of(masters_,
                             [&](const Master& master) { return std::ranges::count(master.addresses, address) != 0; });
}

void Heartbeats::update(Master& master, const std::string& name) {
  if (name != master.name) master = {.name = name, .look_up_at = context_.now};
  if (name.empty()) return;
  if (master.look_up_at && context_.now >= *master.look_up_at) look_up(master);
  if (is_ready(master.lookup)) take_addresses(master, master.lookup.get());
}

/// A server on loopback asks no name server either.
void Heartbeats::look_up(Master& master) {
  master.look_up_at.reset();
  const std::optional<HostAndPort> where = split_host(master.name);
  if (!where) return context_.warn(fmt::format("the master {} is not HOST or HOST:PORT", in_quotes(master.name)));
  const std::optional<Address> numeric = numeric_address(*where);
  if (context_.address.is_loopback() && !(numeric && numeric->is_loopback())) {
    return context_.warn(
        fmt::format("{} is sent no heartbeats, since the server listens on loopback only; see --bind or net_ip",
                    in_quotes(master.name)));
  }
  if (numeric) {
    master.addresses = {*numeric};
    due_at_ = context_.now;
    return;
  }
  master.lookup = in_background(
      context_.options, [resolve = context_.options.resolve, where] { return resolve(where->host, where->port); });
}

/// One address of each family. If the name has none now, the old ones stay.
void Heartbeats::take_addresses(Master& master, const std::vector<Address>& found) {
  master.look_up_at = context_.now + (found.empty() ? interval : address_lifetime);
  if (found.empty()) return context_.warn(fmt::format("the master {} cannot be resolved", in_quotes(master.name)));
  master.addresses.clear();
  for (const bool is_v4 : {true, false}) {
    const auto first = std::ranges::find(found, is_v4, &Address::is_v4);
    if (first != found.end()) master.addresses.push_back(*first);
  }
  due_at_ = context_.now;
}

void Heartbeats::send_to_all(std::string_view word) {
  for (const Master& master : masters_) {
    for (const Address& address : master.addresses) {
      context_.send(address, net::q3::write_connectionless(fmt::format("heartbeat {}\n", word)));
      sent_at_ = context_.now;
    }
  }
}

}  // namespace gentity::server
