#include "et/entity_state.hpp"

#include "et/damage.hpp"
#include "et/guns/guns.hpp"
#include "et/objectives/constructible.hpp"
#include "et/objectives/objective_trigger.hpp"
#include "et/script/script_mover.hpp"
#include "game/callbacks.hpp"
#include "game/classes/classes.hpp"
#include "game/turn.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

/// On an entity that has ever left `normal`.
struct Presence {
  static constexpr std::string_view part_name = "presence";

  EntityState state = EntityState::normal;
  std::optional<Contents> own_contents;  ///< While they are taken away.

  void declare(Fields& fields) {
    fields.state("state", state, "As setstate chose: 0 default, 1 invisible, 2 under construction.");
    fields.state("own_contents", own_contents, "Its contents, while they are taken away.");
  }
};

void take_contents_away(Level& level, Entity entity) {
  auto& presence = level.add<Presence>(entity);
  SharedState& shared = level.shared(entity);
  if (!presence.own_contents || shared.contents != 0) presence.own_contents = shared.contents;
  shared.contents = 0;
}

void give_contents_back(Level& level, Entity entity) {
  auto& presence = level.get<Presence>(entity);
  if (presence.own_contents) level.shared(entity).contents = *presence.own_contents;
  presence.own_contents.reset();
}

void enter_play(Level& level, Entity entity) {
  give_contents_back(level, entity);
  // These are shown on the command map only.
  if (level.classname(entity) == "misc_commandmap_marker") return;
  level.link(entity);
  if ((level.shared(entity).contents & mask::player_solid) == 0) return;
  for (const Entity victim : stuck_in(level, entity)) crush(level, entity, victim);
}

/// Holds the entity wherever it has turned.
Bounds reach_of(const SharedState& shared) {
  const bool is_turned = shared.brush_model != 0 && shared.angles != Vec3{};
  return (is_turned ? grown({}, turning_radius(shared.box)) : shared.box) + shared.origin;
}

/// A missile is in no search's index unless it can be hurt, so this looks at every networked entity.
void add_missiles_in(const LevelState& state, const Bounds& box, std::vector<Entity>& found) {
  const std::ptrdiff_t indexed = std::ssize(found);
  for (std::uint32_t slot = state.networked.next(0); slot != SlotSet::none; slot = state.networked.next(slot + 1)) {
    const Record& record = state.pool[slot];
    if (record.motion != Motion::missile || !record.shared.link.linked || !overlap(record.shared.link.bounds, box))
      continue;
    const Entity missile = state.pool.at(slot);
    if (std::count(found.begin(), found.begin() + indexed, missile) == 0) found.push_back(missile);
  }
}

}  // namespace

std::string_view to_string(EntityState state) {
  return state == EntityState::normal ? "default" : state == EntityState::invisible ? "invisible" : "underconstruction";
}

void declare_entity_states(Registry& registry) {
  registry.add(part<Presence>);
  registry.add("remove", remove_self);
}

EntityState state_of(const Level& level, Entity entity) {
  const auto* presence = level.find<Presence>(entity);
  return presence != nullptr ? presence->state : EntityState::normal;
}

void set_state(Level& level, Entity entity, EntityState state) {
  if (!level.alive(entity) || state_of(level, entity) == state) return;
  const Nested nested(level.state());
  level.log("state", entity, to_string(state));
  level.add<Presence>(entity).state = state;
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

void make_passable(Level& level, Entity entity) {
  set_state(level, entity, EntityState::under_construction);
  if (!level.alive(entity)) return;
  take_contents_away(level, entity);
  if (level.shared(entity).link.linked) level.link(entity);
}

std::vector<Entity> stuck_in(Level& level, Entity entity, Missiles missiles) {
  const SharedState& shared = level.shared(entity);
  std::vector<Entity> found = level.entities_in(reach_of(shared), contents::corpse, role::pushable);
  if (missiles == Missiles::included) add_missiles_in(level.state(), reach_of(shared), found);
  std::erase_if(found, [&](Entity other) {
    const SharedState& thing = level.shared(other);
    return other == entity || !level.state().space.in_contact(thing.box + thing.origin, shared);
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
  if (level.find<ScriptMover>(target) != nullptr && level.health(target) > 0) {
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
  level.think(target, remove_self, settling_frame);
}

}  // namespace gentity::et
