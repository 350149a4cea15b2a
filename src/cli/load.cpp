// `gentity load`: headless clients play on a server, and tell what they were sent.
#include "app/json_writer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/map_arguments.hpp"
#include "cli/summary.hpp"
#include "engine/core/text.hpp"
#include "tools/load/swarm.hpp"

namespace gentity::cli {
namespace {

struct LoadOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = net::q3::default_port;
  Time length = 10s;
  load::SwarmOptions swarm;
  bool json = false;
};

std::string report(const LoadOptions& options, const load::SwarmStats& before, const load::SwarmStats& after) {
  const double client_seconds = options.swarm.clients * std::max(to_seconds(options.length), 0.001F);
  const auto each_second = [&](std::uint64_t load::ClientStats::* counter) {
    return std::round(static_cast<double>(after.sum.*counter - before.sum.*counter) / client_seconds * 10) / 10;
  };
  const double snapshots = each_second(&load::ClientStats::snapshots);
  const double received = each_second(&load::ClientStats::bytes_received);
  const double sent = each_second(&load::ClientStats::bytes_sent);
  if (!options.json) {
    return fmt::format("{} of {} playing. Per client and second: {} snapshots, {:.0f} bytes received, {:.0f} sent\n",
                       after.playing, counted(options.swarm.clients, "client", "clients"), snapshots, received, sent);
  }
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("clients", options.swarm.clients).member("playing", after.playing);
  json.member("dropped", after.dropped).member("snapshots_per_second", snapshots);
  json.member("bytes_received_per_second", received).member("bytes_sent_per_second", sent).end_object();
  return text + '\n';
}

ExitStatus play(LoadOptions options) {
  options.swarm.server = net::q3::Address::parse(options.host, options.port);
  load::Swarm swarm(options.swarm);
  const Time timeout = options.swarm.impairment.any() ? 60s : 5s + options.swarm.clients * 1s;
  const bool all_joined = swarm.join(timeout);
  const load::SwarmStats before = swarm.stats();
  if (all_joined) swarm.play(options.length);
  const load::SwarmStats after = swarm.stats();
  swarm.leave();

  print_result(report(options, before, after));
  if (all_joined && after.dropped == 0) return ExitStatus::done;
  print_to_stderr(fmt::format("{} {}: {}\n", all_joined ? "a client was dropped by" : "not every client could join",
                              to_string(options.swarm.server),
                              after.error.empty() ? "no answer" : printable(after.error)));
  return ExitStatus::fault_found;
}

}  // namespace

CommandFunction declare_load(Options& options) {
  const auto chosen = std::make_shared<LoadOptions>();
  load::SwarmOptions& swarm = chosen->swarm;
  options.word("ADDRESS", "", "Your server's IPv4 or IPv6 address; by default 127.0.0.1", chosen->host);
  options.whole("--port", "By default 27960", 1, UINT16_MAX, chosen->port);
  options.whole("--clients", "By default 1", 1, max_clients, swarm.clients);
  options.seconds("--seconds", "How long to play once all have joined; by default 10", chosen->length);
  options.whole("--packets", "Sent by each client in a second; by default 30", 1, 125, swarm.packets_per_second);
  options.whole("--seed", "For what the clients do; by default 1", 0, INT32_MAX, swarm.seed);
  add_settings(options, swarm.user_info, "A setting of each client, such as password=secret or rate=8000");
  options.whole("--loss", "Lose this percentage of datagrams, each way", 0, 100, swarm.impairment.loss_percent);
  options.whole("--duplicates", "Repeat this percentage", 0, 100, swarm.impairment.duplicate_percent);
  options.milliseconds("--delay", "Delay each datagram", 0ms, 1s, swarm.impairment.delay);
  options.milliseconds("--jitter", "Delay each by up to this much more, which reorders them", 0ms, 1s,
                       swarm.impairment.jitter);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& /*mods*/) { return play(*chosen); };
}

}  // namespace gentity::cli
