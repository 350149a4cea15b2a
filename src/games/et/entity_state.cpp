#include "games/et/entity_state.hpp"

#include "engine/collision/space.hpp"
#include "engine/core/slot_set.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/turn.hpp"
#include "games/et/damage.hpp"
#include "games/et/edition.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/script/script_mover.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

/// Added to an entity when it first leaves the `normal` state.
struct EntityStatePart {
  static constexpr std::string_view part_name = "presence";

  EntityState state = EntityState::normal;
  std::optional<Contents> own_contents;  ///< The contents to restore, while the entity is not solid.

  void declare(Fields& fields) {
    fields.state("state", state, "As setstate chose: 0 default, 1 invisible, 2 under construction.");
    fields.state("own_contents", own_contents, "Its contents, while they are taken away.");
    fields.digest(state);
  }
};

void give_contents_back(Level& level, Entity entity) {
  auto& own = level.get<EntityStatePart>(entity);
  if (own.own_contents) level.shared(entity).contents = *own.own_contents;
  own.own_contents.reset();
}

void enter_play(Level& level, Entity entity) {
  give_contents_back(level, entity);
  // A command map marker is never linked, since only the command map shows it.
  if (level.classname(entity) == "misc_commandmap_marker") return;
  level.link(entity);
  if ((level.shared(entity).contents & mask::player_solid) == 0) return;
  for (const Entity victim : stuck_in(level, entity)) crush(level, entity, victim);
}

/// Bounds that contain the entity at any rotation.
Bounds rotated_bounds(const SharedState& shared) {
  const bool is_turned = shared.brush_model != 0 && shared.angles != Vec3{};
  return (is_turned ? grown({}, turning_radius(shared.box)) : shared.box) + shared.origin;
}

/// The spatial index holds only the missiles that can be hurt, so this scans every networked entity.
void add_missiles_in(const Level& level, const Bounds& box, std::vector<Entity>& found) {
  const std::ptrdiff_t indexed = std::ssize(found);
  for (std::uint32_t slot = networked_slots(level).next(0); slot != SlotSet::none;
       slot = networked_slots(level).next(slot + 1)) {
    const Record& record = record_of(level, entity_at(level, slot));
    if (record.motion != MotionKind::missile || !record.shared.link.linked || !overlap(record.shared.link.bounds, box))
      continue;
    const Entity missile = entity_at(level, slot);
    if (std::count(found.begin(), found.begin() + indexed, missile) == 0) found.push_back(missile);
  }
}

}  // namespace

void declare_entity_states(Registry& registry) {
  registry.add(part<EntityStatePart>);
  registry.add("remove", remove_self);
}

EntityState state_of(const Level& level, Entity entity) {
  const auto* own = level.find<EntityStatePart>(entity);
  return own != nullptr ? own->state : EntityState::normal;
}

void set_state(Level& level, Entity entity, EntityState state) {
  if (!level.alive(entity) || state_of(level, entity) == state) return;
  require_et(level);
  if (entity == world_entity || entity.slot < max_clients)
    throw CallError("players and the world have no state to set");
  const CallScope nested(level);
  level.log("state", entity, to_string(state));
  level.add<EntityStatePart>(entity).state = state;
  const bool always_thinks = is_constructible(level, entity);
  set_suspended(level, entity, state != EntityState::normal && !always_thinks);
  update_indicators(level, entity);
  if (state == EntityState::normal) return enter_play(level, entity);

  if (state == EntityState::invisible) {
    level.unlink(entity);
  } else {
    if (!always_thinks) take_contents_away(level, entity);
    level.link(entity);
  }
  eject_gunner(level, entity);
}

void take_contents_away(Level& level, Entity entity) {
  auto& own = level.add<EntityStatePart>(entity);
  SharedState& shared = level.shared(entity);
  if (!own.own_contents || shared.contents != 0) own.own_contents = shared.contents;
  shared.contents = 0;
}

void make_passable(Level& level, Entity entity) {
  set_state(level, entity, EntityState::under_construction);
  if (!level.alive(entity)) return;
  take_contents_away(level, entity);
  if (level.shared(entity).link.linked) level.link(entity);
}

std::vector<Entity> stuck_in(Level& level, Entity entity, MissileSearch missiles) {
  const SharedState& shared = level.shared(entity);
  std::vector<Entity> found = level.entities_in(rotated_bounds(shared), contents::corpse, role::pushable);
  if (missiles == MissileSearch::included) add_missiles_in(level, rotated_bounds(shared), found);
  std::erase_if(found, [&](Entity other) {
    const SharedState& thing = level.shared(other);
    return other == entity || !space_of(level).in_contact(thing.box + thing.origin, shared);
  });
  return found;
}

void crush(Level& level, Entity crusher, Entity victim) {
  if (!level.alive(victim)) return;
  // Dynamite and its like have a body's contents, but no health to lose.
  const bool is_body =
      (level.shared(victim).contents & contents::corpse) != 0 && level.find<Missile>(victim) == nullptr;
  if (level.player_state(victim) != nullptr || is_body) {
    level.damage(victim, {.amount = crushing_damage, .attacker = crusher, .inflictor = crusher, .means = Means::crush});
  } else if (!rules_of(level).recall(level, victim)) {
    level.free(victim);
  }
}

void kill_entity(Level& level, Entity target, Entity killer) {
  if (!level.alive(target) || level.player_state(target) != nullptr) return;
  level.cancel_think(target);
  if (level.find<ScriptMover>(target) != nullptr) {
    return level.damage(target, {.amount = killing_damage,
                                 .attacker = killer,
                                 .inflictor = killer,
                                 .means = Means::telefrag,
                                 .flags = damage_flag::no_protection});
  }
  if (is_constructible(level, target)) return demolish(level, target, killer);
  level.unlink(target);
  level.on_use(target, nullptr);
  level.on_touch(target, nullptr);
  level.think(target, remove_self, stock_frame_time);
}

}  // namespace gentity::et
