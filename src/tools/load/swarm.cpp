#include "tools/load/swarm.hpp"

#include <fmt/core.h>

#include <thread>

namespace gentity::load {
namespace {

/// The stock server answers ten challenges a second, from all hosts together.
constexpr Time joining_interval = 125ms;
constexpr Time tick = 4ms;

/// Servers limit queries by host, so on loopback each client has a host of its own.
net::q3::Address source_for(const net::q3::Address& server, int index) {
  if (!server.is_v4()) return net::q3::Address::parse(server.is_loopback() ? "::1" : "::", 0);
  return net::q3::Address::parse(server.is_loopback() ? fmt::format("127.0.0.{}", index + 2) : "0.0.0.0", 0);
}

}  // namespace

Swarm::Swarm(SwarmOptions options) : options_(std::move(options)) {
  const bool is_relayed = options_.impairment.any();
  for (int index = 0; index < options_.clients; ++index) {
    const std::uint32_t seed = options_.seed * max_clients + index;
    const net::q3::Address source = source_for(options_.server, index);
    std::vector<KeyValue> user_info = options_.user_info;
    user_info.push_back({"name", fmt::format("load{}", index)});
    user_info.push_back({"cl_guid", fmt::format("{:032X}", seed)});
    SwarmMember& member = members_.emplace_back(SwarmMember{
        .client = HeadlessClient(static_cast<std::uint16_t>(seed + 1000), user_info),
        .input = RandomInput(seed),
        .socket = net::q3::UdpSocket(is_relayed ? net::q3::Address::parse("127.0.0.1", 0) : source),
        .peer = options_.server,
        .next_packet = index * joining_interval,
    });
    if (is_relayed) member.peer = member.relay.emplace(source, options_.server, options_.impairment, seed).address();
  }
}

Time Swarm::now() const { return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - start_); }

void Swarm::step() {
  const Time time = now();
  for (SwarmMember& member : members_) {
    if (member.relay) member.relay->pump(time);
    if (time < member.next_packet) continue;
    // Like the stock client, it reads at the start of its frame and sends at the end.
    while (const std::optional<net::q3::Datagram> datagram = member.socket.receive()) {
      const oa::WireSnapshot* snapshot =
          datagram->from == member.peer ? member.client.receive(datagram->bytes, time) : nullptr;
      if (snapshot != nullptr && options_.observer) options_.observer(member.client.gamestate().client, *snapshot);
    }
    member.client.take_commands();
    member.client.move(member.input.next_command({.time = time}), time);
    member.client.transmit(time, [&](std::string_view bytes) { member.socket.send(member.peer, bytes); });
    const Time interval = 1000ms / options_.packets_per_second;
    member.next_packet = std::max(member.next_packet, time - interval) + interval;
  }
  std::this_thread::sleep_for(tick);
}

bool Swarm::join(Time timeout) {
  for (const Time end = now() + timeout; now() < end; step()) {
    const SwarmStats state = stats();
    if (state.dropped > 0 || state.playing == options_.clients) return state.dropped == 0;
  }
  return false;
}

void Swarm::play(Time span) {
  for (const Time end = now() + span; now() < end;) step();
}

void Swarm::leave() {
  for (SwarmMember& member : members_) {
    member.client.leave(now(), [&](std::string_view bytes) { member.socket.send(member.peer, bytes); });
  }
  play(options_.impairment.delay + options_.impairment.jitter + 2 * tick);
}

SwarmStats Swarm::stats() const {
  SwarmStats stats;
  for (const SwarmMember& member : members_) {
    const HeadlessClient& client = member.client;
    if (client.phase() == HeadlessClient::Phase::playing) ++stats.playing;
    if (client.phase() == HeadlessClient::Phase::gone) ++stats.dropped;
    if (stats.error.empty()) stats.error = client.error();
    stats.sum.bytes_received += client.stats().bytes_received;
    stats.sum.bytes_sent += client.stats().bytes_sent;
    stats.sum.snapshots += client.stats().snapshots;
    stats.sum.gamestates += client.stats().gamestates;
  }
  return stats;
}

}  // namespace gentity::load
