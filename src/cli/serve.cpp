// `gentity serve`: hosts a game for the clients of OpenArena or ET: Legacy.
#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/metrics_endpoint.hpp"
#include "cli/output.hpp"
#include "platform/desktop.hpp"
#include "protocols/protocols.hpp"
#include "server/host.hpp"
#include "tools/inspector/live_inspector.hpp"

namespace gentity::cli {
namespace {

struct ServeOptions {
  std::vector<std::string> words;  ///< MAP, and then the `+` commands.
  MapOptions map;
  std::vector<std::string> mod_files;
  std::optional<std::string> record;
  std::optional<std::string> storage;
  server::ServerOptions server;
  server::HostOptions host;
  std::optional<std::uint16_t> metrics_port;
  std::optional<std::string> metrics_bind;
  std::optional<int> inspector_port;
  bool allow_pokes = false;
};

server::LevelObserver observer_for(inspector::LiveInspector& inspector) {
  using Clock = std::chrono::steady_clock;
  const auto began = std::make_shared<Clock::time_point>();
  return {.event_log = inspector.event_log(),
          .input_log = inspector.input_log(),
          .begin_level = [&inspector](Level& level) { inspector.begin_level(level); },
          .before_frame = [began] { *began = Clock::now(); },
          .after_frame = [&inspector, began](Level& level) { inspector.after_frame(level, Clock::now() - *began); }};
}

server::ServerOptions server_options(const ServeOptions& options, const std::vector<Mod>& mods) {
  server::ServerOptions chosen = options.server;
  server::Words words = options.words;
  if (!words.empty() && !words[0].starts_with('+')) {
    chosen.map = words[0];
    words = words.subspan(1);
  }
  chosen.commands = server::parse_plus_arguments(words);
  chosen.data_folders = options.map.data_folders;
  chosen.user_folder = usual_folders().home;
  chosen.protocols = server::all_protocols();
  chosen.game = options.map.game;
  chosen.edition = options.map.edition;
  chosen.mods = mods;
  chosen.mod_files.assign(options.mod_files.begin(), options.mod_files.end());
  chosen.record = options.record.value_or("");
  chosen.storage = options.storage.value_or("");
  return chosen;
}

ExitStatus serve(const ServeOptions& options, const std::vector<Mod>& mods) {
  if (options.allow_pokes && !options.inspector_port) throw InputError("--allow-pokes needs --inspect");
  if (options.metrics_bind && !options.metrics_port) throw InputError("--metrics-bind needs --metrics");
  server::ServerOptions chosen = server_options(options, mods);

  server::HostOptions host = options.host;
  std::optional<MetricsEndpoint> metrics;
  if (options.metrics_port) {
    const net::q3::Address local =
        net::q3::Address::parse(options.metrics_bind.value_or("127.0.0.1"), *options.metrics_port);
    metrics.emplace(local.host_text(), local.port);
    host.monitor = [&metrics](const server::Metrics& latest) { metrics->publish(latest); };
    print_to_stderr(fmt::format("Metrics are at {0}metrics, and health at {0}health\n", metrics->url()));
  }
  std::optional<inspector::LiveInspector> inspector;
  if (options.inspector_port) {
    inspector.emplace(inspector::LiveOptions{*options.inspector_port, options.allow_pokes});
    chosen.observer = observer_for(*inspector);
    print_to_stderr(fmt::format("The inspector is at {}\n", inspector->url()));
  }
  server::host(std::move(chosen), host);
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_serve(Options& options) {
  const auto chosen = std::make_shared<ServeOptions>();
  server::ServerOptions& server = chosen->server;
  options.words("MAP", "", "A map that clients have, and then any commands, such as +exec server.cfg", chosen->words);
  options.word("--bind", "ADDRESS",
               "Listen here: 0.0.0.0 for all of IPv4, :: for IPv6 too; by default net_ip or 127.0.0.1", server.bind);
  options.whole("--port", "The UDP port; by default 27960, and 0 picks a free one", 0, UINT16_MAX, chosen->host.port);
  add_data_folders(options, chosen->map);
  add_game(options, chosen->map, "Whose clients are served; by default the first map decides");
  add_settings(options, server.settings);
  add_mods(options, chosen->mod_files);
  options.word("--home", "DIR", "Where maps and configs are found, and games.log and demos go", server.home);
  options.output("--record", OutputKind::recording,
                 "Record the first level here if the name is free, and the others beside it; or a folder",
                 chosen->record);
  options.output("--storage", OutputKind::storage, "Keep the mods' storage here; by default in the home",
                 chosen->storage);
  add_max_entities(options, server.max_entities);
  options.text(
      "--seed", "N", "Seed every level with this; by default each gets a random seed",
      [&server](const std::string& text) { server.seed = read_number<std::uint32_t>("--seed", text, 0, UINT32_MAX); });
  options.whole("--metrics", "Serve Prometheus' /metrics, and /health, on this TCP port", 0, UINT16_MAX,
                chosen->metrics_port);
  options.word("--metrics-bind", "ADDRESS", "Serve those here; by default 127.0.0.1", chosen->metrics_bind);
  options.text("--inspect", "[PORT]", "Serve the inspector on loopback; by default on port 27970",
               [&number = chosen->inspector_port](const std::string& text) {
                 if (!text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0) {
                   throw InputError(fmt::format("--inspect takes {} for its port; put it after the map and commands",
                                                in_quotes(text)));
                 }
                 number = text.empty() ? inspector::default_port : read_number("--inspect", text, 0, UINT16_MAX);
               });
  options.flag("--allow-pokes", "Let the inspector change the game", chosen->allow_pokes);
  options.footer(
      "Commands are those of a server.cfg: +set NAME VALUE, +exec FILE, +map MAP and the rest.\n"
      "Type 'help' at the running server for a list.");
  return [chosen](const std::vector<Mod>& mods) { return serve(*chosen, mods); };
}

}  // namespace gentity::cli
