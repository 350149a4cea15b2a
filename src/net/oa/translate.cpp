#include "net/oa/translate.hpp"

#include "net/oa/limits.hpp"

namespace gentity::net::oa {
namespace {

using E = EntityField;
using P = PlayerField;

constexpr int last_weapon = 13;
constexpr int last_item = 60;
constexpr int last_direction = 7;  // of the eight that a player moves in
constexpr int animation_count = 37;
constexpr int animation_toggle = 128;
constexpr std::uint32_t brush_solid = 0xFFFFFF;

struct TrajectoryFields {
  E type;
  E time;
  E duration;
  std::array<E, 3> base;
  std::array<E, 3> delta;
};
constexpr TrajectoryFields pos_fields{E::pos_type,
                                      E::pos_time,
                                      E::pos_duration,
                                      {E::pos_base_x, E::pos_base_y, E::pos_base_z},
                                      {E::pos_delta_x, E::pos_delta_y, E::pos_delta_z}};
constexpr TrajectoryFields apos_fields{E::apos_type,
                                       E::apos_time,
                                       E::apos_duration,
                                       {E::apos_base_x, E::apos_base_y, E::apos_base_z},
                                       {E::apos_delta_x, E::apos_delta_y, E::apos_delta_z}};

int known_or_zero(int value, int last) { return value >= 0 && value <= last ? value : 0; }

int known_animation(int animation) {
  return (animation & 255 & ~animation_toggle) < animation_count ? animation : animation & animation_toggle;
}

std::int32_t short_value(int value) { return std::clamp<int>(value, INT16_MIN, INT16_MAX); }

template <class Field>
void set_vector(auto& state, const std::array<Field, 3>& fields, Vec3 vector) {
  for (int axis = 0; axis < 3; ++axis) state.set_real(fields[axis], std::isfinite(vector[axis]) ? vector[axis] : 0);
}

/// The same motion in terms that the client knows, and that its float arithmetic can follow.
Trajectory for_client(Trajectory path, bool is_angles, const q3::WireClock& clock) {
  constexpr Time longest_age = std::chrono::minutes(10);
  const auto at = [&](Time time) { return is_angles ? path.angles(time) : path.position(time); };
  if (path.type > TrajectoryType::gravity) {
    constexpr Time step = 50ms;
    const Vec3 velocity = (path.position(clock.now + step) - path.position(clock.now)) * (1 / to_seconds(step));
    return {.type = TrajectoryType::linear, .time = clock.now, .base = at(clock.now), .delta = velocity};
  }
  const Time spent = (clock.now - path.time) / longest_age * longest_age;
  if (path.type == TrajectoryType::sine) {
    if (path.duration <= 0ms) return {.base = path.base};
    path.time += spent / path.duration * path.duration;
  } else if (path.type == TrajectoryType::linear && spent > 0ms) {
    path.base = at(path.time + spent);
    path.time += spent;
  }
  return path;
}

void set_trajectory(WireEntity& wire, const TrajectoryFields& fields, const Trajectory& path,
                    const q3::WireClock& clock) {
  wire.set(fields.type, static_cast<int>(path.type));
  wire.set(fields.time, path.time == 0ms && path.type <= TrajectoryType::interpolate ? 0 : clock(path.time));
  wire.set(fields.duration, path.duration.count());
  set_vector(wire, fields.base, path.base);
  set_vector(wire, fields.delta, path.delta);
}

std::uint32_t packed_solid(const SharedState& shared) {
  if (shared.brush_model != 0) return brush_solid;
  if ((shared.contents & (contents::solid | contents::body)) == 0) return 0;
  const auto byte = [](float size) { return std::clamp(to_int(size), 1, 255); };
  const std::uint32_t box =
      byte(shared.box.maxs.x) | byte(-shared.box.mins.z) << 8 | byte(shared.box.maxs.z + 32) << 16;
  return std::min(box, brush_solid - 1);
}

WireEntity common_fields(const NetState& net, const q3::WireClock& clock) {
  WireEntity wire;
  Trajectory pos = for_client(net.pos, false, clock);
  // The client only leans a player's model by its velocity, and whole numbers take under half the bits.
  if (pos.type == TrajectoryType::interpolate) pos.delta = truncated(pos.delta);
  set_trajectory(wire, pos_fields, pos, clock);
  set_trajectory(wire, apos_fields, for_client(net.apos, true, clock), clock);
  set_vector(wire, std::array{E::origin2_x, E::origin2_y, E::origin2_z}, net.origin2);
  // Entities are placed by their trajectories; only these read the plain origin or angles.
  if (net.type == EntityType::portal) set_vector(wire, std::array{E::origin_x, E::origin_y, E::origin_z}, net.origin);
  if (net.type == EntityType::temporary || net.type == EntityType::team) {
    set_vector(wire, std::array{E::angles_x, E::angles_y, E::angles_z}, net.angles);
  }
  wire.set(E::flags, net.flags);
  wire.set(E::time, net.time.count());
  wire.set(E::time2, net.time2.count());
  wire.set(E::weapon, known_or_zero(net.weapon, last_weapon));
  wire.set(E::client, net.client);
  wire.set(E::powerups, net.powerups);
  wire.set(E::generic1, net.generic1);
  return wire;
}

void set_player_fields(WireEntity& wire, const NetState& net) {
  wire.set(E::client, known_or_zero(net.client, max_clients - 1));
  wire.set_real(E::angles2_y, static_cast<float>(known_or_zero(to_int(net.angles2.y), last_direction)));
  wire.set(E::legs_anim, known_animation(net.legs_animation));
  wire.set(E::torso_anim, known_animation(net.torso_animation));
}

int event_parameter(Event event, int parameter) {
  switch (event) {
    // The victim's number: only players have the same one everywhere.
    case Event::bullet_hit_flesh: return parameter >= 0 && parameter < max_clients ? parameter : 255;
    case Event::general_sound:
    case Event::global_sound: return known_or_zero(parameter, most_assets);
    default: return parameter;
  }
}

int packed(const EventSlot& slot) { return client_knows(slot.event) ? slot.packed() : 0; }

/// Never 0 for an entity without a number, since that is a player.
int number_or_world(Entity entity, const ClientView& view) { return view.number_of(entity).value_or(q3::world_number); }

/// The client takes -1 for unlimited only on the two weapons that never have ammo, and on any other warns that it is
/// low. The stock server's instagib sends 999, which the client's prediction never spends.
int ammo_value(std::size_t weapon, int ammo) {
  constexpr std::size_t gauntlet = 1;
  constexpr std::size_t hook = 10;
  constexpr int never_spent = 999;
  return ammo < 0 && weapon != gauntlet && weapon != hook ? never_spent : short_value(ammo);
}

void set_arrays(WirePlayer& wire, const PlayerState& player, const ClientView& view, const q3::WireClock& clock) {
  constexpr std::uint64_t known_weapons = (1 << (last_weapon + 1)) - 1;
  const Standing& standing = player.standing;
  wire.stats = {player.health,
                known_or_zero(player.holdable_item, last_item),
                known_or_zero(player.persistent_item, last_item),
                static_cast<int>(player.weapons & known_weapons),
                player.armor,
                player.dead_yaw,
                static_cast<std::int16_t>(player.clients_ready),
                player.max_health};
  wire.persistent = {standing.score,
                     static_cast<std::int16_t>(standing.hits),
                     standing.rank,
                     static_cast<int>(standing.team) & 3,
                     static_cast<std::int16_t>(standing.spawn_count),
                     standing.player_events,
                     standing.attacker ? number_or_world(standing.attacker, view) : 0,
                     static_cast<std::int16_t>(standing.victim_armor),
                     standing.deaths,
                     standing.impressive,
                     standing.excellent,
                     standing.defends,
                     standing.assists,
                     standing.gauntlet_kills,
                     standing.captures};
  for (std::size_t i = 0; i < wire.ammo.size(); ++i) {
    wire.stats[i] = short_value(wire.stats[i]);
    wire.persistent[i] = short_value(wire.persistent[i]);
    wire.ammo[i] = ammo_value(i, player.ammo[i]);
    wire.powerups[i] = player.powerups[i] == 0ms ? 0 : clock(player.powerups[i]);
  }
}

void set_events(WirePlayer& wire, const PlayerState& player, const ClientView& view) {
  const EventRing& ring = player.events;
  wire.set(P::event_sequence, ring.sequence);
  for (const int number : {(ring.sequence & 3) + 2, (ring.sequence & 3) + 3}) {
    if (!client_knows(ring.event(number))) continue;
    wire.set(number % 2 == 0 ? P::event_0 : P::event_1, static_cast<int>(ring.event(number)));
    wire.set(number % 2 == 0 ? P::event_parameter_0 : P::event_parameter_1, ring.parameter(number));
  }
  const EventSlot& external = view.event_on(player.client & (max_clients - 1));
  wire.set(P::external_event, packed(external));
  wire.set(P::external_event_parameter, event_parameter(external.event, external.parameter));
}

}  // namespace

bool client_knows(Event event) {
  // The client has no case for these two numbers in the midst of the others.
  constexpr auto use_item_15 = static_cast<Event>(39);
  constexpr auto unused = static_cast<Event>(55);
  return event != Event::none && event <= Event::taunt && event != use_item_15 && event != unused;
}

std::optional<WireEntity> translate(const SendableEntity& sendable, const q3::WireClock& clock) {
  const NetState& net = *sendable.net;
  const int brush_model = sendable.shared->brush_model;
  const bool is_item = net.type == EntityType::item;
  if (net.type >= EntityType::temporary || brush_model > most_assets) return std::nullopt;
  if (is_item && (brush_model != 0 || known_or_zero(net.model_index, last_item) == 0)) return std::nullopt;

  WireEntity wire = common_fields(net, clock);
  // The client would take a general entity's inline model for an ordinary one.
  const bool only_blocks = brush_model != 0 && net.type == EntityType::general;
  wire.set(E::type, static_cast<int>(only_blocks ? EntityType::invisible : net.type));
  wire.set(E::solid, packed_solid(*sendable.shared));
  wire.set(E::model, brush_model != 0 ? brush_model : known_or_zero(net.model_index, most_assets));
  wire.set(E::model2, known_or_zero(net.model_index2, most_assets));
  wire.set(E::loop_sound, known_or_zero(net.loop_sound, most_assets));
  wire.set(E::constant_light, net.constant_light);
  wire.set(E::frame, net.frame);
  if (net.type == EntityType::player) set_player_fields(wire, net);
  if (net.type == EntityType::portal) wire.set(E::event_parameter, net.event.parameter);
  if (net.type == EntityType::speaker) wire.set(E::event_parameter, known_or_zero(net.event.parameter, most_assets));
  return wire;
}

std::optional<WireEntity> translate(const QueuedEvent& queued_event, const q3::WireClock& clock) {
  const NetState& net = queued_event.temp_entity;
  const Event event = net.carried.event;
  if (!client_knows(event)) return std::nullopt;
  if (event == Event::obituary && (!net.other || net.other.slot >= max_clients)) return std::nullopt;

  WireEntity wire = common_fields(net, clock);
  wire.set(E::type, static_cast<int>(EntityType::temporary) + static_cast<int>(event));
  wire.set(E::event_parameter, event_parameter(event, net.event.parameter));
  wire.set(E::client, known_or_zero(net.client, max_clients - 1));
  return wire;
}

void set_client_fields(WireEntity& entity, const SnapshotEntity& shown, const ClientView& view) {
  const NetState& net = shown.sendable != nullptr ? *shown.sendable->net : shown.queued_event->temp_entity;
  entity.number = shown.number;
  if (net.other) entity.set(E::other, number_or_world(net.other, view));
  if (net.other2) entity.set(E::other2, number_or_world(net.other2, view));
  if (shown.sendable == nullptr) return;

  // The client moves an entity along with the mover that it stands on, and reads nothing else from this.
  if (net.ground && net.ground != world_entity) entity.set(E::ground, number_or_world(net.ground, view));
  if (const EventSlot& event = view.event_on(shown.number); client_knows(event.event)) {
    entity.set(E::event, event.packed());
    entity.set(E::event_parameter, event_parameter(event.event, event.parameter));
  }
}

WirePlayer translate(const PlayerState& player, const ClientView& view, const q3::WireClock& clock) {
  WirePlayer wire;
  wire.set(P::command_time, clock(player.command_time));
  wire.set(P::client, player.client & (max_clients - 1));
  wire.set(P::move_type, known_or_zero(static_cast<int>(player.move_type), static_cast<int>(MoveType::intermission)));
  wire.set(P::move_flags, player.move_flags);
  wire.set(P::move_time, player.move_time);
  wire.set(P::flags, player.flags);
  set_vector(wire, std::array{P::origin_x, P::origin_y, P::origin_z}, player.origin);
  set_vector(wire, std::array{P::velocity_x, P::velocity_y, P::velocity_z}, player.velocity);
  set_vector(wire, std::array{P::view_angles_x, P::view_angles_y, P::view_angles_z}, player.view_angles);
  set_vector(wire, std::array{P::grapple_point_x, P::grapple_point_y, P::grapple_point_z}, player.grapple_point);
  wire.set(P::delta_angles_x, player.delta_angles[0]);
  wire.set(P::delta_angles_y, player.delta_angles[1]);
  wire.set(P::delta_angles_z, player.delta_angles[2]);
  wire.set(P::ground, player.ground ? number_or_world(player.ground, view) : q3::no_number);
  wire.set(P::jump_pad, view.number_of(player.jump_pad).value_or(0));
  wire.set(P::gravity, player.gravity);
  wire.set(P::speed, player.speed);
  wire.set(P::view_height, player.view_height);
  wire.set(P::bob_cycle, player.bob_cycle);
  wire.set(P::movement_direction, known_or_zero(player.movement_direction, last_direction));
  wire.set(P::legs_anim, known_animation(player.legs_animation));
  wire.set(P::legs_timer, player.legs_timer);
  wire.set(P::torso_anim, known_animation(player.torso_animation));
  wire.set(P::torso_timer, player.torso_timer);
  wire.set(P::loop_sound, known_or_zero(player.loop_sound, most_assets));
  wire.set(P::damage_event, player.damage.event);
  wire.set(P::damage_yaw, player.damage.yaw);
  wire.set(P::damage_pitch, player.damage.pitch);
  wire.set(P::damage_count, player.damage.count);
  wire.set(P::weapon, known_or_zero(player.weapon, last_weapon));
  wire.set(P::weapon_state,
           known_or_zero(static_cast<int>(player.weapon_state), static_cast<int>(WeaponState::firing)));
  wire.set(P::weapon_time, player.weapon_time);
  set_events(wire, player, view);
  set_arrays(wire, player, view, clock);
  return wire;
}

WireEntity typical_player(int client) {
  constexpr int machinegun = 2;
  constexpr int standing_torso = 11;
  WireEntity wire;
  wire.number = client;
  wire.set(E::type, static_cast<int>(EntityType::player));
  wire.set(E::pos_type, static_cast<int>(TrajectoryType::interpolate));
  wire.set(E::apos_type, static_cast<int>(TrajectoryType::interpolate));
  wire.set(E::solid, packed_solid({.box = {{-15, -15, -24}, {15, 15, 32}}, .contents = contents::body}));
  wire.set(E::client, client);
  wire.set(E::weapon, machinegun);
  wire.set(E::torso_anim, standing_torso);
  return wire;
}

}  // namespace gentity::net::oa
