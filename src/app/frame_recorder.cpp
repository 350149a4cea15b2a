#include "app/frame_recorder.hpp"

#include <fmt/core.h>

#include <charconv>

#include "app/game_names.hpp"
#include "game/level_state.hpp"
#include "game/lookup.hpp"
#include "game/map_data.hpp"

namespace gentity {
namespace {

/// Quake 3's player state holds this many events; any before them are never seen.
constexpr int events_kept = 2;

/// As a number if it is one.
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

std::string FrameRecorder::header(const Level& level) const {
  const Map& map = level.map();
  std::string line;
  JsonWriter json(line);
  json.begin_object().member("format", "peer-record-1").member("map", map.name()).member("game", name_of(map.game()));
  json.member("map_hash", fmt::format("{:016x}", map.data().content().hash));
  json.member("frame_ms", script_.frame_length).member("cmd_ms", script_.command_interval());
  json.member("seed", script_.seed).member("seconds", std::chrono::duration<double>(script_.end()).count());
  json.key("cvars").begin_object();
  for (const auto& [pair, number] : script_.final_settings()) write_setting(json.key(pair.key), pair.value);
  json.end_object().key("entity_edits").begin_array();
  for (const InputScript::Edit& edit : script_.edits) json.raw(edit.text);
  json.end_array().end_object();
  return line += '\n';
}

InputPlayer::CommandObserver FrameRecorder::observer() {
  return [this](const Level& level, const input::Move& move) {
    commands_.push_back(move);
    collect_events(level, level.player(move.client));
  };
}

std::string FrameRecorder::frame(const Level& level) {
  std::string line;
  JsonWriter json(line);
  json.begin_object().member("t", level.now());
  write_inputs(json, level);
  write_commands(json);
  write_players(json, level);
  write_changes(json, level);
  json.member("log", level.state().outbox.lines()).end_object();
  line += '\n';
  return line;
}

void FrameRecorder::collect_events(const Level& level, Entity player) {
  Watched& watched = clients_.at(player.slot);
  if (watched.player != player) watched = {.player = player};
  const EventRing& ring = player_state_of(level, player).events;
  for (int i = std::max(watched.seen_events, ring.sequence - events_kept); i < ring.sequence; ++i) {
    watched.events.push_back({static_cast<int>(ring.event(i)), ring.parameter(i)});
  }
  watched.seen_events = ring.sequence;
}

void FrameRecorder::write_inputs(JsonWriter& json, const Level& level) {
  const Time elapsed = level.now() - clock_of(level).start;
  json.key("inputs").begin_array();
  for (; next_note_ < script_.notes.size() && script_.notes[next_note_].time < elapsed; ++next_note_) {
    json.raw(script_.notes[next_note_].text);
  }
  json.end_array();
}

void FrameRecorder::write_commands(JsonWriter& json) {
  json.key("cmds").begin_array();
  for (const auto& [client, command] : commands_) {
    json.begin_object().member("client", client).member("serverTime", command.time).member("angles", command.angles);
    json.member("buttons", command.buttons).member("weapon", command.weapon);
    json.member("forward", command.forward).member("right", command.right).member("up", command.up).end_object();
  }
  json.end_array();
  commands_.clear();
}

void FrameRecorder::write_players(JsonWriter& json, const Level& level) {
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

void FrameRecorder::write_changes(JsonWriter& json, const Level& level) {
  const Pool& pool = level.state().pool;
  written_.resize(std::max<std::size_t>(written_.size(), pool.mark()));
  std::vector<std::uint32_t> freed;
  json.key("entities").begin_array();
  for (std::uint32_t slot = 0; slot < written_.size(); ++slot) {
    std::optional<EntityRecord>& last = written_[slot];
    const Entity entity = pool.at(slot);
    if (!entity || entity == world_entity) {
      if (last) freed.push_back(slot);
      last.reset();
    } else if (const EntityRecord record = record_entity(level, entity); record != last) {
      write_entity(json, record);
      last = record;
    }
  }
  json.end_array().member("freed", freed);
}

}  // namespace gentity
