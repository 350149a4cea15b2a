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

Object describe(int number, const Entity& entity) {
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

  List changed;
  List freed;
  for (int number = 0; number < std::ssize(entities); ++number) {
    Slot& slot = slots_[number];
    const auto bytes = std::as_bytes(entities.subspan(number, 1));
    if (std::memcmp(bytes.data(), slot.bytes.data(), bytes.size()) == 0) continue;
    std::ranges::copy(bytes, slot.bytes.begin());
    const std::string now = entities[number].in_use != 0 ? json(describe(number, entities[number])) : "";
    if (now == slot.written) continue;
    slot.written = now;
    if (now.empty()) {
      freed.add_json(json(number));
    } else {
      changed.add_json(now);
    }
  }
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

}  // namespace peer
