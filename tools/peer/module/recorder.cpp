#include "recorder.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace peer {
namespace {

Object describe(const Trajectory& path) {
  return Object()
      .add("type", path.type)
      .add("time", path.time)
      .add("duration", path.duration)
      .add("base", path.base)
      .add("delta", path.delta);
}

Object describe_entity(int number, const Entity& entity) {
  return Object()
      .add("number", number)
      .add("classname", entity.classname)
      .add("eType", entity.s.type)
      .add("eFlags", entity.s.flags)
      .add("pos", describe(entity.s.pos))
      .add("apos", describe(entity.s.apos))
      .add("currentOrigin", entity.origin)
      .add("currentAngles", entity.angles)
      .add("mins", entity.mins)
      .add("maxs", entity.maxs)
      .add("absmin", entity.abs_min)
      .add("absmax", entity.abs_max)
      .add("linked", entity.linked)
      .add("contents", entity.contents)
      .add("svFlags", entity.server_flags)
      .add("ownerNum", entity.owner)
      .add("groundEntityNum", entity.s.ground)
      .add("modelindex", entity.s.model)
      .add("weapon", entity.s.weapon)
      .add("event", entity.s.event)
      .add("eventParm", entity.s.event_parm)
      .add("otherEntityNum", entity.s.other)
      .add("otherEntityNum2", entity.s.other2)
      .add("health", entity.health)
      .add("moverState", entity.mover_state)
      .add("nextthink", entity.next_think);
}

Object describe_player(int number, const Entity& entity, const List& events) {
  const Player& player = *entity.player;
  return Object()
      .add("client", number)
      .add("commandTime", player.command_time)
      .add("origin", player.origin)
      .add("velocity", player.velocity)
      .add("viewangles", player.view_angles)
      .add("delta_angles", player.delta_angles)
      .add("groundEntityNum", player.ground)
      .add("pm_type", player.move_type)
      .add("pm_flags", player.move_flags)
      .add("pm_time", player.move_time)
      .add("eFlags", player.flags)
      .add("gravity", player.gravity)
      .add("speed", player.speed)
      .add("viewheight", player.view_height)
      .add("bobCycle", player.bob_cycle)
      .add("movementDir", player.movement_dir)
      .add("waterlevel", entity.water_level)
      .add("watertype", entity.water_type)
      .add("jumppad_ent", player.jump_pad)
      .add("health", player.stats[health_stat])
      .add("armor", player.stats[armor_stat])
      .add("score", player.persistent[0])
      .add("weapons", player.stats[weapons_stat])
      .add("weapon", player.weapon)
      .add("weaponstate", player.weapon_state)
      .add("weaponTime", player.weapon_time)
      .add("ammo", player.ammo)
      .add("powerups", player.powerups)
      .add("eventSequence", player.event_sequence)
      .add("events", events)
      .add("externalEvent", player.external_event)
      .add("externalEventParm", player.external_parm);
}

Object describe_entity_in_full(int number, const Entity& entity) {
  return describe_entity(number, entity)
      .add("modelindex2", entity.s.model2)
      .add("frame", entity.s.frame)
      .add("generic1", entity.s.generic1)
      .add("powerups", entity.s.powerups)
      .add("clientNum", entity.s.client)
      .add("loopSound", entity.s.loop_sound);
}

/// The numbers as a client gets them, in so many bits as `Sent` has.
template <class Sent, std::size_t size>
std::array<int, size> as_sent(std::array<int, size> numbers) {
  for (int& number : numbers) number = static_cast<Sent>(number);
  return numbers;
}

Object describe_player_in_full(int number, const Entity& entity, const List& events) {
  const Player& player = *entity.player;
  return describe_player(number, entity, events)
      .add("stats", as_sent<std::int16_t>(player.stats))
      .add("persistant", as_sent<std::int16_t>(player.persistent))
      .add("damage", as_sent<std::uint8_t>(player.damage_feedback))
      .add("generic1", player.generic1)
      .add("clientNum", player.client)
      .add("legsAnim", player.legs)
      .add("torsoAnim", player.torso)
      .add("loopSound", player.loop_sound);
}

}  // namespace

void Recorder::note_print(std::string line) {
  while (line.ends_with('\n')) line.pop_back();
  log_.add_json(json(line.c_str()));
}

void Recorder::note_command(int client, const Usercmd& command, const Player& player) {
  commands_.add_json(json(Object()
                              .add("client", client)
                              .add("serverTime", command.time)
                              .add("angles", command.angles)
                              .add("buttons", command.buttons)
                              .add("weapon", command.weapon)
                              .add("forward", command.forward)
                              .add("right", command.right)
                              .add("up", command.up)));
  collect_events(client, player);
}

// The player state keeps only its last two events, so they are read after every call that can add some.
void Recorder::collect_events(int client, const Player& player) {
  Events& events = events_[client];
  for (int i = std::max(events.seen, player.event_sequence - 2); i < player.event_sequence; ++i) {
    events.fresh.add_json(json(std::array{player.events[i & 1], player.event_parms[i & 1]}));
  }
  events.seen = player.event_sequence;
}

void Recorder::write_frame(int time, std::span<const Entity> entities, std::span<const int> joined) {
  List players;
  for (const int client : joined) {
    collect_events(client, *entities[client].player);
    players.add_json(json(describe_player(client, entities[client], std::exchange(events_[client].fresh, {}))));
  }

  const Changes changes = take_changes(entities, describe_entity);
  List changed;
  List freed;
  for (const std::string& record : changes.records) changed.add_json(record);
  for (const int number : changes.freed) freed.add_json(json(number));
  write_line(Object()
                 .add("t", time)
                 .add("inputs", inputs_)
                 .add("cmds", commands_)
                 .add("players", players)
                 .add("entities", changed)
                 .add("freed", freed)
                 .add("log", log_));
  inputs_ = commands_ = log_ = {};
}

void Recorder::write_match_frame(int time, std::span<const Entity> entities, std::span<const int> joined) {
  for (const int client : joined) {
    collect_events(client, *entities[client].player);
    write_line(describe_player_in_full(client, entities[client], std::exchange(events_[client].fresh, {})));
  }
  const Changes changes = take_changes(entities, describe_entity_in_full);
  for (const std::string& record : changes.records) out_ << record << '\n';
  for (const int number : changes.freed) write_line(Object().add("freed", number));
  write_line(Object().add("t", time));
}

Recorder::Changes Recorder::take_changes(std::span<const Entity> entities, Object (*describe)(int, const Entity&)) {
  Changes changes;
  // After a restart the game has fewer slots than before.
  const Entity unopened{};
  for (int number = 0; number < max_entities; ++number) {
    Slot& slot = slots_[number];
    const bool is_open = number < std::ssize(entities);
    if (!is_open && slot.written.empty()) continue;
    const Entity& entity = is_open ? entities[number] : unopened;
    const auto bytes = std::as_bytes(std::span(&entity, 1));
    if (std::memcmp(bytes.data(), slot.bytes.data(), bytes.size()) == 0) continue;
    std::ranges::copy(bytes, slot.bytes.begin());
    const std::string now = entity.in_use != 0 ? json(describe(number, entity)) : "";
    if (now == slot.written) continue;
    slot.written = now;
    if (now.empty()) {
      changes.freed.push_back(number);
    } else {
      changes.records.push_back(now);
    }
  }
  return changes;
}

}  // namespace peer
