#include "server/server.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "game/level_state.hpp"
#include "net/oa/connectionless.hpp"
#include "server/gate.hpp"
#include "server/operator_commands.hpp"
#include "server/rotation.hpp"

namespace gentity::server {
namespace {

/// A server that has fallen further behind lets the time go, instead of playing it in a rush.
constexpr Time longest_catch_up = 500ms;
/// Long enough to say goodbye several times.
constexpr Time farewell_time = 500ms;

}  // namespace

class Server::Core {
 public:
  Core(ServerOptions options, Outputs outputs) : context{std::move(options), std::move(outputs)} {
    add_operator_commands(console, context, game, clients);
    console.add({"quit", "", "Stops the server.", [this](Words /*words*/) { stop(); }});
    console.on_change = [this](const Variable& variable, bool is_new) { apply_change(variable, is_new); };
    console.on_unknown = [this](Words words) { return offer_to_mods(words); };
    configure();
  }

  void start() {
    if (std::error_code ignored; !context.home().empty()) std::filesystem::create_directories(context.home(), ignored);
    rotation.open_first_map();
    context.started = true;
    next_frame = context.now;
    if (context.variables.number("sv_cheats") != 0) context.note("Cheats are on.");
    pass_on(console.run_postponed());
  }

  void advance() {
    if (stopped || context.now < next_frame) return;
    const Time length = clock_of(game.level()).frame_length;
    const std::int64_t skipped = std::max(context.now - next_frame - longest_catch_up, 0ms) / length;
    context.metrics.skipped_frames += skipped;
    next_frame += skipped * length;

    clients.look_after();
    while (next_frame <= context.now) {
      next_frame += length;
      play_frame(next_frame > context.now);
    }
    if (!stops_at) return pass_on(rotation.advance());
    stopped = context.now >= *stops_at;
    if (stopped) game.finish();
  }

  std::string run(std::span<const Statement> statements) {
    if (stops_at && !statements.empty()) return "The server is stopping.\n";
    const Answer answer = console.run(statements);
    return answer.text + answer.warnings;
  }

  void stop() {
    if (stops_at) return;
    stops_at = context.now + (clients.empty() ? 0ms : farewell_time);
    for (Seat* seat : clients.present()) clients.drop(*seat, "Server quit");
  }

  Context context;
  Game game{context};
  Clients clients{context, game};
  Console console{context};
  Rotation rotation{context, console, game, clients, [this] { play_frame(true); }};
  Gate gate{context, game, clients,
            [this](Words words) { return run(std::array{Statement{{words.begin(), words.end()}}}); }};
  Time next_frame{};
  std::optional<Time> stops_at;
  bool stopped = false;

 private:
  /// As on the stock server, each `+set` holds from the outset, wherever it stands.
  void configure() {
    std::vector<Statement> early;
    early.reserve(context.options.settings.size() + context.options.commands.size());
    for (const auto& [name, value] : context.options.settings) early.push_back({{"set", name, value}});
    std::ranges::copy_if(context.options.commands, std::back_inserter(early),
                         [](const Statement& each) { return equal_ignoring_case(each.words[0], "set"); });
    // What these have to say, they say when they run again.
    console.run(early);
    pass_on(console.run(context.options.commands));
    for (const auto& [name, value] : context.options.settings) console.force(name, value);
    pass_on(console.run({}));
    rotation.settle_first_map();
  }

  void play_frame(bool transmit) {
    game.frame();
    clients.deliver_frame(transmit);
    game.end_frame();
  }

  void apply_change(const Variable& variable, bool is_new) {
    if (variable.is(Variable::for_game)) game.level().apply(input::Set{variable.name, variable.value});
    if (is_new && variable.is(Variable::announced)) {
      clients.print_to_all(fmt::format("Server: {} changed to {}", variable.name, variable.value));
    }
    game.show_variables();
    for (Seat* seat : clients.present()) seat->connection.set_pace(clients.pace_of(*seat));
  }

  /// A level refuses only a command that no mod has. What goes wrong inside one is a diagnostic.
  bool offer_to_mods(Words words) {
    try {
      game.level().apply(input::ConsoleCommand{joined(words)});
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  void pass_on(const Answer& answer) const {
    if (!answer.text.empty() && context.outputs.note) context.outputs.note(answer.text);
    if (!answer.warnings.empty() && context.outputs.warn) context.outputs.warn(answer.warnings);
  }
};

Server::Server(ServerOptions options, Outputs outputs)
    : core_(std::make_unique<Core>(std::move(options), std::move(outputs))) {}

Server::~Server() = default;

std::uint16_t Server::configured_port() const {
  return static_cast<std::uint16_t>(core_->context.variables.number("net_port"));
}

void Server::start(Time now) {
  core_->context.now = now;
  core_->start();
}

void Server::receive(const net::Address& from, std::string_view datagram, Time now) {
  Context& context = core_->context;
  context.now = now;
  ++context.metrics.datagrams_received;
  context.metrics.bytes_received += datagram.size();
  if (!net::oa::is_connectionless(datagram)) {
    core_->clients.receive(from, datagram);
  } else if (!core_->stops_at) {
    core_->gate.receive(from, datagram);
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

net::oa::Stage& Server::stage() { return core_->game.stage(); }

Metrics Server::metrics() const {
  Metrics metrics = core_->context.metrics;
  const Level& level = core_->game.level();
  metrics.map = level.map().name();
  metrics.clients = core_->clients.present().size();
  metrics.slots = core_->context.variables.number("sv_maxclients");
  metrics.entities = level.entity_count();
  return metrics;
}

}  // namespace gentity::server
