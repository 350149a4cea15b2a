#include "tools/load/swarm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "platform/process.hpp"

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

std::variant<HeadlessClient, StrictClient> make_client(const SwarmOptions& options, std::uint16_t qport,
                                                       const std::vector<KeyValue>& user_info) {
  if (options.game == GameKind::arena) return HeadlessClient(qport, user_info, options.files);
  return StrictClient(qport, user_info, options.files, options.predicts);
}

}  // namespace

ClientConnection& Swarm::SwarmMember::connection() {
  return *std::visit([](ClientConnection& each) { return &each; }, client);
}

const ClientConnection& Swarm::SwarmMember::connection() const {
  return *std::visit([](const ClientConnection& each) { return &each; }, client);
}

Swarm::Swarm(SwarmOptions options) : options_(std::move(options)) {
  const bool is_relayed = options_.impairment.any();
  for (int index = 0; index < options_.clients; ++index) {
    const std::uint32_t seed = options_.seed * max_clients + index;
    const net::q3::Address source = source_for(options_.server, index);
    std::vector<KeyValue> user_info = options_.user_info;
    user_info.push_back({"name", fmt::format("load{}", index)});
    // A server refuses an id that is in use, as it would be by another run with this seed.
    user_info.push_back({"cl_guid", fmt::format("{:08X}{:024X}", system_random(), seed)});
    SwarmMember& member = members_.emplace_back(SwarmMember{
        .client = make_client(options_, static_cast<std::uint16_t>(seed + 1000), user_info),
        .input = RandomInput(seed),
        .player = RandomPlayer(index, seed),
        .socket = net::q3::UdpSocket(is_relayed ? net::q3::Address::parse("127.0.0.1", 0) : source),
        .peer = options_.server,
        .next_packet = index * joining_interval,
    });
    if (is_relayed) member.peer = member.relay.emplace(source, options_.server, options_.impairment, seed).address();
  }
}

Time Swarm::now() const {
  if (options_.simulated_step) return simulated_now_;
  return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - start_);
}

void Swarm::step() {
  const Time time = now();
  for (int index = 0; index < std::ssize(members_); ++index) {
    SwarmMember& member = members_[index];
    if (member.relay) member.relay->pump(time);
    if (time < member.next_packet) continue;
    play_frame(index, time);
    const Time interval = 1000ms / options_.packets_per_second;
    member.next_packet = std::max(member.next_packet, time - interval) + interval;
  }
  if (options_.simulated_step) {
    simulated_now_ += *options_.simulated_step;
  } else {
    std::this_thread::sleep_for(tick);
  }
}

/// Like a real client, it reads at the start of its frame and sends at the end.
void Swarm::play_frame(int index, Time time) {
  SwarmMember& member = members_[index];
  ClientConnection& client = member.connection();
  while (const std::optional<net::q3::Datagram> datagram = member.socket.receive()) {
    if (datagram->from != member.peer || !client.take(datagram->bytes, time) || !options_.observer) continue;
    if (const auto* headless = std::get_if<HeadlessClient>(&member.client)) {
      options_.observer(client.gamestate().client, *headless->snapshot());
    }
  }
  Command keys = options_.keys ? options_.keys(index) : member.input.next_command({.time = time});
  if (!options_.keys) {
    client.take_commands();
    if (auto* strict = std::get_if<StrictClient>(&member.client)) keys = member.player.play(*strict, keys, time);
  }
  client.move(keys, time);
  client.transmit(time, [&](std::string_view bytes) { member.socket.send(member.peer, bytes); });
}

bool Swarm::join(Time timeout) {
  for (Time end = now() + timeout; now() < end; step()) {
    const SwarmStats state = stats();
    if (std::ranges::any_of(members_, [](const SwarmMember& member) { return member.connection().is_waiting(); })) {
      end = std::max(end, now() + timeout);
    }
    if (state.dropped > 0 || state.playing == options_.clients) return state.dropped == 0;
  }
  return false;
}

void Swarm::play(Time span) {
  for (const Time end = now() + span; now() < end;) step();
}

void Swarm::leave() {
  for (SwarmMember& member : members_) {
    member.connection().leave(now(), [&](std::string_view bytes) { member.socket.send(member.peer, bytes); });
  }
  play(options_.impairment.delay + options_.impairment.jitter + 2 * tick);
}

SwarmStats Swarm::stats() const {
  SwarmStats stats;
  for (const SwarmMember& member : members_) {
    const ClientConnection& client = member.connection();
    if (client.phase() == HeadlessClient::Phase::playing) ++stats.playing;
    if (client.phase() == HeadlessClient::Phase::gone) ++stats.dropped;
    if (stats.error.empty()) {
      stats.error = client.error();
      stats.failed_check = client.failed_check();
    }
    stats.sum += client.stats();
  }
  return stats;
}

}  // namespace gentity::load
