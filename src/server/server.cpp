#include "server/server.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "net/q3/connectionless.hpp"
#include "server/connectionless_handler.hpp"
#include "server/game_files.hpp"
#include "server/map_rotation.hpp"
#include "server/mod_requests.hpp"
#include "server/operator_commands.hpp"
#include "server/overload.hpp"

namespace gentity::server {
namespace {

/// A server that has fallen further behind lets the time go, instead of playing it in a rush.
constexpr Time longest_catch_up = 500ms;
/// Long enough to say goodbye several times.
constexpr Time shutdown_delay = 500ms;

}  // namespace

class Server::Core {
 public:
  Core(ServerOptions options, OutputCallbacks outputs) : context{std::move(options), std::move(outputs)} {
    add_operator_commands(console, context, game, clients);
    console.add({"quit", "", "Stops the server.", [this](Words /*words*/) { stop(); }});
    console.on_change = [this](const Cvar& cvar, bool is_new) { apply_change(cvar, is_new); };
    console.on_unknown = [this](Words words) { return mod_requests.offer_command(words); };
    context.queries = &mod_requests;
    try {
      configure();
    } catch (const InputError&) {
      forward_output(console.take_output());
      throw;
    }
  }

  void start() {
    if (std::error_code ignored; !context.home().empty()) std::filesystem::create_directories(context.home(), ignored);
    rotation.open_first_map();
    context.started = true;
    next_frame = context.now;
    if (context.cvars.number("sv_cheats") != 0) context.note("Cheats are on.");
    forward_output(console.run_postponed());
  }

  void advance() {
    if (stopped || context.now < next_frame) return;
    const Time length = clock_of(game.level()).frame_length;
    const std::int64_t skipped = std::max(context.now - next_frame - longest_catch_up, 0ms) / length;
    context.metrics.skipped_frames += skipped;
    next_frame += skipped * length;

    clients.check_connections();
    while (next_frame <= context.now) {
      next_frame += length;
      const bool is_late = next_frame <= context.now;
      if (is_late) ++context.metrics.late_frames;
      play_frame(!is_late);
    }
    report_overload();
    if (!stops_at) forward_output(mod_requests.run());
    if (!stops_at) return forward_output(rotation.advance());
    stopped = context.now >= *stops_at;
    if (stopped) game.finish();
  }

  std::string run(std::span<const Statement> statements) {
    if (stops_at && !statements.empty()) return "The server is stopping.\n";
    const ConsoleOutput answer = console.run(statements);
    return answer.text + answer.warnings;
  }

  void stop() {
    if (stops_at) return;
    stops_at = context.now + (clients.empty() ? 0ms : shutdown_delay);
    for (ClientSlot* slot : clients.connected()) clients.drop(*slot, "Server quit");
  }

  Context context;
  Game game{context};
  Clients clients{context, game};
  Console console{context};
  MapRotation rotation{context, console, game, clients, [this] { play_frame(true); }};
  ConnectionlessHandler connectionless{
      context, game, clients, [this](Words words) { return run(std::array{Statement{{words.begin(), words.end()}}}); }};
  ModRequests mod_requests{context, console, game, clients};
  OverloadMonitor overload;
  Time next_frame{};
  std::optional<Time> stops_at;
  bool stopped = false;

 private:
  void configure() {
    const ServerOptions& options = context.options;
    for (const auto& [name, value] : options.settings) console.pin(name, value);
    forward_output(console.take_output());
    run_early_sets();
    run_autoexec();
    forward_output(console.run(options.commands));
    // `devmap` sets `sv_cheats` without a statement, so the pins are not enough.
    for (const auto& [name, value] : options.settings) console.pin(name, value);
    console.take_output();
    console.require_usable_settings();
    warn_of_ignored_files(context);
    rotation.choose_first_map();
    require_log_file(game.log_file());
  }

  /// As on the stock server, each `+set` holds from the outset, wherever it stands.
  void run_early_sets() {
    std::vector<Statement> sets;
    std::ranges::copy_if(context.options.commands, std::back_inserter(sets),
                         [](const Statement& each) { return equal_ignoring_case(each.words[0], "set"); });
    // What these have to say, they say when they run again.
    console.run(sets);
  }

  /// As on the stock server, it runs before the command line's commands, and their `+set`s override it.
  void run_autoexec() {
    const std::optional<GameFile> file = read_home_file(context, "autoexec.cfg");
    if (!file) return;
    context.note("Running " + file->name);
    forward_output(console.run(std::array{Statement{{"exec", std::filesystem::absolute(file->name)}}}));
    console.latching = false;
    run_early_sets();
  }

  void report_overload() {
    const std::optional<OverloadMonitor::Report> report = overload.update(context.metrics, context.now);
    if (!report) return;
    if (report->is_overloaded) context.warn(report->text);
    game.log("Info: " + report->text);
  }

  void play_frame(bool transmit) {
    game.frame();
    clients.deliver_frame(transmit);
    mod_requests.collect();
    game.end_frame();
  }

  void apply_change(const Cvar& cvar, bool is_new) {
    if (cvar.is_for_level()) game.level().apply(input::Set{cvar.name, cvar.value});
    if (is_new && cvar.is(SettingRules::announced)) {
      clients.print_to_all(fmt::format("Server: {} changed to {}", cvar.name, cvar.value));
    }
    game.update_server_info();
    for (ClientSlot* slot : clients.connected()) slot->connection.set_send_rate(clients.send_rate_of(*slot));
  }

  void forward_output(const ConsoleOutput& answer) const {
    if (!answer.text.empty() && context.outputs.note) context.outputs.note(answer.text);
    if (!answer.warnings.empty() && context.outputs.warn) context.outputs.warn(answer.warnings);
  }
};

Server::Server(ServerOptions options, OutputCallbacks outputs)
    : core_(std::make_unique<Core>(std::move(options), std::move(outputs))) {}

Server::~Server() = default;

std::uint16_t Server::configured_port() const { return static_cast<std::uint16_t>(core_->context.cvars.server().port); }

std::filesystem::path Server::log_file() const { return core_->game.log_file(); }

void Server::start(Time now) {
  core_->context.now = now;
  core_->start();
}

void Server::receive(const net::q3::Address& from, std::string_view datagram, Time now) {
  Context& context = core_->context;
  context.now = now;
  ++context.metrics.datagrams_received;
  context.metrics.bytes_received += datagram.size();
  if (!net::q3::is_connectionless(datagram)) {
    core_->clients.receive(from, datagram);
  } else if (!core_->stops_at) {
    core_->connectionless.receive(from, datagram);
  }
}

void Server::advance(Time now) {
  core_->context.now = now;
  core_->advance();
}

Time Server::next_frame() const { return core_->next_frame; }

std::string Server::command(std::string_view line, Time now) {
  core_->context.now = now;
  return core_->run(parse_statements(line));
}

void Server::stop(Time now) {
  core_->context.now = now;
  core_->stop();
}

bool Server::stopped() const { return core_->stopped; }

Level& Server::level() { return core_->game.level(); }

net::oa::GameState& Server::game_state() { return core_->game.game_state(); }

Metrics Server::metrics() const {
  Metrics metrics = core_->context.metrics;
  const Level& level = core_->game.level();
  metrics.map = level.map().name();
  metrics.clients = core_->clients.connected().size();
  metrics.slots = core_->context.cvars.number("sv_maxclients");
  metrics.entities = level.entity_count();
  return metrics;
}

}  // namespace gentity::server
