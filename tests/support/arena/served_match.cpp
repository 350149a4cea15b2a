#include "support/arena/served_match.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>

#include "app/entity_dump.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/controller.hpp"
#include "net/q3/game_state.hpp"
#include "net/q3/text.hpp"
#include "protocols/protocols.hpp"
#include "server/server.hpp"
#include "tools/load/headless_client.hpp"

namespace gentity::test {
namespace {

namespace q3 = net::q3;
using net::oa::PlayerField;

/// A client needs a frame for its gamestate before it enters, and a restart may come between.
constexpr Time connects_early_by = 700ms;

/// The same as `peer match` gives a client, but for what the script changes.
std::vector<KeyValue> user_info_of(int client, std::string_view name, std::vector<KeyValue> pairs) {
  const std::array<KeyValue, 5> defaults{{{"name", name.empty() ? fmt::format("p{}", client) : std::string(name)},
                                          {"team_model", "sarge"},
                                          {"team_headmodel", "sarge"},
                                          {"snaps", "1000"},
                                          {"cl_guid", fmt::format("{:032}", 100 + client)}}};
  for (const KeyValue& pair : defaults) {
    if (std::ranges::find(pairs, pair.key, &KeyValue::key) == pairs.end()) pairs.push_back(pair);
  }
  return pairs;
}

bool is_living(const PlayerState& player) {
  return player.move_type == MoveType::normal && player.health > 0 && (player.move_flags & move_flag::following) == 0;
}

class ServedMatch {
 public:
  ServedMatch(const std::string& map, const InputScript& script, const MatchConditions& conditions);

  std::string play();

 private:
  struct Guest {
    q3::Address address;
    load::HeadlessClient client;
    bool has_entered = false;
    HeldKeys held;
    int seen_events = 0;
    std::vector<PlayerEvent> events;
  };

  struct WrittenEntity {
    EntityDump dump;  ///< Without its class name, which a restart would leave dangling.
    std::string classname;
    std::array<int, 6> more{};

    friend bool operator==(const WrittenEntity&, const WrittenEntity&) = default;
  };

  void connect_before(Time time);
  void connect(const input::Join& join);
  void transmit(Guest& guest);
  void receive(const q3::Address& to, std::string_view datagram);
  void apply_before(Time time);
  void apply(const InputScript::Step& step);
  void send_moves(Time time);
  void play_frame();
  void collect_events(int client, Guest& guest);
  void note(std::string_view text);
  void write_frame();
  void write_player(int client, Guest& guest);
  void write_entities();
  /// Starts a line.
  JsonWriter line();

  [[nodiscard]] Level& level() { return server_->level(); }

  const InputScript& script_;
  bool only_living_;
  std::size_t next_step_ = 0;
  std::size_t next_connection_ = 0;  ///< A step, too.
  std::optional<server::Server> server_;
  Time now_ = 1000s;
  bool is_frame_due_ = false;  ///< A restart plays further frames, which are not written.
  std::map<int, Guest> guests_;
  std::vector<std::optional<WrittenEntity>> entities_;
  std::array<std::string, q3::configstring::count> configstrings_;
  std::optional<std::uint64_t> revision_;
  std::string out_;
};

ServedMatch::ServedMatch(const std::string& map, const InputScript& script, const MatchConditions& conditions)
    : script_(script), only_living_(conditions.only_living) {
  server::ServerOptions options{.protocols = server::all_protocols(),
                                .map = map,
                                .home = conditions.home,
                                .seed = script.seed,
                                .uses_threads = false};
  // The stock side has no engine to limit commands or check paks, and loads only the items that it needs.
  std::vector<KeyValue> all{
      {"sv_maxclients", "64"}, {"sv_floodProtect", "0"}, {"sv_pure", "0"}, {"g_preloadItems", "0"}};
  all.push_back({"nextmap", "map_restart 0"});  // As `map` leaves it.
  all.push_back({"g_sprees", ""});              // The stock side has no archives, and so no default file.
  all.insert(all.end(), conditions.settings.begin(), conditions.settings.end());
  for (const auto& [name, value] : all) options.commands.push_back({{"set", name, value}});
  options.load_map = [&script, map](const std::string& name) {
    return replay::LocatedMap{name == map ? with_edits(Map::load(name), script) : Map::load(name), {name}};
  };
  options.observer.begin_level = [this](Level& /*level*/) {
    for (auto& [client, guest] : guests_) guest.seen_events = 0;
  };
  options.observer.after_frame = [this](Level& /*level*/) {
    if (std::exchange(is_frame_due_, false)) write_frame();
  };
  server_.emplace(options, server::OutputCallbacks{.send = [this](const q3::Address& to,
                                                                  std::string_view datagram) { receive(to, datagram); },
                                                   .note = [this](std::string_view text) { note(text); }});
  server_->start(now_);
}

std::string ServedMatch::play() {
  const std::uint64_t map_count = server_->game_state().map_count();
  const auto goes_on = [&] { return server_->game_state().map_count() == map_count; };
  const Time step = script_.command_interval();
  while (goes_on() && level().next_frame_time() <= script_.end()) {
    const Time time = level().next_frame_time();
    // A line for the console may restart the level, and so move its clock past this frame.
    const auto reach = [&](Time moment) {
      apply_before(moment);
      return level().now() < time && goes_on();
    };
    for (Time moment = (level().now() / step + 1) * step; moment <= time && reach(moment); moment += step)
      send_moves(moment);
    if (level().now() >= time || !reach(time)) continue;
    connect_before(time + connects_early_by);
    play_frame();
  }
  return out_ + '\n';
}

void ServedMatch::connect_before(Time time) {
  for (; next_connection_ < script_.steps.size() && script_.steps[next_connection_].time < time; ++next_connection_) {
    const auto* join = std::get_if<input::Join>(&script_.steps[next_connection_].input);
    if (join == nullptr) continue;
    if (guests_.contains(join->client)) return;  // It has yet to leave.
    connect(*join);
  }
}

void ServedMatch::connect(const input::Join& join) {
  const auto host = static_cast<std::uint16_t>(join.client + 1);
  Guest added{q3::Address::parse(fmt::format("127.0.0.{}", host), 27960),
              load::HeadlessClient(host, user_info_of(join.client, join.name, join.user_info))};
  Guest& guest = guests_.emplace(join.client, std::move(added)).first->second;
  // The challenge, `connect`, and the first message.
  for (int packet = 0; packet < 3; ++packet) transmit(guest);
}

void ServedMatch::transmit(Guest& guest) {
  // Only a message with a move acknowledges a snapshot. This one is too old to be played.
  if (guest.has_entered) guest.client.move({}, 0ms);
  std::vector<std::string> datagrams;
  guest.client.transmit(now_, [&](std::string_view datagram) { datagrams.emplace_back(datagram); });
  for (const std::string& datagram : datagrams) server_->receive(guest.address, datagram, now_);
}

void ServedMatch::receive(const q3::Address& to, std::string_view datagram) {
  for (auto& [client, guest] : guests_) {
    if (guest.address == to) guest.client.receive(datagram, now_);
  }
}

void ServedMatch::apply_before(Time time) {
  while (next_step_ < script_.steps.size() && script_.steps[next_step_].time < time) apply(script_.steps[next_step_++]);
}

void ServedMatch::apply(const InputScript::Step& step) {
  if (const auto* set = std::get_if<input::Set>(&step.input)) {
    server_->command(fmt::format("set {} \"{}\"", set->name, set->value), now_);
    return;
  }
  if (const auto* console = std::get_if<input::ConsoleCommand>(&step.input)) {
    server_->command(console->text, now_);
    return;
  }
  const int client = std::visit(
      [](const auto& input) {
        if constexpr (requires { input.client; }) return input.client;
        return -1;
      },
      step.input);
  const auto found = guests_.find(client);
  const bool joins = std::holds_alternative<input::Join>(step.input);
  if (joins && found != guests_.end()) {
    found->second.has_entered = true;
    transmit(found->second);
  }
  if (joins && (found == guests_.end() || !level().player(client))) {
    throw InputError(fmt::format(
        "line {}: client {} did not get in. A client joins from 450 ms on, at least a frame after it left, and takes "
        "the lowest free number. {}",
        step.line, client, found != guests_.end() ? found->second.client.error() : ""));
  }
  // The game may have dropped the client.
  if (joins || !level().player(client)) return;

  Guest& guest = found->second;
  if (const auto* move = std::get_if<input::Move>(&step.input)) {
    guest.held.keys = move->command;
  } else if (const auto* command = std::get_if<input::ClientCommand>(&step.input)) {
    guest.client.send_command(command->text);
    transmit(guest);
  } else if (const auto* info = std::get_if<input::UserInfo>(&step.input)) {
    std::vector<KeyValue> pairs = level().get<Client>(level().player(client)).user_info;
    for (const KeyValue& pair : info->pairs) {
      std::erase_if(pairs, [&](const KeyValue& old) { return old.key == pair.key; });
      pairs.push_back(pair);
    }
    guest.client.send_command(fmt::format("userinfo \"{}\"", q3::write_info(pairs)));
    transmit(guest);
  } else if (std::holds_alternative<input::Leave>(step.input)) {
    guest.client.send_command("disconnect");
    transmit(guest);
    guests_.erase(found);
  } else if (!only_living_ || is_living(*level().player_state(level().player(client)))) {
    level().apply(step.input);
  }
}

/// These go straight to the level, since a client's clock could not stamp them with the script's times.
void ServedMatch::send_moves(Time time) {
  for (auto& [client, guest] : guests_) {
    if (!level().player(client)) continue;
    send_command(level(), client, guest.held, time);
    if (level().player(client)) collect_events(client, guest);
  }
}

void ServedMatch::play_frame() {
  now_ = server_->next_frame();
  is_frame_due_ = true;
  server_->advance(now_);
  // At once, so that every ping is 0.
  for (auto& [client, guest] : guests_) transmit(guest);
  std::erase_if(guests_, [&](const auto& entry) { return entry.second.has_entered && !level().player(entry.first); });
}

void ServedMatch::collect_events(int client, Guest& guest) {
  constexpr int kept_by_the_stock_game = 2;
  const EventRing& ring = level().player_state(level().player(client))->events;
  for (int i = std::max(guest.seen_events, ring.sequence - kept_by_the_stock_game); i < ring.sequence; ++i) {
    guest.events.push_back({static_cast<int>(ring.event(i)), ring.parameter(i)});
  }
  guest.seen_events = ring.sequence;
}

JsonWriter ServedMatch::line() {
  if (!out_.empty()) out_ += '\n';
  JsonWriter json(out_);
  json.begin_object();
  return json;
}

/// The lines of `games.log` are those that begin with a time, such as "  1:05 ".
void ServedMatch::note(std::string_view text) {
  constexpr std::size_t stamp = 7;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    if (end >= stamp && text[3] == ':' && text[6] == ' ')
      line().member("log", text.substr(stamp, end - stamp)).end_object();
    text.remove_prefix(end + 1);
  }
}

void ServedMatch::write_frame() {
  const q3::Configstrings& configstrings = server_->game_state().configstrings;
  const bool has_changes = std::exchange(revision_, configstrings.revision()) != configstrings.revision();
  for (int index = 0; has_changes && index < q3::configstring::count; ++index) {
    const std::string& text = configstrings.text(index);
    if (std::exchange(configstrings_.at(index), text) != text)
      line().member("configstring", index).member("text", text).end_object();
  }
  for (auto& [client, guest] : guests_) {
    for (const std::string& command : guest.client.take_commands())
      line().member("command", command).member("to", client).end_object();
    if (level().player(client)) write_player(client, guest);
  }
  write_entities();
  line().member("t", level().now()).end_object();
}

/// The further fields are those of the snapshot that the client got.
void ServedMatch::write_player(int client, Guest& guest) {
  const net::oa::WireSnapshot* snapshot = guest.client.snapshot();
  if (snapshot == nullptr || Time(snapshot->time) != level().now()) {
    throw InputError(
        fmt::format("client {} got no snapshot of frame {}. {}", client, level().now().count(), guest.client.error()));
  }
  collect_events(client, guest);
  JsonWriter fields(out_ += '\n');
  gentity::write_player(fields, level(), level().player(client), std::exchange(guest.events, {}));
  out_.back() = ',';
  const net::oa::WirePlayer& sent = snapshot->player;
  JsonWriter json(out_);
  json.member("stats", sent.stats).member("persistant", sent.persistent);
  json.member("damage", std::array{sent.get(PlayerField::damage_event), sent.get(PlayerField::damage_yaw),
                                   sent.get(PlayerField::damage_pitch), sent.get(PlayerField::damage_count)});
  json.member("generic1", sent.get(PlayerField::generic1)).member("clientNum", sent.get(PlayerField::client));
  json.member("legsAnim", sent.get(PlayerField::legs_anim)).member("torsoAnim", sent.get(PlayerField::torso_anim));
  json.member("loopSound", sent.get(PlayerField::loop_sound)).end_object();
}

void ServedMatch::write_entities() {
  constexpr std::array names{"modelindex2", "frame", "generic1", "powerups", "clientNum", "loopSound"};
  entities_.resize(std::max<std::size_t>(entities_.size(), slots_used(level())));
  for (std::uint32_t slot = 0; slot < entities_.size(); ++slot) {
    const Entity entity = slot < slots_used(level()) ? entity_at(level(), slot) : Entity{};
    if (!entity || entity == world_entity) {
      if (entities_[slot]) line().member("freed", slot).end_object();
      entities_[slot].reset();
      continue;
    }
    const EntityDump dump = dump_entity(level(), entity);
    WrittenEntity now{dump, std::string(dump.classname)};
    now.dump.classname = {};
    if (const NetState* net = level().find_net(entity)) {
      now.more = {net->model_index2, net->frame, net->generic1, net->powerups, net->client, net->loop_sound};
    }
    if (entities_[slot] == now) continue;
    entities_[slot] = now;
    JsonWriter fields(out_ += '\n');
    write_entity(fields, dump);
    out_.back() = ',';
    JsonWriter json(out_);
    for (std::size_t i = 0; i < names.size(); ++i) json.member(names[i], now.more[i]);
    json.end_object();
  }
}

}  // namespace

std::string record_served_match(const std::string& map, const InputScript& script, const MatchConditions& conditions) {
  return ServedMatch(map, script, conditions).play();
}

}  // namespace gentity::test
