#include "server/clients.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "net/q3/text.hpp"
#include "server/secrets.hpp"

namespace gentity::server {
namespace {

namespace q3 = net::q3;
using Phase = q3::Connection::Phase;

constexpr RateLimit user_info_rate{3, 1s};
constexpr RateLimit mute_notice_rate{3, 1s};
/// A real client speaks as soon as it has the `connectResponse`, and asks for that every 3 s.
constexpr Time first_message_timeout = 20s;
constexpr Time web_download_timeout = 300s;
constexpr int worst_ping = 999;
constexpr std::string_view impure_reason = "has other game files than this pure server";

/// By the first word as the game will read it, since a client can put spaces into a quoted verb.
bool is_speech(Words words) {
  constexpr auto beginnings = std::to_array<std::string_view>({"say", "vsay", "vosay"});
  constexpr auto verbs =
      std::to_array<std::string_view>({"tell", "vtell", "votell", "vtaunt", "gc", "m", "callvote", "callteamvote"});
  const std::vector<std::string> read = command_words(lowercase(joined(words)));
  const std::string verb = read.empty() ? "" : read[0];
  return std::ranges::count(verbs, verb) != 0 ||
         std::ranges::any_of(beginnings, [&](std::string_view beginning) { return verb.starts_with(beginning); });
}

}  // namespace

bool is_lan_address(const net::q3::Address& address) {
  const net::q3::Address::Host& host = address.host;
  if (address.is_loopback()) return true;
  if (!address.is_v4()) return (host[0] & 0xfe) == 0xfc || (host[0] == 0xfe && (host[1] & 0xc0) == 0x80);
  return host[12] == 10 || (host[12] == 172 && (host[13] & 0xf0) == 16) || (host[12] == 192 && host[13] == 168);
}

int user_number(const ClientSlot& slot, std::string_view key, int fallback) {
  const std::string_view text = q3::info_value(slot.user_info, key);
  return text.empty() ? fallback : leading_int(text);
}

std::vector<ClientSlot*> Clients::connected() const {
  std::vector<ClientSlot*> found;
  for (const auto& slot : slots_) {
    if (slot && !slot->is_leaving) found.push_back(slot.get());
  }
  return found;
}

ClientSlot* Clients::find(int client) const {
  ClientSlot* const slot = client >= 0 && client < max_clients ? slots_.at(client).get() : nullptr;
  return slot != nullptr && !slot->is_leaving ? slot : nullptr;
}

bool Clients::empty() const { return std::ranges::all_of(slots_, std::logical_not()); }

bool Clients::are_bots_alone() const {
  return !empty() &&
         std::ranges::all_of(slots_, [](const auto& slot) { return !slot || (slot->is_bot && !slot->demo_recorder); });
}

Entity Clients::player_of(const ClientSlot& slot) const { return game_.level().player(slot.number); }

ClientSlot* Clients::find_by_address(const net::q3::Address& from, std::uint16_t qport) const {
  for (const auto& slot : slots_) {
    if (!slot || slot->is_bot) continue;
    if (slot->address.host == from.host && (slot->qport == qport || slot->address.port == from.port)) {
      return slot.get();
    }
  }
  return nullptr;
}

std::span<std::unique_ptr<ClientSlot>> Clients::slots_from(int first) {
  const std::span allowed = std::span(slots_).first(context_.cvars.number("sv_maxclients"));
  return allowed.subspan(std::min<std::size_t>(first, allowed.size()));
}

ClientSlot& Clients::occupy(std::unique_ptr<ClientSlot>& entry, const ConnectRequest& request) {
  entry =
      std::make_unique<ClientSlot>(game_.game_state(), static_cast<int>(&entry - slots_.data()), request, context_.now);
  entry->guid = q3::info_value(request.user_info, guid_key);
  set_user_info(*entry, request.user_info);
  return *entry;
}

ClientSlot* Clients::admit_bot(std::vector<KeyValue> user_info, float skill) {
  const std::span open = slots_from(context_.cvars.server().private_clients);
  const auto entry =
      std::ranges::find_if(open, [](const auto& slot) { return !slot || (slot->is_bot && slot->is_leaving); });
  if (entry == open.end()) return nullptr;
  ClientSlot& slot = occupy(*entry, {.user_info = std::move(user_info)});
  slot.is_bot = true;
  slot.bot_skill = skill;
  context_.match->admitted(slot);
  return &slot;
}

bool Clients::admit(const ConnectRequest& request, int first_slot) {
  if (are_bots_alone()) game_.show();
  if (ClientSlot* own = find_by_address(request.address, request.qport)) {
    drop(*own, "reconnected");
    slots_.at(own->number).reset();
  }
  const std::span open = slots_from(first_slot);
  auto entry = std::ranges::find_if(open, std::logical_not());
  if (entry == open.end()) entry = std::ranges::find_if(open, [](const auto& slot) { return slot->is_leaving; });
  if (entry == open.end()) entry = std::ranges::find_if(open, [](const auto& slot) { return slot->is_bot; });
  if (entry == open.end()) return false;
  if (*entry) drop(**entry, "made room for a player");

  const ClientSlot& slot = occupy(*entry, request);
  ++context_.metrics.connections;
  context_.note(fmt::format("Client {} ({}) connected from {}", slot.number, slot.name, to_string(slot.address)));
  context_.match->admitted(slot);
  return true;
}

void Clients::drop(ClientSlot& slot, std::string_view reason) {
  if (std::exchange(slot.is_leaving, true)) return;
  stop_demo(slot);
  downloads_.forget(slot);
  if (player_of(slot)) apply(input::Leave{slot.number});
  if (!slot.is_bot) slot.connection.close(reason, context_.now);
  context_.note(fmt::format("Client {} ({}) is gone: {}", slot.number, slot.name, reason));
  context_.match->dropped(slot, reason);
}

void Clients::receive(const net::q3::Address& from, std::string_view datagram) {
  const std::optional<std::uint16_t> qport = q3::qport_of(datagram);
  const auto found = std::ranges::find_if(slots_, [&](const auto& slot) {
    return slot && slot->qport == qport && slot->address.host == from.host && !slot->is_bot;
  });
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
  const bool keeps_name = !slot.name.empty() && is_muted(slot);
  const std::string name =
      keeps_name ? slot.name : context_.protocol.granted_name(q3::info_value(pairs, "name"), slot.number);
  slot.password = q3::info_value(pairs, "password");
  for (KeyValue& pair : pairs) {
    if (context_.protocol.facts.checks_guid && equal_ignoring_case(pair.key, guid_key)) pair.value = slot.guid;
  }
  std::erase_if(pairs, [reserved = context_.match->reserved_user_key()](const KeyValue& pair) {
    constexpr auto withheld = std::to_array<std::string_view>({"name", "ip", "challenge", "qport", "protocol"});
    const std::string key = lowercase(pair.key);
    return std::ranges::count(withheld, key) != 0 || key == reserved || key.find("password") != std::string::npos;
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
  if (verb == "userinfo") return set_user_info(slot, q3::read_info(words.size() > 1 ? words[1] : ""));
  // A client passes on a command that it does not know, so a slip could bring a password to the mods and the recording.
  if (verb == "rcon" || is_password_name(verb)) return;
  // These two are the checks of `sv_pure`, which clients send whether it is on or not. A new `cp` follows `vdr`.
  const Words arguments = Words(words).subspan(1);
  if (verb == "cp") return check_paks(slot, arguments);
  if (verb == "vdr" || downloads_.take_command(slot, verb, arguments)) return;
  if (!is_speech(words) || !is_muted(slot)) return context_.match->take_command(slot, verb, words);
  if (slot.mute_notices.take(mute_notice_rate, context_.now)) send(slot, "print \"You are muted.\n\"");
}

void Clients::check_paks(ClientSlot& slot, Words answer) {
  const q3::GameState& game_state = game_.game_state();
  if (!game_.pure_check() || answer.empty() || !game_state.is_of_this_map(leading_int(answer[0]))) return;
  if (!game_.pure_check()->accepts(answer.subspan(1))) return drop(slot, impure_reason);
  slot.pure_for_feed = game_state.checksum_feed();
}

/// The game holds a move's time to this range too. Doing it first bounds how many moves are played and recorded.
void Clients::apply_move(ClientSlot& slot, Command move) {
  const Time now = game_.level().now();
  move.time = std::clamp(move.time, now - 1000ms, now + 200ms);
  if (move.time <= slot.last_move.time || !player_of(slot)) return;
  slot.last_move = move;
  apply(input::Move{slot.number, move});
}

void Clients::enter_world(ClientSlot& slot, const input::Join* choices) {
  const bool is_pure = slot.is_bot || !game_.pure_check() || slot.pure_for_feed == game_.game_state().checksum_feed();
  if (!is_pure) return drop(slot, impure_reason);
  Level& level = game_.level();
  input::Join join{.client = slot.number,
                   .name = std::string(q3::info_value(slot.user_info, "name")),
                   .user_info = slot.user_info,
                   .bot_skill = slot.bot_skill};
  context_.match->prepare_join(slot, join);
  if (choices != nullptr) {
    join.team = choices->team;
    join.player_class = choices->player_class;
    join.main_weapon = choices->main_weapon;
  }
  try {
    level.apply(join);
  } catch (const InputError& veto) {
    return drop(slot, fmt::format("was refused: {}", veto.what()));
  }
  slot.has_entered = true;
  slot.user_info_changed = false;
  // This tells the game where the client's mouse is, and moves nobody.
  slot.last_move = {.time = level.now(), .angles = slot.last_move.angles};
  apply(input::Move{slot.number, slot.last_move});
  context_.match->entered(slot);
}

void Clients::apply(const Input& input) {
  try {
    game_.level().apply(input);
  } catch (const InputError& error) {
    context_.warn(error.what());
  }
}

Time Clients::timeout_of(const ClientSlot& slot) const {
  const Time timeout = std::chrono::seconds(context_.cvars.server().timeout);
  if (!slot.has_sent_message) return std::min(timeout, first_message_timeout);
  return downloads_.is_busy_with(slot) ? std::max(timeout, web_download_timeout) : timeout;
}

void Clients::check_connections() {
  for (std::unique_ptr<ClientSlot>& entry : slots_) {
    if (!entry) continue;
    ClientSlot& slot = *entry;
    const Time silence = context_.now - slot.connection.last_heard();
    if (slot.is_leaving) {
      if (slot.is_bot || slot.connection.phase() == Phase::closed) entry.reset();
    } else if (!slot.connection.fault().empty()) {
      drop(slot, slot.connection.fault());
    } else if (!slot.is_bot && silence > timeout_of(slot)) {
      ++context_.metrics.timeouts;
      drop(slot, "timed out");
    } else if (slot.user_info_changed && player_of(slot) && slot.user_info_changes.take(user_info_rate, context_.now)) {
      slot.user_info_changed = false;
      apply(input::UserInfo{slot.number, slot.user_info});
      slot.name = game_.level().get<Client>(player_of(slot)).name;
    }
  }
}

void Clients::deliver_frame(bool transmit) {
  for (const ServerCommand& command : outbox_of(game_.level()).commands()) {
    for (const auto& slot : slots_) {
      const bool is_meant = slot && (command.client == ServerCommand::everyone || command.client == slot->number);
      if (is_meant && !slot->is_bot && player_of(*slot)) slot->connection.send_command(command.text);
    }
  }
  context_.match->after_frame();

  for (const auto& slot : slots_) {
    if (slot && slot->demo_recorder) record_demo_frame(*slot);
    if (!slot || slot->is_bot || !transmit) continue;
    slot->connection.transmit(context_.now, [&](std::string_view datagram) { context_.send(slot->address, datagram); });
    count_traffic(*slot);
  }
  if (transmit) downloads_.transmit();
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
  if (are_bots_alone()) game_.show();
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

void Clients::begin_level() {
  for (ClientSlot* slot : connected()) {
    slot->connection.set_send_rate(send_rate_of(*slot));
    if (slot->is_bot ? slot->has_entered : slot->connection.phase() == Phase::active) enter_world(*slot);
  }
}

void Clients::send(ClientSlot& slot, std::string_view command) {
  if (!slot.is_bot) slot.connection.send_command(command);
  if (slot.demo_recorder) slot.demo_recorder->send_command(command);
}

void Clients::broadcast(std::string_view command) {
  for (ClientSlot* slot : connected()) {
    if (player_of(*slot)) send(*slot, command);
  }
}

void Clients::print_to_all(std::string_view line) { broadcast("print " + quoted_argument(printable(line) + '\n')); }

int Clients::ping_of(const ClientSlot& slot) {
  return static_cast<int>(std::min(slot.connection.ping().value_or(0ms), Time(worst_ping)).count());
}

q3::SendRate Clients::send_rate_of(const ClientSlot& slot) const {
  constexpr int slowest = 1000;
  constexpr int fastest = 90'000;
  const ServerSettings& settings = context_.cvars.server();
  int rate = std::clamp(user_number(slot, "rate", 3000), slowest, fastest);
  if (const int most = settings.max_rate; most > 0) rate = std::min(rate, std::max(most, slowest));
  rate = std::max(rate, settings.min_rate);
  const bool is_unlimited = is_lan_address(slot.address) && settings.lan_force_rate;
  const int snapshots = std::clamp(user_number(slot, "snaps", 20), 1, settings.fps);
  return {.bytes_per_second = is_unlimited ? 0 : rate, .interval = Time(1000 / snapshots)};
}

}  // namespace gentity::server
