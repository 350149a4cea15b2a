#include "lan.hpp"

#include <fmt/core.h>

#include "app/demo.hpp"
#include "net/q3/connectionless.hpp"

namespace gentity::test {
namespace {

replay::LocatedMap make_map(const std::string& name) {
  if (name.starts_with("missing")) throw InputError(name + ": no such map");
  if (name == "et") return {demo_map(GameKind::et)};
  MapText source;
  for (int i = 0; i < max_clients; ++i) {
    source.add("info_player_deathmatch", {{"origin", fmt::format("{} {} 24", i % 8 * 100, i / 8 * 100)}});
  }
  return {Map::from_source(source.text(), name + ".map", GameKind::arena), {.source = source.text()}};
}

}  // namespace

Lan::Lan(std::string_view commands, server::ServerOptions options) {
  std::ranges::move(server::parse_statements(commands), std::back_inserter(options.commands));
  if (!options.map && commands.find("exec") == std::string_view::npos && options.user_folder.empty())
    options.map = "one";
  if (options.user_folder.empty()) options.load_map = make_map;
  options.protocols = server::all_protocols();
  options.seed = 1;
  options.uses_threads = options.bind.has_value();
  server.emplace(options, server::OutputCallbacks{
                              .send = [this](const net::q3::Address& to, std::string_view bytes) { route(to, bytes); },
                              .note = [this](std::string_view text) { notes += text; },
                              .warn = [this](std::string_view text) { warnings += text; }});
  server->start(now);
}

net::q3::Address Lan::address(int host, std::uint16_t port) {
  return net::q3::Address::parse(fmt::format("192.0.2.{}", host), port);
}

void Lan::route(const net::q3::Address& to, std::string_view datagram) {
  const auto guest = std::ranges::find(guests, to, &Guest::address);
  contacted.insert(to);
  if (const auto peer = peers.find(to); peer != peers.end()) {
    peer->second.receive(datagram);
  } else if (guest == guests.end()) {
    replies_.push_back(net::q3::read_connectionless(datagram).value_or(""));
  } else if (!guest->is_silent) {
    guest->client.receive(datagram, now);
    std::ranges::move(guest->client.take_commands(), std::back_inserter(guest->heard));
  }
}

Lan::Guest& Lan::add(const std::vector<KeyValue>& user_info) {
  const auto number = static_cast<std::uint16_t>(guests.size() + 1);
  return guests.emplace_back(Guest{address(number), load::HeadlessClient(number, user_info)});
}

Lan::Guest& Lan::join(const std::string& name, std::vector<KeyValue> user_info) {
  user_info.push_back({"name", name});
  Guest& guest = add(user_info);
  play_until(
      [&] { return guest.client.phase() == load::HeadlessClient::Phase::playing || !guest.client.error().empty(); });
  return guest;
}

void Lan::step() {
  now += tick;
  for (Guest& guest : guests) {
    if (guest.is_silent) continue;
    guest.client.move(guest.keys, now);
    guest.client.transmit(now, [&](std::string_view datagram) {
      guest.last_datagram = datagram;
      guest.in_flight.emplace_back(now + guest.delay, datagram);
    });
    for (; !guest.in_flight.empty() && guest.in_flight.front().first <= now; guest.in_flight.pop_front()) {
      server->receive(guest.address, guest.in_flight.front().second, now);
    }
  }
  for (const auto& [address, peer] : peers) {
    if (peer.step) peer.step();
  }
  server->advance(now);
}

void Lan::play(Time span) {
  for (const Time end = now + span; now < end;) step();
}

bool Lan::play_until(const std::function<bool()>& condition) {
  for (const Time end = now + 60s; now < end && !condition();) step();
  return condition();
}

void Lan::type(Guest& guest, std::string_view line) {
  guest.client.send_command(line);
  play(200ms);
}

std::vector<std::string> Lan::ask(std::string_view text, const net::q3::Address& from) {
  replies_.clear();
  server->receive(from, net::q3::write_connectionless(text), now);
  return replies_;
}

}  // namespace gentity::test
