// `gentity serve`: hosts a game for stock OpenArena clients.
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/level_choice.hpp"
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
};

Status serve(const ServeOptions& options, const std::vector<Mod>& mods) {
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
  options.footer(
      "Commands are those of a server.cfg: +set NAME VALUE, +exec FILE, +map MAP and the rest.\n"
      "Type 'help' at the running server for a list.");
  return [chosen](const std::vector<Mod>& mods) { return serve(*chosen, mods); };
}

}  // namespace gentity::cli
