#include "lan.hpp"

#include <fmt/core.h>

#include "app/demo.hpp"
#include "net/oa/connectionless.hpp"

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
  if (!options.map && commands.find("exec") == std::string_view::npos) options.map = "one";
  options.load_map = make_map;
  options.seed = 1;
  server.emplace(std::move(options),
                 server::Outputs{.send = [this](const net::Address& to, std::string_view bytes) { route(to, bytes); },
                                 .note = [this](std::string_view text) { notes += text; },
                                 .warn = [this](std::string_view text) { warnings += text; }});
  server->start(now);
}

net::Address Lan::address(int host, std::uint16_t port) {
  return net::Address::parse(fmt::format("192.0.2.{}", host), port);
}

void Lan::route(const net::Address& to, std::string_view datagram) {
  const auto guest = std::ranges::find(guests, to, &Guest::address);
  if (guest == guests.end()) {
    replies_.push_back(net::oa::read_connectionless(datagram).value_or(""));
  } else if (!guest->is_silent) {
    guest->client.receive(datagram, now);
    std::ranges::move(guest->client.take_commands(), std::back_inserter(guest->heard));
  }
}

Lan::Guest& Lan::add(const std::vector<KeyValue>& user_info) {
  const auto number = static_cast<std::uint16_t>(guests.size() + 1);
  return guests.emplace_back(Guest{address(number), load::Client(number, user_info)});
}

Lan::Guest& Lan::join(const std::string& name, std::vector<KeyValue> user_info) {
  user_info.push_back({"name", name});
  Guest& guest = add(user_info);
  play_until([&] { return guest.client.phase() == load::Client::Phase::playing || !guest.client.trouble().empty(); });
  return guest;
}

void Lan::step() {
  now += tick;
  for (Guest& guest : guests) {
    if (guest.is_silent) continue;
    guest.client.move(guest.keys, now);
    guest.client.transmit(now, [&](std::string_view datagram) {
      guest.last_datagram = datagram;
      server->receive(guest.address, datagram, now);
    });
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

std::vector<std::string> Lan::ask(std::string_view text, const net::Address& from) {
  replies_.clear();
  server->receive(from, net::oa::write_connectionless(text), now);
  return replies_;
}

}  // namespace gentity::test
