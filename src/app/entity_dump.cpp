#include "app/entity_dump.hpp"

#include <bit>

#include "engine/level/client.hpp"
#include "engine/level/movers/mover.hpp"

namespace gentity {
namespace {

using Bits = EntityDump::Bits;

/// Quake 3's ENTITYNUM_NONE. A field that the stock game never sets holds 0 instead.
constexpr int no_entity = 1023;
constexpr int displaced_ground = -1;

int number_of(Entity entity, int if_null) { return entity ? static_cast<int>(entity.slot) : if_null; }

Bits bits_of(Vec3 vector) { return std::bit_cast<Bits>(vector); }
Vec3 vector_of(const Bits& bits) { return std::bit_cast<Vec3>(bits); }

EntityDump::Path path_of(const Trajectory& path) {
  return {path.type, path.time, path.duration, bits_of(path.base), bits_of(path.delta)};
}

void add_networked_part(EntityDump& dump, const NetState& net) {
  dump.type = static_cast<int>(net.type) + (net.type == EntityType::temporary ? net.carried.packed() : 0);
  dump.flags = net.flags;
  dump.pos = path_of(net.pos);
  dump.apos = path_of(net.apos);
  // Corpses and a player's extra events are copies of the player.
  const bool of_a_player = dump.number < max_clients || net.apos.type == TrajectoryType::interpolate;
  dump.ground = net.displaced ? displaced_ground : number_of(net.ground, of_a_player ? no_entity : 0);
  dump.model_index = net.model_index;
  dump.weapon = net.weapon;
  dump.event = net.event.packed();
  dump.event_parameter = net.event.parameter;
  dump.other = number_of(net.other, 0);
  dump.other2 = number_of(net.other2, 0);
}

void write_path(JsonWriter& json, const EntityDump::Path& path) {
  json.begin_object().member("type", path.type).member("time", path.time).member("duration", path.duration);
  json.member("base", vector_of(path.base)).member("delta", vector_of(path.delta)).end_object();
}

}  // namespace

EntityDump dump_entity(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  const auto* mover = level.find<Mover>(entity);
  EntityDump dump{
      .number = entity.slot,
      .classname = level.classname(entity),
      .pos = {.base = bits_of(shared.origin)},
      .origin = bits_of(shared.origin),
      .angles = bits_of(shared.brush_model != 0 ? shared.angles : Vec3{}),
      .mins = bits_of(shared.box.mins),
      .maxs = bits_of(shared.box.maxs),
      .absmin = bits_of(shared.link.bounds.mins),
      .absmax = bits_of(shared.link.bounds.maxs),
      .linked = shared.link.linked,
      .contents = static_cast<int>(shared.contents),
      .server_flags = shared.server_flags,
      .owner = number_of(shared.owner, no_entity),
      .model_index = shared.brush_model,
      .health = level.health(entity),
      .mover_state = mover != nullptr ? static_cast<int>(mover->state) : 0,
      .next_think = level.next_think(entity),
  };
  if (const NetState* net = level.find_net(entity)) add_networked_part(dump, *net);
  return dump;
}

void write_entity(JsonWriter& json, const EntityDump& dump) {
  json.begin_object().member("number", dump.number).member("classname", dump.classname);
  json.member("eType", dump.type).member("eFlags", dump.flags);
  write_path(json.key("pos"), dump.pos);
  write_path(json.key("apos"), dump.apos);
  json.member("currentOrigin", vector_of(dump.origin)).member("currentAngles", vector_of(dump.angles));
  json.member("mins", vector_of(dump.mins)).member("maxs", vector_of(dump.maxs));
  json.member("absmin", vector_of(dump.absmin)).member("absmax", vector_of(dump.absmax));
  json.member("linked", dump.linked).member("contents", dump.contents).member("svFlags", dump.server_flags);
  json.member("ownerNum", dump.owner).member("groundEntityNum", dump.ground);
  json.member("modelindex", dump.model_index).member("weapon", dump.weapon);
  json.member("event", dump.event).member("eventParm", dump.event_parameter);
  json.member("otherEntityNum", dump.other).member("otherEntityNum2", dump.other2);
  json.member("health", dump.health).member("moverState", dump.mover_state);
  json.member("nextthink", dump.next_think).end_object();
}

void write_player(JsonWriter& json, const Level& level, Entity player, std::span<const PlayerEvent> events) {
  const auto& client = level.get<Client>(player);
  const PlayerState& state = client.state;
  json.begin_object().member("client", player.slot).member("commandTime", state.command_time);
  json.member("origin", state.origin).member("velocity", state.velocity);
  json.member("viewangles", state.view_angles).member("delta_angles", state.delta_angles);
  json.member("groundEntityNum", number_of(state.ground, no_entity));
  json.member("pm_type", state.move_type).member("pm_flags", state.move_flags).member("pm_time", state.move_time);
  json.member("eFlags", state.flags).member("gravity", state.gravity).member("speed", state.speed);
  json.member("viewheight", state.view_height).member("bobCycle", state.bob_cycle);
  json.member("movementDir", state.movement_direction);
  json.member("waterlevel", client.water_level).member("watertype", static_cast<int>(client.water_type));
  json.member("jumppad_ent", number_of(state.jump_pad, 0));
  json.member("health", state.health).member("armor", state.armor).member("score", state.standing.score);
  json.member("weapons", state.weapons).member("weapon", state.weapon);
  json.member("weaponstate", state.weapon_state).member("weaponTime", state.weapon_time);
  // A carried flag never expires, which the stock game writes as the largest time.
  std::array powerups = state.powerups;
  std::ranges::replace(powerups, Time::max(), Time(std::numeric_limits<int>::max()));
  json.member("ammo", state.ammo).member("powerups", powerups);
  json.member("eventSequence", state.events.sequence).member("events", events);
  json.member("externalEvent", state.external_event.packed());
  json.member("externalEventParm", state.external_event.parameter).end_object();
}

}  // namespace gentity
