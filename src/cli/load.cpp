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
  MapArguments map;
  std::optional<std::string> download_folder;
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
  const load::ClientStats& sum = after.sum;
  std::string text;
  if (!options.json) {
    text = fmt::format("{} of {} playing. Per client and second: {} snapshots, {:.0f} bytes received, {:.0f} sent\n",
                       after.playing, counted(options.swarm.clients, "client", "clients"), snapshots, received, sent);
    if (options.download_folder) text += fmt::format("Downloaded {} bytes\n", sum.bytes_downloaded);
    if (options.swarm.predicts) text += fmt::format("{} of {} predictions missed\n", sum.misses, sum.predictions);
    return text;
  }
  JsonWriter json(text);
  json.begin_object().member("clients", options.swarm.clients).member("playing", after.playing);
  json.member("dropped", after.dropped).member("snapshots_per_second", snapshots);
  json.member("bytes_received_per_second", received).member("bytes_sent_per_second", sent);
  json.member("bytes_downloaded", sum.bytes_downloaded);
  if (options.swarm.predicts) json.member("predictions", sum.predictions).member("misses", sum.misses);
  if (!after.error.empty()) json.member("error", after.error);
  if (after.failed_check != load::Check::none) json.member("failed_check", static_cast<int>(after.failed_check));
  json.end_object();
  return text + '\n';
}

/// Null if the user has named none.
std::shared_ptr<load::ClientFiles> client_files(const LoadOptions& options) {
  const MapOptions& map = options.map.options;
  if (map.data_folders.empty() && !options.download_folder && !options.map.name) return nullptr;
  auto files =
      std::make_shared<load::ClientFiles>(options.swarm.game, map.data_folders, options.download_folder.value_or(""));
  if (options.map.name) files->use_map(Map::load(*options.map.name, map));
  return files;
}

std::string why_it_failed(const load::SwarmStats& stats, const net::q3::Address& server, bool all_joined) {
  const std::string error = stats.error.empty() ? "no answer" : printable(stats.error);
  if (stats.failed_check != load::Check::none) {
    return fmt::format("{} fails check {}: {}", to_string(server), static_cast<int>(stats.failed_check), error);
  }
  return fmt::format("{} {}: {}", all_joined ? "a client was dropped by" : "not every client could join",
                     to_string(server), error);
}

ExitStatus play(LoadOptions options) {
  options.swarm.game = options.map.options.game.value_or(GameKind::arena);
  const bool is_et = options.swarm.game == GameKind::et;
  if (options.map.options.edition == Edition::v2_60) throw InputError("load plays only as ET: Legacy, not as 2.60");
  if (options.swarm.predicts && !is_et) throw InputError("--predict needs --game et");
  options.swarm.files = client_files(options);
  if (options.swarm.predicts && options.swarm.files == nullptr) {
    throw InputError("--predict needs the map: give --data, --download or --map");
  }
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
  print_to_stderr(why_it_failed(after, options.swarm.server, all_joined) + '\n');
  return ExitStatus::fault_found;
}

}  // namespace

CommandFunction declare_load(Options& options) {
  const auto chosen = std::make_shared<LoadOptions>();
  load::SwarmOptions& swarm = chosen->swarm;
  options.word("ADDRESS", "", "Your server's IPv4 or IPv6 address; by default 127.0.0.1", chosen->host);
  options.whole("--port", "By default 27960", 1, UINT16_MAX, chosen->port);
  add_game(options, chosen->map.options, "Whose clients to be; by default arena. Those of et check all that they get");
  options.whole("--clients", "By default 1", 1, max_clients, swarm.clients);
  options.seconds("--seconds", "How long to play once all have joined; by default 10", chosen->length);
  options.whole("--packets", "Sent by each client in a second; by default 30", 1, 125, swarm.packets_per_second);
  options.whole("--seed", "For what the clients do; by default 1", 0, INT32_MAX, swarm.seed);
  add_settings(options, swarm.user_info, "A setting of each client, such as password=secret or rate=8000");
  add_data_folders(options, chosen->map.options);
  options.word("--map", "MAP", "The server's map, if it is in no data folder", chosen->map.name);
  options.text("--download", "DIR", "Download the paks that the clients lack, and keep them here",
               [&target = chosen->download_folder](const std::string& folder) {
                 if (folder.empty()) throw InputError("--download needs the name of a folder");
                 target = folder;
               });
  options.flag("--predict", "In W:ET, predict each client's own player, and count the misses", swarm.predicts);
  options.whole("--loss", "Lose this percentage of datagrams, each way", 0, 100, swarm.impairment.loss_percent);
  options.whole("--duplicates", "Repeat this percentage", 0, 100, swarm.impairment.duplicate_percent);
  options.milliseconds("--delay", "Delay each datagram", 0ms, 1s, swarm.impairment.delay);
  options.milliseconds("--jitter", "Delay each by up to this much more, which reorders them", 0ms, 1s,
                       swarm.impairment.jitter);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& /*mods*/) { return play(*chosen); };
}

}  // namespace gentity::cli
