#include "server/clients.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/user_info.hpp"
#include "net/q3/text.hpp"
#include "server/game_files.hpp"
#include "server/secrets.hpp"

namespace gentity::server {
namespace {

namespace oa = net::oa;
namespace q3 = net::q3;
using Phase = q3::Connection::Phase;

constexpr RateLimit protected_commands{4, 1s};
/// Even without `sv_floodProtect`, one client must not fill the others' queues or the log.
constexpr RateLimit unprotected_commands{32, 100ms};
constexpr RateLimit user_info_rate{3, 1s};
constexpr RateLimit scoreboard_rate{2, 500ms};
constexpr RateLimit team_report_rate{1, 1s};
/// A real client speaks as soon as it has the `connectResponse`, and asks for that every 3 s.
constexpr Time first_message_timeout = 20s;
constexpr int worst_ping = 999;

/// Loopback, and the ranges that are kept for private networks.
bool is_lan_address(const net::q3::Address& address) {
  const net::q3::Address::Host& host = address.host;
  if (address.is_loopback()) return true;
  if (!address.is_v4()) return (host[0] & 0xfe) == 0xfc || (host[0] == 0xfe && (host[1] & 0xc0) == 0x80);
  return host[12] == 10 || (host[12] == 172 && (host[13] & 0xf0) == 16) || (host[12] == 192 && host[13] == 168);
}

int number_or(const ClientSlot& slot, std::string_view key, int fallback) {
  const std::string_view text = q3::info_value(slot.user_info, key);
  return text.empty() ? fallback : leading_int(text);
}

}  // namespace

ClientSlot::ClientSlot(net::q3::GameState& game_state, int client, const ConnectRequest& request, Time now)
    : number(client),
      address(request.address),
      qport(request.qport),
      challenge(request.challenge),
      connected_at(now),
      connection(game_state, client, request.challenge, request.qport, now) {}

std::vector<ClientSlot*> Clients::connected() const {
  std::vector<ClientSlot*> found;
  for (const auto& slot : slots_) {
    if (slot && !slot->is_leaving) found.push_back(slot.get());
  }
  return found;
}

bool Clients::empty() const { return std::ranges::all_of(slots_, std::logical_not()); }

Entity Clients::player_of(const ClientSlot& slot) const { return game_.level().player(slot.number); }

ClientSlot* Clients::find_by_address(const net::q3::Address& from, std::uint16_t qport) const {
  for (const auto& slot : slots_) {
    if (slot && slot->address.host == from.host && (slot->qport == qport || slot->address.port == from.port)) {
      return slot.get();
    }
  }
  return nullptr;
}

bool Clients::admit(const ConnectRequest& request, int first_slot) {
  if (ClientSlot* own = find_by_address(request.address, request.qport)) {
    drop(*own, "reconnected");
    slots_.at(own->number).reset();
  }
  const std::span allowed = std::span(slots_).first(context_.cvars.number("sv_maxclients"));
  const std::span open = allowed.subspan(std::min<std::size_t>(first_slot, allowed.size()));
  auto entry = std::ranges::find_if(open, std::logical_not());
  if (entry == open.end()) entry = std::ranges::find_if(open, [](const auto& slot) { return slot->is_leaving; });
  if (entry == open.end()) return false;

  *entry = std::make_unique<ClientSlot>(game_.game_state(), static_cast<int>(&*entry - slots_.data()), request,
                                        context_.now);
  ClientSlot& slot = **entry;
  set_user_info(slot, request.user_info);
  ++context_.metrics.connections;
  context_.note(fmt::format("Client {} ({}) connected from {}", slot.number, slot.name, to_string(slot.address)));
  print_to_all(slot.name + "^7 connected");
  return true;
}

void Clients::drop(ClientSlot& slot, std::string_view reason) {
  if (std::exchange(slot.is_leaving, true)) return;
  stop_demo(slot);
  if (player_of(slot)) apply(input::Leave{slot.number});
  slot.connection.close(reason, context_.now);
  context_.note(fmt::format("Client {} ({}) is gone: {}", slot.number, slot.name, reason));
  print_to_all(fmt::format("{}^7 {}", slot.name, reason));
}

void Clients::receive(const net::q3::Address& from, std::string_view datagram) {
  const std::optional<std::uint16_t> qport = q3::qport_of(datagram);
  const auto found = std::ranges::find_if(
      slots_, [&](const auto& slot) { return slot && slot->qport == qport && slot->address.host == from.host; });
  if (found == slots_.end()) return;

  ClientSlot& slot = **found;
  const q3::Connection::ReceivedMessage& received = slot.connection.receive(datagram, context_.now);
  if (!received.is_valid) return;
  // A router may give a client another port at any time.
  slot.address.port = from.port;
  slot.has_sent_message = true;
  for (const std::string& command : received.commands) execute_command(slot, command);
  if (received.entered && !slot.is_leaving && !player_of(slot)) {
    if (!received.moves.empty()) slot.last_move = received.moves.back();
    enter_world(slot);
  }
  for (const Command& move : received.moves) apply_move(slot, move);
}

/// What is kept reaches mods and recordings, so it has no secrets; and no address, which a client could only forge.
void Clients::set_user_info(ClientSlot& slot, std::vector<KeyValue> pairs) const {
  const std::string name = arena::granted_name(q3::info_value(pairs, "name"), slot.number);
  std::erase_if(pairs, [](const KeyValue& pair) {
    constexpr auto withheld = std::to_array<std::string_view>({"name", "ip", "challenge", "qport", "protocol"});
    const std::string key = lowercase(pair.key);
    return std::ranges::count(withheld, key) != 0 || key.find("password") != std::string::npos;
  });
  pairs.insert(pairs.begin(), {"name", name});
  slot.user_info = std::move(pairs);
  slot.user_info_changed = true;
  if (!player_of(slot)) slot.name = name;
  slot.connection.set_send_rate(send_rate_of(slot));
}

void Clients::execute_command(ClientSlot& slot, const std::string& text) {
  const std::vector<std::string> words = q3::split_command(text);
  if (words.empty() || slot.is_leaving) return;
  const std::string verb = lowercase(words[0]);
  if (verb == "disconnect") return drop(slot, "disconnected");
  if (verb == "download") return drop(slot, "asked for a download, which this server does not offer");
  if (verb == "userinfo") return set_user_info(slot, q3::read_info(words.size() > 1 ? words[1] : ""));
  // A client passes on a command that it does not know, so a slip could bring a password to the mods and the recording.
  if (verb == "rcon" || is_password_name(verb)) return;
  if (verb == "score") slot.wants_scores = true;
  // These two are the checks of `sv_pure`, which clients send whether it is on or not.
  if (verb == "score" || verb == "cp" || verb == "vdr" || !player_of(slot)) return;

  const RateLimit& rate = context_.cvars.server().flood_protect ? protected_commands : unprotected_commands;
  if (slot.commands.take(rate, context_.now)) apply(input::ClientCommand{slot.number, joined(words)});
}

/// The game holds a move's time to this range too. Doing it first bounds how many moves are played and recorded.
void Clients::apply_move(ClientSlot& slot, Command move) {
  const Time now = game_.level().now();
  move.time = std::clamp(move.time, now - 1000ms, now + 200ms);
  if (move.time <= slot.last_move.time || !player_of(slot)) return;
  slot.last_move = move;
  apply(input::Move{slot.number, move});
}

void Clients::enter_world(ClientSlot& slot) {
  Level& level = game_.level();
  try {
    level.apply(input::Join{.client = slot.number,
                            .name = std::string(q3::info_value(slot.user_info, "name")),
                            .team = slot.team,
                            .user_info = slot.user_info});
  } catch (const InputError& veto) {
    return drop(slot, fmt::format("was refused: {}", veto.what()));
  }
  slot.user_info_changed = false;
  slot.deaths = 0;
  slot.respawn_time_sent.reset();
  slot.motd_team.reset();
  // This tells the game where the client's mouse is, and moves nobody.
  slot.last_move = {.time = level.now(), .angles = slot.last_move.angles};
  apply(input::Move{slot.number, slot.last_move});
  // The client's model may have changed with its team since it loaded the map.
  send(slot, "loaddefered");
}

/// Whatever the game or a mod makes of a client's input, the server goes on.
void Clients::apply(const Input& input) {
  try {
    game_.level().apply(input);
  } catch (const InputError& error) {
    context_.warn(error.what());
  }
}

void Clients::check_connections() {
  const Time timeout = std::chrono::seconds(context_.cvars.server().timeout);
  for (std::unique_ptr<ClientSlot>& entry : slots_) {
    if (!entry) continue;
    ClientSlot& slot = *entry;
    const Time silence = context_.now - slot.connection.last_heard();
    if (slot.is_leaving) {
      if (slot.connection.phase() == Phase::closed) entry.reset();
    } else if (!slot.connection.fault().empty()) {
      drop(slot, slot.connection.fault());
    } else if (silence > (slot.has_sent_message ? timeout : std::min(timeout, first_message_timeout))) {
      ++context_.metrics.timeouts;
      drop(slot, "timed out");
    } else if (slot.user_info_changed && player_of(slot) && slot.user_info_changes.take(user_info_rate, context_.now)) {
      slot.user_info_changed = false;
      apply(input::UserInfo{slot.number, slot.user_info});
      slot.name = game_.level().get<Client>(player_of(slot)).name;
    }
  }
  update_loading_players();
}

void Clients::update_loading_players() {
  const Level& level = game_.level();
  for (int number = 0; number < max_clients; ++number) {
    const ClientSlot* slot = slots_.at(number).get();
    std::string text;
    if (slot != nullptr && !slot->is_leaving && !player_of(*slot)) {
      const Team team = slot->team.value_or(arena::is_team_game(level) ? Team::spectator : Team::free);
      text = arena::player_configstring(level, {.name = slot->name, .user_info = slot->user_info, .team = team});
    }
    game_.snapshot_source().set_loading_player(number, std::move(text));
  }
}

void Clients::deliver_frame(bool transmit) {
  for (const ServerCommand& command : outbox_of(game_.level()).commands()) {
    for (const auto& slot : slots_) {
      const bool is_meant = slot && (command.client == ServerCommand::everyone || command.client == slot->number);
      if (is_meant && player_of(*slot)) slot->connection.send_command(command.text);
    }
  }
  send_standings();

  for (const auto& slot : slots_) {
    if (slot && slot->demo_recorder) record_demo_frame(*slot);
    if (!slot || !transmit) continue;
    slot->connection.transmit(context_.now, [&](std::string_view datagram) { context_.send(slot->address, datagram); });
    count_traffic(*slot);
  }
}

void Clients::count_traffic(ClientSlot& slot) {
  Metrics& metrics = context_.metrics;
  const net::OverflowCounts& left_out = slot.connection.left_out();
  metrics.entities_left_out += left_out.entities_so_far - slot.counted_overflow.entities_so_far;
  metrics.events_left_out += left_out.events_so_far - slot.counted_overflow.events_so_far;
  slot.counted_overflow = left_out;
  const q3::TrafficStats& traffic = slot.connection.traffic();
  metrics.snapshots += traffic.snapshots - slot.counted_traffic.snapshots;
  metrics.snapshots_held_back += traffic.snapshots_held_back - slot.counted_traffic.snapshots_held_back;
  slot.counted_traffic = traffic;
}

/// Scores on request, on death, and whenever the intermission's players change; team mates' whereabouts each second.
void Clients::send_standings() {
  Level& level = game_.level();
  const arena::Match& match = arena::match_of(level);
  std::vector<Entity> players;
  if (match.intermission_at)
    for_each_player(level, [&](Entity player, const Client& /*client*/) { players.push_back(player); });
  const bool all_need_scores = std::exchange(intermission_players_, players) != players;
  const bool teams_are_due = arena::is_team_game(level) && team_reports_.take(team_report_rate, context_.now);
  std::optional<Pings> known_pings;
  const auto pings = [&]() -> const Pings& {
    if (!known_pings) {
      known_pings.emplace();
      for (const ClientSlot* slot : connected()) known_pings->at(slot->number) = ping_of(*slot);
    }
    return *known_pings;
  };

  if (match.ended_at && !std::exchange(match_has_ended_, true)) {
    for (const std::string& line : final_score_lines(level, pings())) game_.log(line);
  }
  for (const auto& slot : slots_) {
    const Entity player = slot ? player_of(*slot) : Entity{};
    if (!player) continue;
    const auto& client = level.get<Client>(player);
    const int deaths = client.state.standing.deaths;
    const bool has_died = std::exchange(slot->deaths, deaths) < deaths;
    send_respawn_time(*slot, player);
    if (std::exchange(slot->motd_team, client.team) != client.team) send_motd(*slot);
    slot->wants_scores = slot->wants_scores || has_died;
    if (all_need_scores || (slot->wants_scores && slot->scoreboards.take(scoreboard_rate, context_.now))) {
      slot->wants_scores = false;
      send(*slot, scores_command(level, pings(), slot->number));
    }
    if (teams_are_due && client.team != Team::spectator && number_or(*slot, "teamoverlay", 1) != 0) {
      send(*slot, team_info_command(level, client.team));
    }
  }
}

/// The client shows its countdown, and then "Click FIRE to respawn", until it is sent 0.
void Clients::send_respawn_time(ClientSlot& slot, Entity player) {
  const Level& level = game_.level();
  const auto& client = level.get<Client>(player);
  // A follower's player state is a copy of another's.
  const bool is_dead = client.team != Team::spectator && client.state.move_type == MoveType::dead;
  const std::int32_t time = is_dead ? game_.game_state().clock()(level.get<arena::PlayerLife>(player).respawn_time) : 0;
  if (std::exchange(slot.respawn_time_sent, time) != time) send(slot, fmt::format("respawn {}", time));
}

/// The file is read each time, so that it can be edited while the server runs.
void Clients::send_motd(ClientSlot& slot) {
  try {
    const std::string text = read_motd(context_);
    if (!text.empty()) send(slot, "cp " + quoted_argument(text));
  } catch (const InputError& error) {
    context_.warn(error.what());
  }
}

void Clients::record_demo_frame(ClientSlot& slot) {
  try {
    slot.demo_recorder->frame(game_.level());
  } catch (const InputError& error) {
    context_.warn(fmt::format("the demo is lost: {}", error.what()));
    slot.demo_recorder.reset();
  }
}

void Clients::start_demo(ClientSlot& slot, const std::filesystem::path& file) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  slot.demo_file = file;
  slot.demo_temp_file = fmt::format("{}.{:08x}", file.string(), random_number());
  slot.demo_recorder.emplace(slot.demo_temp_file, game_.snapshot_source(), slot.number);
}

void Clients::stop_demo(ClientSlot& slot) {
  if (!slot.demo_recorder) return;
  try {
    slot.demo_recorder->finish();
    slot.demo_file = rename_without_replacing(slot.demo_temp_file, slot.demo_file);
    context_.note("Recorded " + slot.demo_file.string());
  } catch (const InputError& error) {
    context_.warn(error.what());
  }
  slot.demo_recorder.reset();
}

void Clients::remember_teams() {
  for (ClientSlot* slot : connected()) {
    if (const auto* client = game_.level().find<Client>(player_of(*slot))) slot->team = client->team;
  }
}

void Clients::begin_level(bool keep_teams) {
  match_has_ended_ = false;
  intermission_players_.clear();
  for (ClientSlot* slot : connected()) {
    if (!keep_teams) slot->team.reset();
    slot->connection.set_send_rate(send_rate_of(*slot));
    if (slot->connection.phase() == Phase::active) enter_world(*slot);
  }
}

void Clients::send(ClientSlot& slot, std::string_view command) {
  slot.connection.send_command(command);
  if (slot.demo_recorder) slot.demo_recorder->send_command(command);
}

void Clients::broadcast(std::string_view command) {
  for (ClientSlot* slot : connected()) {
    if (player_of(*slot)) send(*slot, command);
  }
}

void Clients::print_to_all(std::string_view line) { broadcast("print " + quoted_argument(printable(line) + '\n')); }

int Clients::ping_of(const ClientSlot& slot) const {
  return static_cast<int>(std::min(slot.connection.ping().value_or(0ms), Time(worst_ping)).count());
}

q3::SendRate Clients::send_rate_of(const ClientSlot& slot) const {
  constexpr int slowest = 1000;
  constexpr int fastest = 90'000;
  const ServerSettings& settings = context_.cvars.server();
  int rate = std::clamp(number_or(slot, "rate", 3000), slowest, fastest);
  if (const int most = settings.max_rate; most > 0) rate = std::min(rate, std::max(most, slowest));
  rate = std::max(rate, settings.min_rate);
  const bool is_unlimited = is_lan_address(slot.address) && settings.lan_force_rate;
  const int snapshots = std::clamp(number_or(slot, "snaps", 20), 1, settings.fps);
  return {.bytes_per_second = is_unlimited ? 0 : rate, .interval = Time(1000 / snapshots)};
}

}  // namespace gentity::server
