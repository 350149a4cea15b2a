#include "app/frame_dumper.hpp"

#include <fmt/core.h>

#include <charconv>

#include "app/map_json.hpp"
#include "engine/core/outbox.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"

namespace gentity {
namespace {

/// Quake 3's player state holds this many events, so the stock server never shows earlier ones.
constexpr int player_state_events = 2;

/// Writes the setting as a JSON number if its text is one.
void write_setting(JsonWriter& json, std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error == std::errc() && end == text.end() && std::isfinite(number)) {
    json.value(number);
  } else {
    json.value(text);
  }
}

}  // namespace

std::string FrameDumper::header(const Level& level) const {
  const Map& map = level.map();
  std::string line;
  JsonWriter json(line);
  write_map_members(json.begin_object().member("format", "peer-record-1"), map);
  json.member("map_hash", fmt::format("{:016x}", map.data().files_hash()));
  json.member("frame_ms", script_.frame_length).member("cmd_ms", script_.command_interval());
  json.member("seed", script_.seed).member("seconds", std::chrono::duration<double>(script_.end()).count());
  json.key("cvars").begin_object();
  for (const auto& [pair, number] : script_.final_settings()) write_setting(json.key(pair.key), pair.value);
  json.end_object().key("entity_edits").begin_array();
  for (const InputScript::Edit& edit : script_.edits) json.raw(edit.text);
  json.end_array().end_object();
  return line += '\n';
}

InputScriptPlayer::CommandObserver FrameDumper::observer() {
  return [this](const Level& level, const input::Move& move) {
    commands_.push_back(move);
    collect_events(level, level.player(move.client));
  };
}

std::string FrameDumper::frame(const Level& level) {
  std::string line;
  JsonWriter json(line);
  json.begin_object().member("t", level.now());
  write_inputs(json, level);
  write_commands(json);
  write_players(json, level);
  write_changes(json, level);
  json.member("log", outbox_of(level).lines()).end_object();
  line += '\n';
  return line;
}

void FrameDumper::collect_events(const Level& level, Entity player) {
  PlayerEventLog& log = clients_.at(player.slot);
  if (log.player != player) log = {.player = player};
  const EventRing& ring = player_state_of(level, player).events;
  for (int i = std::max(log.seen_events, ring.sequence - player_state_events); i < ring.sequence; ++i) {
    log.events.push_back({static_cast<int>(ring.event(i)), ring.parameter(i)});
  }
  log.seen_events = ring.sequence;
}

void FrameDumper::write_inputs(JsonWriter& json, const Level& level) {
  const Time elapsed = level.now() - clock_of(level).start;
  json.key("inputs").begin_array();
  for (; next_note_ < script_.notes.size() && script_.notes[next_note_].time < elapsed; ++next_note_) {
    json.raw(script_.notes[next_note_].text);
  }
  json.end_array();
}

void FrameDumper::write_commands(JsonWriter& json) {
  json.key("cmds").begin_array();
  for (const auto& [client, command] : commands_) {
    json.begin_object().member("client", client).member("serverTime", command.time).member("angles", command.angles);
    json.member("buttons", command.buttons).member("weapon", command.weapon);
    json.member("forward", command.forward).member("right", command.right).member("up", command.up).end_object();
  }
  json.end_array();
  commands_.clear();
}

void FrameDumper::write_players(JsonWriter& json, const Level& level) {
  json.key("players").begin_array();
  for (int client = 0; client < max_clients; ++client) {
    const Entity player = level.player(client);
    if (!player) continue;
    collect_events(level, player);
    write_player(json, level, player, clients_.at(client).events);
    clients_.at(client).events.clear();
  }
  json.end_array();
}

void FrameDumper::write_changes(JsonWriter& json, const Level& level) {
  written_.resize(std::max<std::size_t>(written_.size(), slots_used(level)));
  std::vector<std::uint32_t> freed;
  json.key("entities").begin_array();
  for (std::uint32_t slot = 0; slot < written_.size(); ++slot) {
    std::optional<EntityDump>& last = written_[slot];
    const Entity entity = entity_at(level, slot);
    if (!entity || entity == world_entity) {
      if (last) freed.push_back(slot);
      last.reset();
    } else if (const EntityDump dump = dump_entity(level, entity); dump != last) {
      write_entity(json, dump);
      last = dump;
    }
  }
  json.end_array().member("freed", freed);
}

}  // namespace gentity
