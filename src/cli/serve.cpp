// `gentity serve`: hosts a game for stock OpenArena clients.
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/level_choice.hpp"
#include "inspector/live_inspector.hpp"
#include "server/host.hpp"

namespace gentity::cli {
namespace {

constexpr int last_port = 65535;

struct ServeOptions {
  std::vector<std::string> words;  ///< MAP, and then the `+` commands.
  MapOptions map;
  std::vector<std::string> mod_files;
  server::ServerOptions server;
  server::HostOptions host;
  std::optional<int> inspector_port;
  bool allow_pokes = false;
};

server::LevelObserver observer_for(inspector::LiveInspector& inspector) {
  using Clock = std::chrono::steady_clock;
  const auto began = std::make_shared<Clock::time_point>();
  return {.event_log = inspector.event_log(),
          .begin_level = [&inspector](Level& level) { inspector.begin_level(level); },
          .before_frame = [began] { *began = Clock::now(); },
          .after_frame = [&inspector, began](Level& level) { inspector.after_frame(level, Clock::now() - *began); }};
}

Status serve(const ServeOptions& options, const std::vector<Mod>& mods) {
  if (options.allow_pokes && !options.inspector_port) throw InputError("--allow-pokes needs --inspect");
  server::ServerOptions chosen = options.server;
  server::Words words = options.words;
  if (!words.empty() && !words[0].starts_with('+')) {
    chosen.map = words[0];
    words = words.subspan(1);
  }
  chosen.commands = server::parse_plus_arguments(words);
  chosen.data_folders = options.map.data_folders;
  chosen.mods = mods;
  chosen.mod_files.assign(options.mod_files.begin(), options.mod_files.end());
  const std::optional<std::string> record =
      chosen.record.empty() ? std::nullopt : std::optional(chosen.record.native());
  require_distinct(record, chosen.map);
  for (const std::string& file : options.mod_files) require_distinct(record, file);

  const server::StopSignals signals;
  std::optional<inspector::LiveInspector> inspector;
  if (options.inspector_port) {
    inspector.emplace(inspector::LiveOptions{*options.inspector_port, options.allow_pokes});
    chosen.observer = observer_for(*inspector);
    print_aside(fmt::format("The inspector is at {}\n", inspector->url()));
  }
  server::host(std::move(chosen), options.host, signals);
  return Status::done;
}

}  // namespace

Action declare_serve(Options& options) {
  const auto chosen = std::make_shared<ServeOptions>();
  server::ServerOptions& server = chosen->server;
  server::HostOptions& host = chosen->host;
  const auto port = [&](const std::string& name, std::string_view help, std::optional<std::uint16_t>& number) {
    options.text(name, "PORT", help, [name, &number](const std::string& text) {
      number = static_cast<std::uint16_t>(read_number(name, text, 0, last_port));
    });
  };

  options.repeated("MAP", "", "A map that clients have, and then any commands, such as +exec server.cfg",
                   [&words = chosen->words](const std::string& text) { words.push_back(text); });
  options.text("--bind", "ADDRESS", "Listen here: 0.0.0.0 for all of IPv4, :: for IPv6 too; by default 127.0.0.1",
               [&host](const std::string& text) { host.bind = text; });
  port("--port", "The UDP port; by default 27960, and 0 picks a free one", host.port);
  add_data_folders(options, chosen->map);
  add_settings(options, server.settings);
  add_mods(options, chosen->mod_files);
  options.text("--home", "DIR", "Where configs are found, and games.log and demos go",
               [&server](const std::string& text) { server.home = text; });
  options.file("--record", "Record the first level here and later ones beside it; or a folder for all", server.record);
  options.whole("--max-entities", "Let spawns fail past this many entities; by default no cap", 0, INT32_MAX,
                server.max_entities);
  options.text(
      "--seed", "N", "Seed every level with this; by default each gets a random seed",
      [&server](const std::string& text) { server.seed = read_number<std::uint32_t>("--seed", text, 0, UINT32_MAX); });
  port("--metrics", "Serve Prometheus' /metrics, and /health, on this TCP port", host.metrics_port);
  options.text("--metrics-bind", "ADDRESS", "Serve those here; by default 127.0.0.1",
               [&host](const std::string& text) { host.metrics_bind = text; });
  options.text("--inspect", "[PORT]", "Serve the inspector on loopback; by default on port 27970",
               [&number = chosen->inspector_port](const std::string& text) {
                 if (!text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0) {
                   throw InputError(fmt::format("--inspect takes {} for its port; put it after the map and commands",
                                                in_quotes(text)));
                 }
                 number = text.empty() ? inspector::default_port : read_number("--inspect", text, 0, last_port);
               });
  options.flag("--allow-pokes", "Let the inspector change the game", chosen->allow_pokes);
  options.footer(
      "Commands are those of a server.cfg: +set NAME VALUE, +exec FILE, +map MAP and the rest.\n"
      "Type 'help' at the running server for a list.");
  return [chosen](const std::vector<Mod>& mods) { return serve(*chosen, mods); };
}

}  // namespace gentity::cli
