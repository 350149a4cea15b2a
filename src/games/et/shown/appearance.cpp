#include "games/et/shown/appearance.hpp"

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/door.hpp"
#include "games/et/damage.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/objectives/trigger_strings.hpp"
#include "games/et/round.hpp"
#include "games/et/script/given_keys.hpp"
#include "games/et/script/script_mover.hpp"
#include "games/et/script/scripted_motion.hpp"
#include "games/et/shown/attachments.hpp"
#include "games/et/shown/numbers.hpp"
#include "games/et/shown/player_status.hpp"
#include "games/et/spawnflags.hpp"
#include "gentity/et/firing.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int full_volume = 255;

/// The bits of a `script_mover`'s density.
namespace mover_bit {
constexpr int scaled = 1;
constexpr int draws_brush = 2;
constexpr int has_gun = 4;
constexpr int has_browning = 8;
}  // namespace mover_bit

void show_script_mover(const Level& level, Entity self, const ScriptMover& mover, Appearance& shown) {
  NetExtras& extras = shown.extras;
  if (has_flag(level, self, ScriptMover::on_compass)) shown.net.time2 = 1ms;
  if (has_flag(level, self, ScriptMover::draws_brushes)) extras.density |= mover_bit::draws_brush;
  if (mover.scale != 1 || mover.scale_by_axis) {
    extras.density |= mover_bit::scaled;
    shown.net.angles2 = mover.scale_by_axis.value_or(Vec3{mover.scale, mover.scale, mover.scale});
  }
  if (const Entity bearer = shown_gun_bearer(level, self)) {
    extras.density |= mover_bit::has_gun | (equal_ignoring_case(mover.gun, "browning") ? mover_bit::has_browning : 0);
    extras.effect3 = find_fixed_number(level, bearer);
  }
  if (mover.full_health > 0) {
    const std::int64_t health = std::clamp(level.health(self), 0, mover.full_health);
    extras.effect1 = 1;
    extras.intensity = static_cast<int>(255 * health / mover.full_health);
  }
}

/// Clients read the easing of a roll from how far its first angle has been moved from 0.
float coded_roll(const SplineState& motion) {
  const float easing = (motion.damps_in ? 1000.0F : 0) + (motion.damps_out ? 10'000.0F : 0);
  return motion.roll + (motion.roll < 0 ? -easing : easing);
}

void show_course(const Level& level, Entity self, const SplineState& motion, Appearance& shown) {
  NetState& net = shown.net;
  if (shown_parent(level, self)) {
    net.flags |= entity_flag::on_tag;
    net.origin = net.pos.base;
  } else if (level.alive(motion.parent)) {
    net.pos = {.type = TrajectoryType::interpolate, .base = level.shared(self).origin};
    net.apos = {.type = TrajectoryType::interpolate, .base = level.shared(self).angles};
  } else if (const Entity leader = shown_leader(level, self)) {
    shown.leader = find_fixed_number(level, leader);
    net.angles2.x = motion.look;
  } else if (const int spline = motion.leader ? 0 : client_spline_number(level, motion.curve)) {
    const auto course_of = [&](const Trajectory& path) {
      if (path.type != TrajectoryType::interpolate || path.duration <= 0ms) return SplineCourse::none;
      return motion.on_chords ? SplineCourse::chords : SplineCourse::curve;
    };
    shown.extras.effect2 = motion.backward ? -spline : spline;
    shown.position_course = course_of(net.pos);
    shown.angles_course = course_of(net.apos);
    if (shown.angles_course != SplineCourse::none)
      net.apos.base = {motion.look, coded_roll(motion), motion.roll_change};
  }
}

void show_construction(const Level& level, Entity self, const Constructible& site, Appearance& shown) {
  NetState& net = shown.net;
  const SharedState& shared = level.shared(self);
  const bool in_work = site.progress > 0;
  if (in_work) {
    const bool stands = site.stages_built > 0 && site.stages_built <= site.stage_count();
    net.model_index = stands ? site.stage_models[site.stages_built - 1] : 0;
    net.model_index2 = shared.brush_model;
    shown.passable = !stands;
  } else if (!site.started()) {
    net.model_index = 0;
    shown.passable = true;
  }
  net.team = static_cast<std::uint8_t>(team_of(level, self));
  net.angles2 = {site.progress, site.complete() ? 1.0F : 0.0F, 0};
  if (site.worked_at) {
    net.frame = site.stages_built + (in_work ? 1 : 0);
    net.origin2 = shared.origin + center(shared.box);
  }
  shown.extras.other_number2 = trigger_index(level, site.trigger ? site.trigger : site.first_trigger).value_or(0);
}

/// The target that a trigger's `explosive_indicator` is about: of two constructions, the one that stands.
Entity standing_target(const Level& level, Entity trigger, const ObjectiveTrigger& objective) {
  if (is_vulnerable_construction(level, objective.rival_target)) return objective.rival_target;
  return objective.target ? objective.target : first_named(level, level.target(trigger));
}

void show_indicator(const Level& level, Appearance& shown) {
  NetState& net = shown.net;
  const Entity trigger = net.other;
  const auto* objective = level.find<ObjectiveTrigger>(trigger);
  if (objective == nullptr) return;
  const auto middle = [&](Entity entity) {
    return truncated(level.shared(entity).origin + center(level.shared(entity).box));
  };
  const bool moves = has_flag(level, trigger, ObjectiveTrigger::vehicle);
  net.pos = {.base = moves ? trigger_point(level, trigger) : middle(trigger)};
  net.apos = {};
  net.origin = {};
  net.model_index2 = trigger_index(level, trigger).value_or(0);
  if (net.type == EntityType::build_indicator || net.type == EntityType::broken_vehicle_indicator) {
    constexpr std::uint8_t either = 3;
    net.team = objective->rival_target ? either : static_cast<std::uint8_t>(team_of(level, objective->target));
    for (const Entity target : {objective->target, objective->rival_target}) {
      const auto* site = level.find<Constructible>(target);
      if (site != nullptr && site->started()) net.team = static_cast<std::uint8_t>(team_of(level, target));
    }
    return;
  }
  const Entity target = standing_target(level, trigger, *objective);
  const Team defender = has_flag(level, trigger, ObjectiveTrigger::of_the_axis) ? axis : allies;
  net.team = static_cast<std::uint8_t>(is_constructible(level, target) ? team_of(level, target) : defender);
  if (!is_constructible(level, target)) {
    net.origin = level.shared(trigger).origin;
  } else if (!moves) {
    net.pos.base = middle(target);
  }
  if (const auto* structure = level.find<Structure>(target)) shown.extras.effect1 = structure->weapon_class - 1;
}

void show_game_manager(const Level& level, Appearance& shown) {
  shown.extras.other_number = mines_left(level, axis);
  shown.extras.other_number2 = mines_left(level, allies);
  shown.net.model_index = round_of(level).side(axis).has_command_post ? 1 : 0;
  shown.net.model_index2 = round_of(level).side(allies).has_command_post ? 1 : 0;
}

/// A `misc_beam` runs between the entities in `other` and `other2`.
void show_beam(const Level& level, NetState& net) {
  for (const auto& [end, path] : {std::pair(net.other, &net.pos), {net.other2, &net.apos}}) {
    if (level.alive(end)) *path = {.type = TrajectoryType::interpolate, .base = level.shared(end).origin};
  }
}

void show_by_type(const Level& level, Entity entity, Appearance& shown) {
  constexpr std::uint32_t faces_viewer = 1;
  NetState& net = shown.net;
  switch (net.type) {
    case EntityType::constructible:
      if (const auto* site = level.find<Constructible>(entity)) show_construction(level, entity, *site, shown);
      break;
    case EntityType::destroy_indicator:
    case EntityType::build_indicator:
    case EntityType::vehicle_indicator:
    case EntityType::broken_vehicle_indicator: return show_indicator(level, shown);
    case EntityType::game_manager: return show_game_manager(level, shown);
    case EntityType::shader_beam: return show_beam(level, net);
    case EntityType::item:
      if (net.pos.is_stationary() || net.origin == Vec3{}) net.origin = net.pos.base;
      break;
    case EntityType::beam:
      if (net.angles2 == Vec3{}) net.angles2 = leading_vector(given_key(level, entity, "color").value_or("1 0 0"));
      break;
    case EntityType::explosive:
      // Clients throw the rubble from the trajectory's base.
      if (net.event.event == Event::explode) net.pos.base = center(level.shared(entity).link.bounds);
      break;
    case EntityType::game_model:
      if (has_flag(level, entity, faces_viewer) && net.apos.is_stationary())
        net.apos.type = TrajectoryType::interpolate;
      break;
    case EntityType::mover:
      if (const auto* mover = level.find<ScriptMover>(entity)) show_script_mover(level, entity, *mover, shown);
      break;
    default: break;
  }
}

}  // namespace

Entity shown_gun_bearer(const Level& level, Entity entity) {
  if (!is_vehicle_with_gun(level, entity)) return {};
  const Entity named = first_named(level, level.get<ScriptMover>(entity).gun_carrier);
  const Entity bearer = named ? named : entity;
  return find_fixed_number(level, bearer) != no_fixed_number ? bearer : Entity{};
}

Appearance appearance_of(const Level& level, Entity entity) {
  Appearance shown{.net = net_of(level, entity)};
  if (const auto* extras = level.find<NetExtras>(entity)) shown.extras = *extras;
  NetState& net = shown.net;
  if (entity.slot < max_clients) {
    show_player(level, entity, shown);
    return shown;
  }
  net.flags &= ~entity_flag::on_tag;
  if (net.type == EntityType::missile || net.type == EntityType::temporary) return shown;

  const SharedState& shared = level.shared(entity);
  const EntityState state = state_of(level, entity);
  if (state != EntityState::normal) net.powerups = static_cast<int>(state);
  const bool is_hollow = shared.brush_model != 0 && (shared.contents & (mask::player_solid | mask::liquid)) == 0;
  shown.passable = net.type != EntityType::objective_trigger && (is_hollow || state == EntityState::under_construction);
  // A loop on these is silent unless it has a volume. The game leaves a door's so.
  const bool needs_volume = net.type == EntityType::mover || net.type == EntityType::speaker || shared.brush_model != 0;
  if (needs_volume && net.loop_sound != 0 && shown.extras.fire_start == 0 && !is_door(level, entity)) {
    shown.extras.fire_start = full_volume;
  }
  show_by_type(level, entity, shown);
  if (const auto* motion = level.find<SplineState>(entity)) show_course(level, entity, *motion, shown);
  return shown;
}

}  // namespace gentity::et
