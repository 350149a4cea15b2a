#include "server/clients.hpp"

#include <fmt/core.h>

#include "arena/match.hpp"
#include "arena/player.hpp"
#include "arena/user_info.hpp"
#include "core/text.hpp"
#include "net/oa/text.hpp"

namespace gentity::server {
namespace {

namespace oa = net::oa;
using Phase = oa::Connection::Phase;

constexpr Rate protected_commands{4, 1s};
/// Even without `sv_floodProtect`, one client must not fill the others' queues or the log.
constexpr Rate unprotected_commands{32, 100ms};
constexpr Rate user_info_rate{3, 1s};
constexpr Rate scoreboard_rate{2, 500ms};
constexpr Rate team_report_rate{1, 1s};
/// A real client speaks as soon as it has the `connectResponse`, and asks for that every 3 s.
constexpr Time first_word_timeout = 20s;
constexpr int worst_ping = 999;

/// Loopback, and the ranges that are kept for private networks.
bool is_nearby(const net::Address& address) {
  const net::Address::Host& host = address.host;
  if (address.is_loopback()) return true;
  if (!address.is_v4()) return (host[0] & 0xfe) == 0xfc || (host[0] == 0xfe && (host[1] & 0xc0) == 0x80);
  return host[12] == 10 || (host[12] == 172 && (host[13] & 0xf0) == 16) || (host[12] == 192 && host[13] == 168);
}

int number_or(const Seat& seat, std::string_view key, int fallback) {
  const std::string_view text = oa::info_value(seat.user_info, key);
  return text.empty() ? fallback : leading_int(text);
}

}  // namespace

Seat::Seat(int client, const Caller& caller, Time now)
    : number(client),
      address(caller.address),
      qport(caller.qport),
      challenge(caller.challenge),
      connected_at(now),
      connection(client, caller.challenge, caller.qport, now) {}

std::vector<Seat*> Clients::present() const {
  std::vector<Seat*> found;
  for (const auto& seat : seats_) {
    if (seat && !seat->is_leaving) found.push_back(seat.get());
  }
  return found;
}

bool Clients::empty() const { return std::ranges::all_of(seats_, std::logical_not()); }

Entity Clients::player_of(const Seat& seat) const { return game_.level().player(seat.number); }

Seat* Clients::find_caller(const net::Address& from, std::uint16_t qport) const {
  for (const auto& seat : seats_) {
    if (seat && seat->address.host == from.host && (seat->qport == qport || seat->address.port == from.port)) {
      return seat.get();
    }
  }
  return nullptr;
}

bool Clients::admit(const Caller& caller, int first_slot) {
  if (Seat* own = find_caller(caller.address, caller.qport)) {
    drop(*own, "reconnected");
    seats_.at(own->number).reset();
  }
  const std::span slots = std::span(seats_).first(context_.variables.number("sv_maxclients"));
  const std::span open = slots.subspan(std::min<std::size_t>(first_slot, slots.size()));
  auto slot = std::ranges::find_if(open, std::logical_not());
  if (slot == open.end()) slot = std::ranges::find_if(open, [](const auto& seat) { return seat->is_leaving; });
  if (slot == open.end()) return false;

  *slot = std::make_unique<Seat>(static_cast<int>(&*slot - seats_.data()), caller, context_.now);
  Seat& seat = **slot;
  take_user_info(seat, caller.user_info);
  ++context_.metrics.connections;
  context_.note(fmt::format("Client {} ({}) connected from {}", seat.number, seat.name, to_string(seat.address)));
  print_to_all(seat.name + "^7 connected");
  return true;
}

void Clients::drop(Seat& seat, std::string_view reason) {
  if (std::exchange(seat.is_leaving, true)) return;
  stop_demo(seat);
  if (player_of(seat)) apply(input::Leave{seat.number});
  seat.connection.close(reason, context_.now);
  context_.note(fmt::format("Client {} ({}) is gone: {}", seat.number, seat.name, reason));
  print_to_all(fmt::format("{}^7 {}", seat.name, reason));
}

void Clients::receive(const net::Address& from, std::string_view datagram) {
  const std::optional<std::uint16_t> qport = oa::qport_of(datagram);
  const auto found = std::ranges::find_if(
      seats_, [&](const auto& seat) { return seat && seat->qport == qport && seat->address.host == from.host; });
  if (found == seats_.end()) return;

  Seat& seat = **found;
  const oa::Connection::Arrival& arrival = seat.connection.receive(game_.stage(), datagram, context_.now);
  if (!arrival.is_valid) return;
  // A router may give a client another port at any time.
  seat.address.port = from.port;
  seat.has_spoken = true;
  for (const std::string& command : arrival.commands) take_command(seat, command);
  if (arrival.entered && !seat.is_leaving && !player_of(seat)) {
    if (!arrival.moves.empty()) seat.last_move = arrival.moves.back();
    enter(seat);
  }
  for (const Command& move : arrival.moves) take_move(seat, move);
}

/// What is kept reaches mods and recordings, so it has no secrets; and no address, which a client could only forge.
void Clients::take_user_info(Seat& seat, std::vector<KeyValue> pairs) const {
  const std::string name = arena::granted_name(oa::info_value(pairs, "name"), seat.number);
  std::erase_if(pairs, [](const KeyValue& pair) {
    constexpr auto withheld =
        std::to_array<std::string_view>({"name", "password", "ip", "challenge", "qport", "protocol"});
    return std::ranges::count(withheld, lowercase(pair.key)) != 0;
  });
  pairs.insert(pairs.begin(), {"name", name});
  seat.user_info = std::move(pairs);
  seat.user_info_is_news = true;
  if (!player_of(seat)) seat.name = name;
  seat.connection.set_pace(pace_of(seat));
}

void Clients::take_command(Seat& seat, const std::string& text) {
  const std::vector<std::string> words = oa::split_command(text);
  if (words.empty() || seat.is_leaving) return;
  const std::string verb = lowercase(words[0]);
  if (verb == "disconnect") return drop(seat, "disconnected");
  if (verb == "download") return drop(seat, "asked for a download, which this server does not offer");
  if (verb == "userinfo") return take_user_info(seat, oa::read_info(words.size() > 1 ? words[1] : ""));
  if (verb == "score") seat.wants_scores = true;
  // These two are the checks of `sv_pure`, which clients send whether it is on or not.
  if (verb == "score" || verb == "cp" || verb == "vdr" || !player_of(seat)) return;

  const Rate& rate = context_.variables.number("sv_floodprotect") != 0 ? protected_commands : unprotected_commands;
  if (seat.commands.take(rate, context_.now)) apply(input::ClientCommand{seat.number, joined(words)});
}

/// The game holds a move's time to this range too. Doing it first bounds how many moves are played and recorded.
void Clients::take_move(Seat& seat, Command move) {
  const Time now = game_.level().now();
  move.time = std::clamp(move.time, now - 1000ms, now + 200ms);
  if (move.time <= seat.last_move.time || !player_of(seat)) return;
  seat.last_move = move;
  apply(input::Move{seat.number, move});
}

void Clients::enter(Seat& seat) {
  Level& level = game_.level();
  try {
    level.apply(input::Join{.client = seat.number,
                            .name = std::string(oa::info_value(seat.user_info, "name")),
                            .team = seat.team,
                            .user_info = seat.user_info});
  } catch (const InputError& veto) {
    return drop(seat, fmt::format("was refused: {}", veto.what()));
  }
  seat.user_info_is_news = false;
  seat.deaths = 0;
  // This tells the game where the client's mouse is, and moves nobody.
  seat.last_move = {.time = level.now(), .angles = seat.last_move.angles};
  apply(input::Move{seat.number, seat.last_move});
  // The client loaded the map before it knew its own model.
  send(seat, "loaddefered");
}

/// Whatever the game or a mod makes of a client's input, the server goes on.
void Clients::apply(const Input& input) {
  try {
    game_.level().apply(input);
  } catch (const InputError& error) {
    context_.warn(error.what());
  }
}

void Clients::look_after() {
  const Time timeout = std::chrono::seconds(context_.variables.number("sv_timeout"));
  for (std::unique_ptr<Seat>& slot : seats_) {
    if (!slot) continue;
    Seat& seat = *slot;
    const Time silence = context_.now - seat.connection.last_heard();
    if (seat.is_leaving) {
      if (seat.connection.phase(game_.stage()) == Phase::closed) slot.reset();
    } else if (!seat.connection.fault().empty()) {
      drop(seat, seat.connection.fault());
    } else if (silence > (seat.has_spoken ? timeout : std::min(timeout, first_word_timeout))) {
      ++context_.metrics.timeouts;
      drop(seat, "timed out");
    } else if (seat.user_info_is_news && player_of(seat) && seat.user_info_changes.take(user_info_rate, context_.now)) {
      seat.user_info_is_news = false;
      apply(input::UserInfo{seat.number, seat.user_info});
      seat.name = game_.level().get<Client>(player_of(seat)).name;
    }
  }
}

void Clients::deliver_frame(bool transmit) {
  for (const ServerCommand& command : game_.level().state().outbox.commands()) {
    for (const auto& seat : seats_) {
      const bool is_meant = seat && (command.client == ServerCommand::everyone || command.client == seat->number);
      if (is_meant && player_of(*seat)) seat->connection.send_command(command.text);
    }
  }
  send_standings();

  for (const auto& seat : seats_) {
    if (seat && seat->camera) film(*seat);
    if (!seat || !transmit) continue;
    seat->connection.transmit(game_.stage(), context_.now,
                              [&](std::string_view datagram) { context_.send(seat->address, datagram); });
    const net::LeftOut& left_out = seat->connection.left_out();
    const net::LeftOut before = std::exchange(seat->counted, left_out);
    context_.metrics.entities_left_out += left_out.entities_so_far - before.entities_so_far;
    context_.metrics.events_left_out += left_out.events_so_far - before.events_so_far;
  }
}

/// Scores on request, on death and at the intermission; team mates' whereabouts each second.
void Clients::send_standings() {
  Level& level = game_.level();
  const arena::Match& match = arena::match_of(level);
  const bool intermission_begins = match.intermission_at && !std::exchange(intermission_has_begun_, true);
  const bool teams_are_due = arena::is_team_game(level) && team_reports_.take(team_report_rate, context_.now);
  std::optional<Pings> known_pings;
  const auto pings = [&]() -> const Pings& {
    if (!known_pings) {
      known_pings.emplace();
      for (const Seat* seat : present()) known_pings->at(seat->number) = ping_of(*seat);
    }
    return *known_pings;
  };

  if (match.ended_at && !std::exchange(match_has_ended_, true)) {
    for (const std::string& line : final_score_lines(level, pings())) game_.log(line);
  }
  for (const auto& seat : seats_) {
    const Entity player = seat ? player_of(*seat) : Entity{};
    if (!player) continue;
    const auto& client = level.get<Client>(player);
    const int deaths = client.state.standing.deaths;
    const bool has_died = std::exchange(seat->deaths, deaths) < deaths;
    if (has_died && client.team != Team::spectator) {
      send(*seat, fmt::format("respawn {}", game_.stage().clock()(level.get<arena::Life>(player).respawn_time)));
    }
    seat->wants_scores = seat->wants_scores || has_died;
    if (intermission_begins || (seat->wants_scores && seat->scoreboards.take(scoreboard_rate, context_.now))) {
      seat->wants_scores = false;
      send(*seat, scores_command(level, pings(), seat->number));
    }
    if (teams_are_due && client.team != Team::spectator && number_or(*seat, "teamoverlay", 1) != 0) {
      send(*seat, team_info_command(level, client.team));
    }
  }
}

void Clients::film(Seat& seat) {
  try {
    seat.camera->frame(game_.level(), game_.showing());
  } catch (const InputError& error) {
    context_.warn(fmt::format("the demo is lost: {}", error.what()));
    seat.camera.reset();
  }
}

void Clients::stop_demo(Seat& seat) {
  if (!seat.camera) return;
  try {
    seat.camera->finish();
    context_.note("Recorded " + seat.demo_file.native());
  } catch (const InputError& error) {
    context_.warn(error.what());
  }
  seat.camera.reset();
}

void Clients::remember_teams() {
  for (Seat* seat : present()) {
    if (const auto* client = game_.level().find<Client>(player_of(*seat))) seat->team = client->team;
  }
}

void Clients::begin_level(bool keep_teams) {
  match_has_ended_ = intermission_has_begun_ = false;
  for (Seat* seat : present()) {
    if (!keep_teams) seat->team.reset();
    seat->connection.set_pace(pace_of(*seat));
    if (seat->connection.phase(game_.stage()) == Phase::active) enter(*seat);
  }
}

void Clients::send(Seat& seat, std::string_view command) {
  seat.connection.send_command(command);
  if (seat.camera) seat.camera->send_command(command);
}

void Clients::broadcast(std::string_view command) {
  for (Seat* seat : present()) {
    if (player_of(*seat)) send(*seat, command);
  }
}

void Clients::print_to_all(std::string_view line) { broadcast("print " + quoted_argument(printable(line) + '\n')); }

int Clients::ping_of(const Seat& seat) const {
  return static_cast<int>(std::min(seat.connection.ping().value_or(0ms), Time(worst_ping)).count());
}

oa::Pace Clients::pace_of(const Seat& seat) const {
  constexpr int slowest = 1000;
  constexpr int fastest = 90'000;
  const Variables& variables = context_.variables;
  int rate = std::clamp(number_or(seat, "rate", 3000), slowest, fastest);
  if (const int most = variables.number("sv_maxrate"); most > 0) rate = std::min(rate, std::max(most, slowest));
  rate = std::max(rate, variables.number("sv_minrate"));
  const bool is_unlimited = is_nearby(seat.address) && variables.number("sv_lanforcerate") != 0;
  const int snapshots = std::clamp(number_or(seat, "snaps", 20), 1, variables.number("sv_fps"));
  return {.bytes_per_second = is_unlimited ? 0 : rate, .interval = Time(1000 / snapshots)};
}

}  // namespace gentity::server
