#include "net/et/translate_entity.hpp"

#include "games/et/shown/appearance.hpp"
#include "games/et/shown/numbers.hpp"
#include "net/et/entity_fields.hpp"
#include "net/et/fire_team_entity.hpp"
#include "net/et/limits.hpp"

namespace gentity::net::et {
namespace {

using gentity::et::Appearance;
using gentity::et::SplineCourse;

constexpr int last_inline_model = 511;
constexpr int last_team = 3;
constexpr int player_ai_state = 3;

namespace wire_flag {
constexpr std::uint32_t passable = 0x2;
constexpr std::uint32_t fake_brush = 0x10000;
constexpr std::uint32_t follows_train = 0x20000;
}  // namespace wire_flag

constexpr auto type_numbers = std::to_array<std::pair<EntityType, int>>({
    {EntityType::general, 0},
    {EntityType::player, 1},
    {EntityType::item, 2},
    {EntityType::missile, 3},
    {EntityType::mover, 4},
    {EntityType::beam, 5},
    {EntityType::portal, 6},
    {EntityType::speaker, 7},
    {EntityType::invisible, 10},
    {EntityType::objective_trigger, 12},
    {EntityType::destroy_indicator, 13},
    {EntityType::explosive, 14},
    {EntityType::alarm_box, 16},
    {EntityType::corona, 17},
    {EntityType::flag_pole, 18},
    {EntityType::game_model, 19},
    {EntityType::burning_barrel, 21},
    {EntityType::fire_trail, 25},
    {EntityType::build_indicator, 32},
    {EntityType::constructible, 33},
    {EntityType::constructible_marker, 34},
    {EntityType::shader_beam, 37},
    {EntityType::vehicle_indicator, 38},
    {EntityType::broken_vehicle_indicator, 39},
    {EntityType::corpse, 41},
    {EntityType::smoker, 42},
    {EntityType::fixed_gun, 44},
    {EntityType::game_manager, 49},
    {EntityType::flak_gun, 50},
    {EntityType::health_cabinet, 51},
    {EntityType::ammo_cabinet, 52},
    {EntityType::plane, 61},
});

std::optional<int> number_of_type(EntityType type) {
  const auto* const found = std::ranges::find(type_numbers, type, &std::pair<EntityType, int>::first);
  return found != type_numbers.end() ? std::optional(found->second) : std::nullopt;
}

bool may_have_brushes(EntityType type) {
  using enum EntityType;
  return type == mover || type == explosive || type == constructible || type == constructible_marker ||
         type == alarm_box || type == objective_trigger;
}

/// The entity's own type, unless the client would misread its number or its model under that one.
EntityType safe_type(EntityType type, Entity entity, const SharedState& shared) {
  if (entity.slot < max_clients) return type == EntityType::player ? type : EntityType::invisible;
  if (shared.brush_model != 0) return may_have_brushes(type) ? type : EntityType::invisible;
  if (type == EntityType::player) return EntityType::corpse;
  const bool needs_brushes = type == EntityType::explosive || type == EntityType::constructible;
  return needs_brushes ? EntityType::general : type;
}

std::uint32_t packed_box(const SharedState& shared) {
  if ((shared.contents & (contents::solid | contents::body)) == 0) return 0;
  const auto byte = [](float size) { return std::clamp(to_int(size), 1, 255); };
  const int box = byte(shared.box.maxs.x) | byte(-shared.box.mins.z) << 8 | byte(shared.box.maxs.z + 32) << 16;
  return std::min(box, solid_brush - 1);
}

void add_flag(WireEntity& wire, std::uint32_t flag) {
  wire.set(EntityField::flags, wire.get(EntityField::flags) | flag);
}

/// An unseen box is sent with its exact corners, since the packed form holds only a square about the origin.
void set_fake_brush(WireEntity& wire, const SharedState& shared) {
  add_flag(wire, wire_flag::fake_brush);
  set_finite(wire, EntityField::origin2_x, shared.box.mins);
  set_finite(wire, EntityField::angles2_x, shared.box.maxs);
  if (packed_box(shared) != 0) return;
  wire.set(EntityField::solid, 1);
  wire.set(EntityField::damage_flags, shared.contents);
}

void set_shape(WireEntity& wire, EntityType kind, const Appearance& shown, const SharedState& shared) {
  using enum EntityField;
  if (shown.passable) add_flag(wire, wire_flag::passable);
  wire.set(model2, up_to_or_zero(shown.net.model_index2, most_models));
  if (shared.brush_model != 0) {
    wire.set(solid, solid_brush);
    wire.set(model, shared.brush_model);
    return;
  }
  wire.set(solid, packed_box(shared));
  wire.set(model, up_to_or_zero(shown.net.model_index, most_models));
  const bool is_unseen = (kind == EntityType::general || kind == EntityType::mover) && wire.get(model) == 0;
  if (is_unseen && (shared.contents & mask::player_solid) != 0 && wire.get(model2) == 0) set_fake_brush(wire, shared);
}

void set_course(WireEntity& wire, const Appearance& shown) {
  constexpr int along_curve = 12;
  constexpr int along_chords = 13;
  for (const auto& [field, course] :
       {std::pair(EntityField::pos_type, shown.position_course), {EntityField::apos_type, shown.angles_course}}) {
    if (course != SplineCourse::none) wire.set(field, course == SplineCourse::curve ? along_curve : along_chords);
  }
}

/// Clients step through `torso_animation` frames from `legs_animation`, and show each for `weapon` ms.
void set_model_animation(WireEntity& wire, const Appearance& shown) {
  using enum EntityField;
  constexpr int usual_frame_ms = 50;
  wire.set(legs_anim, shown.net.legs_animation);
  wire.set(torso_anim, shown.leader.value_or(shown.net.torso_animation));
  if (shown.leader) add_flag(wire, wire_flag::follows_train);
  wire.set(weapon, shown.net.weapon == 0 && wire.get(torso_anim) != 0 ? usual_frame_ms : shown.net.weapon);
}

int known_pose(int animation) {
  return (animation & ~animation_toggle) <= last_animation ? animation : animation & animation_toggle;
}

void set_person_fields(WireEntity& wire, const NetState& net, Entity entity) {
  using enum EntityField;
  wire.set(client, up_to_or_zero(entity.slot < max_clients ? std::int64_t{entity.slot} : net.client, max_clients - 1));
  wire.set(legs_anim, known_pose(net.legs_animation));
  wire.set(torso_anim, known_pose(net.torso_animation));
  wire.set(ai_state, player_ai_state);
  limit(wire, team, last_team);
}

void set_corpse_fields(WireEntity& wire) {
  using enum EntityField;
  constexpr int stripped = 4;
  constexpr int last_class = 4;
  const int side = wire.get(model) & 3;
  wire.set(model, (side == 2 ? 2 : 1) | (wire.get(model) & stripped));
  limit(wire, model2, last_class);
  wire.set(on_fire_start, -1);
  wire.set(solid, 0);
}

void set_construction_fields(WireEntity& wire, const NetState& net, const SnapshotScene& scene) {
  using enum EntityField;
  const int last = std::min(last_inline_model, scene.inline_model_count() - 1);
  wire.set(model, up_to_or_zero(net.model_index, last));
  wire.set(model2, up_to_or_zero(net.model_index2, last));
  // Inline model 0 is the world.
  if (wire.get(model) == 0) add_flag(wire, wire_flag::passable);
  limit(wire, other2, last_trigger);
}

/// Returns false if the entity cannot be shown as this type.
bool set_type_fields(WireEntity& wire, EntityType kind, const Appearance& shown, Entity entity) {
  using enum EntityField;
  constexpr int last_flag_frame = 8;
  constexpr int last_weapon_class = 2;
  const NetState& net = shown.net;
  switch (kind) {
    case EntityType::corpse: set_corpse_fields(wire); [[fallthrough]];
    case EntityType::player: set_person_fields(wire, net, entity); break;
    case EntityType::invisible:
      if (entity.slot < max_clients) set_person_fields(wire, net, entity);
      break;
    case EntityType::item: return net.model_index >= 1 && net.model_index <= last_item;
    case EntityType::missile:
    case EntityType::burning_barrel:
    case EntityType::fire_trail:
    case EntityType::plane:
      limit(wire, client, max_clients - 1);
      limit(wire, team, last_team);
      break;
    case EntityType::game_model: limit(wire, model2, most_skins); [[fallthrough]];
    case EntityType::mover:
    case EntityType::alarm_box:
    case EntityType::constructible_marker: set_model_animation(wire, shown); break;
    case EntityType::explosive:
      wire.set(weapon, net.weapon != 0 ? 1 : 0);
      wire.set(light_intensity, shown.extras.intensity < 0 ? -1 : wire_sound(shown.extras.intensity));
      limit(wire, frame, last_material);
      break;
    case EntityType::objective_trigger: return net.team <= last_trigger;
    case EntityType::destroy_indicator:
      wire.set(effect1_time, std::clamp(wire.get(effect1_time), 0, last_weapon_class));
      [[fallthrough]];
    case EntityType::build_indicator:
    case EntityType::vehicle_indicator:
    case EntityType::broken_vehicle_indicator: return wire.get(model2) <= last_trigger && net.team <= last_team;
    case EntityType::flag_pole:
      wire.set(team, 1);
      limit(wire, frame, last_flag_frame);
      break;
    case EntityType::speaker: wire.set(event_parameter, wire_sound(net.event.parameter)); break;
    case EntityType::portal: wire.set(event_parameter, net.event.parameter); break;
    case EntityType::beam: wire.set(legs_anim, net.legs_animation != 0 ? 1 : 0); break;
    case EntityType::smoker:
    case EntityType::shader_beam: limit(wire, model2, most_shaders); break;
    case EntityType::flak_gun: wire.set(model2, net.model_index2 & 3); break;
    default: break;
  }
  return true;
}

/// Whether clients read what the entity stands on, and so tell the air from player 0.
bool has_ground(const NetState& net) {
  using enum EntityType;
  return net.type == player || net.type == corpse || net.type == item || net.type == missile || net.type == invisible ||
         (net.type == general && net.weapon != 0);
}

/// The others use the two handles for what clients are told in another way.
bool sends_others(EntityType type) {
  using enum EntityType;
  return type == general || type == missile || type == item || type == fixed_gun || type == flak_gun;
}

void set_ring(WireEntity& wire, const EventRing& ring) {
  wire.set(EntityField::event_sequence, ring.sequence);
  // A model's frame length, which an event from before its animation began could take for a weapon.
  if (wire.get(EntityField::weapon) > last_weapon) return;
  for (int place = 0; place < event_ring; ++place) {
    const WireEvent event = wire_event(ring.event(place), ring.parameter(place));
    wire.set(WireEntity::after(EntityField::event_0, place), event.number);
    wire.set(WireEntity::after(EntityField::event_parameter_0, place), event.parameter);
  }
}

}  // namespace

ViewRules view_rules() {
  static_assert(gentity::et::first_fixed_number + gentity::et::fixed_number_count == q3::world_number);
  return {.fixed_numbers = gentity::et::fixed_number_count, .event_rings = true};
}

std::optional<WireEntity> translate(const SendableEntity& sendable, const SnapshotScene& scene,
                                    const q3::WireClock& clock) {
  const SharedState& shared = *sendable.shared;
  if (sendable.net->type == EntityType::fire_team && sendable.entity.slot >= max_clients) {
    return fire_team_entity(*scene.level, sendable.entity);
  }
  const EntityType type = safe_type(sendable.net->type, sendable.entity, shared);
  const std::optional<int> type_number = number_of_type(type);
  const int inline_models = std::min(last_inline_model + 1, scene.inline_model_count());
  if (!type_number || shared.brush_model < 0 || (shared.brush_model != 0 && shared.brush_model >= inline_models)) {
    return std::nullopt;
  }

  const Appearance shown = gentity::et::appearance_of(*scene.level, sendable.entity);
  WireEntity wire = plain_fields(shown.net, shown.extras, clock);
  wire.set(EntityField::type, *type_number);
  wire.set(EntityField::weapon, wire_weapon(shown.net.weapon));
  wire.set(EntityField::next_weapon, wire_weapon(shown.next_weapon));
  // Several effects are drawn at the plain origin.
  const bool is_placed = shown.net.pos.is_stationary() && shown.net.pos.base != Vec3{};
  if (is_placed && shown.net.origin == Vec3{} && (has_ground(shown.net) || type == EntityType::general)) {
    set_finite(wire, EntityField::origin_x, shown.net.pos.base);
  }
  set_shape(wire, type, shown, shared);
  set_course(wire, shown);
  if (type == EntityType::constructible) set_construction_fields(wire, shown.net, scene);
  if (!set_type_fields(wire, type, shown, sendable.entity)) return std::nullopt;
  return wire;
}

void set_client_fields(WireEntity& entity, const SnapshotEntity& shown, const ClientView& view) {
  entity.number = shown.number;
  // Never 0 for an entity without a number, since that is a player.
  const auto refer = [&](EntityField field, Entity subject, std::optional<EntityNumber> number) {
    if (subject) entity.set(field, number.value_or(q3::world_number));
  };
  if (shown.sendable == nullptr) {
    refer(EntityField::other, shown.queued_event->temp_entity.other, shown.subjects[0]);
    refer(EntityField::other2, shown.queued_event->temp_entity.other2, shown.subjects[1]);
    return;
  }
  const NetState& net = *shown.sendable->net;
  if (net.type == EntityType::fire_team && shown.number >= max_clients) return;
  if (sends_others(net.type)) {
    refer(EntityField::other, net.other, view.number_of(net.other));
    refer(EntityField::other2, net.other2, view.number_of(net.other2));
  }
  if (has_ground(net)) {
    entity.set(EntityField::ground, q3::no_number);
    refer(EntityField::ground, net.ground, view.number_of(net.ground));
  }
  set_ring(entity, view.ring_on(shown.number));
}

WireEntity typical_player(int client) {
  using E = EntityField;
  WireEntity wire;
  wire.number = client;
  wire.set(E::type, static_cast<int>(EntityType::player));
  wire.set(E::pos_type, static_cast<int>(TrajectoryType::interpolate));
  wire.set(E::apos_type, static_cast<int>(TrajectoryType::interpolate));
  wire.set(E::solid, packed_box({.box = {{-18, -18, -24}, {18, 18, 48}}, .contents = contents::body}));
  wire.set(E::ground, q3::world_number);
  wire.set(E::client, client);
  wire.set(E::ai_state, player_ai_state);
  return wire;
}

}  // namespace gentity::net::et
