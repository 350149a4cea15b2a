// From a snapshot's states to what is shown of them.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "net/demo/demo.hpp"
#include "net/demo/dialects.hpp"

namespace gentity::net {

template <class State, class Field>
Vec3 bounded_vector(const State& state, Field x, Field y, Field z) {
  const auto bounded = [&](Field field) {
    constexpr float farthest = 1e6F;
    const float value = state.get_real(field);
    return std::isfinite(value) ? std::clamp(value, -farthest, farthest) : 0.0F;
  };
  return {bounded(x), bounded(y), bounded(z)};
}

template <class State>
std::vector<KeyValue> fields_in_use(const State& state, std::span<const std::string_view> names) {
  std::vector<KeyValue> fields;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::uint32_t bits = state.values[i];
    if (bits == 0) continue;
    fields.push_back({std::string(names[i]), State::field_widths[i] == q3::real
                                                 ? fmt::format("{}", std::bit_cast<float>(bits))
                                                 : std::to_string(static_cast<std::int32_t>(bits))});
  }
  return fields;
}

inline Trajectory with_duration_or_still(Trajectory trajectory) {
  using enum TrajectoryType;
  const bool divides = trajectory.type == sine || trajectory.type == accelerate || trajectory.type == decelerate;
  if (divides && trajectory.duration <= 0ms) trajectory.type = stationary;
  return trajectory;
}

/// `solid` holds the box's half width, its depth below the origin, and its height above it plus 32.
inline Bounds unpacked_box(int solid) {
  const auto byte = [&](int shift) { return static_cast<float>(solid >> shift & 255); };
  return {{-byte(0), -byte(0), -byte(8)}, {byte(0), byte(0), std::max(byte(16) - 32, -byte(8))}};
}

template <class Dialect>
DemoEntity demo_entity(const typename Dialect::Snapshot::Entity& wire) {
  using Field = Dialect::Field;
  DemoEntity entity{
      .number = static_cast<int>(wire.number),
      .pos = with_duration_or_still({Dialect::trajectory_type(wire.get(Field::pos_type)),
                                     Time(wire.get(Field::pos_time)), Time(wire.get(Field::pos_duration)),
                                     bounded_vector(wire, Field::pos_base_x, Field::pos_base_y, Field::pos_base_z),
                                     bounded_vector(wire, Field::pos_delta_x, Field::pos_delta_y, Field::pos_delta_z)}),
      .apos =
          with_duration_or_still({Dialect::trajectory_type(wire.get(Field::apos_type)),
                                  Time(wire.get(Field::apos_time)), Time(wire.get(Field::apos_duration)),
                                  bounded_vector(wire, Field::apos_base_x, Field::apos_base_y, Field::apos_base_z),
                                  bounded_vector(wire, Field::apos_delta_x, Field::apos_delta_y, Field::apos_delta_z)}),
      .fields = fields_in_use(wire, Dialect::entity_field_names)};

  // Both games have the same numbers up to the missile's.
  const int type = wire.get(Field::type);
  if (type <= static_cast<int>(EntityType::missile)) entity.type = static_cast<EntityType>(type);
  if (type >= Dialect::first_event_type) entity.type = EntityType::temporary;
  if (entity.type == EntityType::player && (wire.get(Field::flags) & entity_flag::dead) != 0) entity.health = 0;
  if (const int solid = wire.get(Field::solid); solid == et::solid_brush) {
    entity.inline_model = wire.get(Field::model);
  } else if (solid != 0) {
    entity.box = unpacked_box(solid);
  } else if (entity.type == EntityType::player) {
    entity.box = Dialect::player_box;
  }
  if constexpr (Dialect::game == GameKind::et) {
    entity.on_chords = wire.get(Field::pos_type) == Dialect::along_chords;
    if (entity.on_chords || wire.get(Field::pos_type) == Dialect::along_curve) {
      entity.spline = wire.get(Field::effect2_time);
    }
  }
  return entity;
}

/// The entity that a client makes from its player state.
template <class Dialect>
DemoEntity demo_player(const typename Dialect::Snapshot::Player& wire) {
  using Field = Dialect::PlayerField;
  return {.number = wire.get(Field::client) % max_clients,
          .type = EntityType::player,
          .pos = {.base = bounded_vector(wire, Field::origin_x, Field::origin_y, Field::origin_z)},
          .apos = {.base = bounded_vector(wire, Field::view_angles_x, Field::view_angles_y, Field::view_angles_z)},
          .box = Dialect::player_box,
          .health = wire.stats[0],
          .fields = fields_in_use(wire, Dialect::player_field_names)};
}

}  // namespace gentity::net
