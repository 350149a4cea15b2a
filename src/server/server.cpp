#include "server/server.hpp"

#include <fmt/core.h>

#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "net/q3/connectionless.hpp"
#include "server/bans/ip_filter.hpp"
#include "server/bots/bot_host.hpp"
#include "server/connectionless_handler.hpp"
#include "server/console_log.hpp"
#include "server/file_commands.hpp"
#include "server/game_files.hpp"
#include "server/listen_address.hpp"
#include "server/map_rotation.hpp"
#include "server/mod_requests.hpp"
#include "server/operator_commands.hpp"
#include "server/overload.hpp"
#include "server/protocol_order.hpp"
#include "server/saved_settings.hpp"

namespace gentity::server {
namespace {

/// A server that has fallen further behind lets the time go, instead of playing it in a rush.
constexpr Time longest_catch_up = 500ms;
/// Long enough to say goodbye several times.
constexpr Time shutdown_delay = 500ms;

}  // namespace

class Server::Core {
 public:
  /// What it has to say is held back until `release_output`.
  Core(const ServerOptions& options, const Protocol& protocol)
      : context{options,
                {.note = [this](std::string_view text) { held_output_.push_back({.text = std::string(text)}); },
                 .warn = [this](std::string_view text) { held_output_.push_back({.warnings = std::string(text)}); }},
                protocol} {
    add_operator_commands(console, context, game, clients);
    add_file_commands(console, context);
    rotation.on_new_level = [this] {
      is_halted = false;
      admission.begin_level();
    };
    console.add({"killserver", "", "Drops everyone, and hears only the console and rcon until the next map.",
                 [this](Words /*words*/) { halt(); }, false});
    console.add({"quit", "", "Stops the server.", [this](Words /*words*/) { stop(); }});
    console.add({"heartbeat", "", "Tells the masters of the server now.", [this](Words /*words*/) {
                   if (!heartbeats.hurry()) console.print("No master is being told of this server.");
                 }});
    console.on_change = [this](const Cvar& cvar, bool is_new) { apply_change(cvar, is_new); };
    console.on_unknown = [this](Words words) { return mod_requests.offer_command(words); };
    context.queries = &mod_requests;
    context.match = match.get();
  }

  /// Runs the options' commands, and finds the first map. Returns the error, if there is one.
  std::exception_ptr try_to_configure() {
    std::exception_ptr error;
    try {
      configure();
    } catch (const InputError&) {
      forward_output(console.take_output());
      error = std::current_exception();
    }
    if (const std::string& mod = console.ignored.other_mod; !mod.empty()) context.warn(other_mod_warning(context, mod));
    return error;
  }

  void release_output(const OutputCallbacks& outputs) {
    context.outputs = console_log.attach(outputs);
    for (const ConsoleOutput& output : std::exchange(held_output_, {})) forward_output(output);
  }

  void start() {
    if (std::error_code ignored; !context.home().empty()) std::filesystem::create_directories(context.home(), ignored);
    rotation.open_first_map();
    context.started = true;
    next_frame = context.now;
    if (context.cvars.number("sv_cheats") != 0) context.note("Cheats are on.");
    heartbeats.warn_of_settings();
    heartbeats.advance(listing());
    admission.start();
    console.on_output = [this](const ConsoleOutput& output) { forward_output(output); };
    forward_output(console.run_postponed());
    console_log.flush();
  }

  void advance() {
    if (stopped || context.now < next_frame) return;
    const Time length = clock_of(game.level()).frame_length;
    const std::int64_t skipped = std::max(context.now - next_frame - longest_catch_up, 0ms) / length;
    context.metrics.skipped_frames += skipped;
    next_frame += skipped * length;
    if (is_halted && !stops_at && clients.empty()) {
      next_frame = context.now + length;
      return console_log.flush();
    }

    clients.check_connections();
    match->before_frames();
    while (next_frame <= context.now) {
      next_frame += length;
      const bool is_late = next_frame <= context.now;
      if (is_late) ++context.metrics.late_frames;
      if (!is_halted) bots.play();
      play_frame(!is_late);
    }
    report_overload();
    if (goes_on()) heartbeats.advance(listing());
    if (goes_on()) forward_output(mod_requests.run());
    if (goes_on()) forward_output(rotation.advance());
    stopped = stops_at && context.now >= *stops_at;
    if (stopped) game.finish();
    console_log.flush();
  }

  /// `answer` gets the text as it comes.
  void run(std::span<const Statement> statements, const std::function<void(std::string_view)>& answer) {
    if (stops_at && !statements.empty()) return answer("The server is stopping.\n");
    const auto pass_on = [&](const ConsoleOutput& output) {
      if (!output.text.empty() || !output.warnings.empty()) answer(output.text + output.warnings);
    };
    auto usual = std::exchange(console.on_output, pass_on);
    pass_on(console.run(statements));
    console.on_output = std::move(usual);
  }

  std::string run(std::span<const Statement> statements) {
    std::string answer;
    run(statements, [&](std::string_view text) { answer += text; });
    return answer;
  }

  void stop() {
    if (stops_at) return;
    stops_at = context.now + (clients.empty() ? 0ms : shutdown_delay);
    take_leave("Server quit");
  }

  Context context;
  Game game{context};
  Clients clients{context, game};
  Console console{context};
  MapRotation rotation{context, console, game, clients, [this] { play_frame(true); }};
  std::unique_ptr<MatchHost> match = context.protocol.make_match_host({context, console, game, clients, rotation});
  Heartbeats heartbeats{context};
  Admission admission{context, console, clients};
  ConnectionlessHandler connectionless{
      context,   game,       clients,
      admission, heartbeats, [this](Words words) {
                                         return run(std::array{Statement{{words.begin(), words.end()}}}); }};
  ModRequests mod_requests{context, console, game, clients, rotation, admission.sanctions()};
  BotHost bots{{context, console, game, clients, rotation}};
  ConsoleLog console_log{context};
  OverloadMonitor overload;
  Time next_frame{};
  std::optional<Time> stops_at;
  bool stopped = false;
  bool is_halted = false;  ///< From `killserver` to the next level. Frames are played only to tell the clients.
  bool takes_default_map = false;

 private:
  [[nodiscard]] bool goes_on() const { return !stops_at && !is_halted; }

  void halt() {
    if (!context.started) return;
    is_halted = true;
    take_leave("Server was shut down");
    console.print("Nobody can see or join the server until the next map.");
  }

  void take_leave(std::string_view reason) {
    for (ClientSlot* slot : clients.connected()) clients.drop(*slot, reason);
    heartbeats.say_goodbye();
  }

  void configure() {
    const ServerOptions& options = context.options;
    game.read_mods();
    for (const auto& [name, value] : options.settings) console.pin(name, value);
    forward_output(console.take_output());
    run_early_sets();
    forward_output(console.run(saved_settings(context)));
    run_early_sets();
    run_autoexec();
    forward_output(console.run(options.commands));
    restore_saved_ip_patterns(console, context);
    // `devmap` sets `sv_cheats` without a statement, so the pins are not enough.
    for (const auto& [name, value] : options.settings) console.pin(name, value);
    console.take_output();
    // The map comes first, since it shows whether these settings were meant for this game at all.
    if (options.map) rotation.choose_first_map();
    console.require_usable_settings();
    takes_default_map = !game.game_found();
    if (!options.map) rotation.choose_first_map();
    require_log_file(game.log_file());
    context.address = listen_address(context);
    const std::optional<Edition> edition = context.protocol.facts.edition;
    if (edition && options.edition.value_or(*edition) != edition) {
      throw InputError(fmt::format("--edition: the server speaks only to {}'s clients", title_of(*edition)));
    }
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
    forward_output(console.run(std::array{Statement{{"exec", std::filesystem::absolute(file->name).string()}}}));
    console.latching = false;
    run_early_sets();
  }

  [[nodiscard]] Heartbeats::Listing listing() {
    const auto count = static_cast<int>(clients.connected().size());
    return {game.game_state().map_count(), count == 0, count >= context.cvars.number("sv_maxclients")};
  }

  void report_overload() {
    const std::optional<OverloadMonitor::Report> report = overload.update(context.metrics, context.now);
    if (!report) return;
    if (report->is_overloaded) context.warn(report->text);
    game.log("Info: " + report->text);
  }

  void play_frame(bool transmit) {
    game.frame(clients.are_bots_alone());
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

  std::vector<ConsoleOutput> held_output_;
};

/// Only a map tells the game, and only the game tells where maps and configs are, and what their settings mean. So each
/// protocol is tried in turn, until one is led to a map of its own. If all fail, the error is that of the one that came
/// furthest.
std::unique_ptr<Server::Core> Server::configured_core(const ServerOptions& options, const OutputCallbacks& outputs) {
  enum class FirstMap : std::uint8_t { of_other_game, not_found, of_own_game };
  std::unique_ptr<Core> best;
  std::exception_ptr best_error;
  std::pair<FirstMap, std::uint64_t> best_fit;
  for (const Protocol* protocol : protocols_to_try(options)) {
    auto core = std::make_unique<Core>(options, *protocol);
    const std::exception_ptr error = core->try_to_configure();
    const std::optional<GameKind> found = core->takes_default_map ? std::nullopt : core->game.game_found();
    const bool has_own_map = found == protocol->facts.game;
    const FirstMap map = has_own_map ? FirstMap::of_own_game : found ? FirstMap::of_other_game : FirstMap::not_found;
    const std::pair fit(map, core->console.progress());
    const bool is_first = !best;
    if (is_first || has_own_map || (best_error && error && fit > best_fit)) {
      best = std::move(core);
      best_error = error;
      best_fit = fit;
    }
    if (has_own_map || (!error && options.commands.empty())) break;
  }
  if (!best) throw InputError("the server has no protocol for this game");
  best->release_output(outputs);
  if (best_error) std::rethrow_exception(best_error);
  return best;
}

Server::Server(const ServerOptions& options, const OutputCallbacks& outputs)
    : core_(configured_core(options, outputs)) {}

Server::~Server() = default;

net::q3::Address Server::address() const { return core_->context.address; }

std::filesystem::path Server::log_file() const { return core_->game.log_file(); }

std::filesystem::path Server::pipe_file() const {
  const std::string& name = core_->context.cvars.server().pipe_file;
  return name.empty() ? std::filesystem::path() : core_->context.writable_home() / name;
}

void Server::start(Time now) {
  core_->context.now = now;
  core_->start();
}

void Server::receive(const net::q3::Address& from, std::string_view datagram, Time now) {
  Context& context = core_->context;
  context.now = now;
  if (!listens_to(context, from)) return;
  ++context.metrics.datagrams_received;
  context.metrics.bytes_received += datagram.size();
  if (!net::q3::is_connectionless(datagram)) {
    core_->clients.receive(from, datagram);
  } else if (!core_->stops_at) {
    core_->connectionless.receive(from, datagram, core_->is_halted);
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

void Server::type(std::string_view line, Time now) {
  core_->context.now = now;
  core_->run(parse_statements(line), core_->context.outputs.note);
}

void Server::stop(Time now) {
  core_->context.now = now;
  core_->stop();
}

bool Server::stopped() const { return core_->stopped; }

Level& Server::level() { return core_->game.level(); }

net::q3::GameState& Server::game_state() { return core_->game.game_state(); }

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
