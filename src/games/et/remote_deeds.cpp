// The functions of remote_deeds.hpp that need no class's private parts. The rest are in their classes' files.
#include "games/et/remote_deeds.hpp"

#include "engine/level/digest.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/runner.hpp"
#include "games/et/spawnflags.hpp"

namespace gentity::et {
namespace {

bool is_harmed_by(const Level& level, Entity target, Entity player, Means means) {
  return why_harmless(level, target, {.attacker = player, .inflictor = player, .means = means}).empty();
}

}  // namespace

std::optional<Means> lightest_weapon_against(const Level& level, Entity target, Entity player) {
  if (!level.has(target, Trait::damageable) || !level.shared(target).link.linked) return std::nullopt;
  // A construction that players have built has no health, and falls to the first hit.
  if (level.health(target) <= 0 && !is_constructible(level, target)) return std::nullopt;
  for (const Means means : {Means::submachine_gun, Means::panzerfaust, Means::satchel, Means::dynamite}) {
    if (is_harmed_by(level, target, player, means)) return means;
  }
  return std::nullopt;
}

bool yields_to_dynamite(const Level& level, Entity target, Entity trigger, Entity player) {
  if (!level.alive(target) || !is_harmed_by(level, target, player, Means::dynamite)) return false;
  if (objective_trigger_of(level, target)) {
    return level.alive(trigger) && level.shared(trigger).link.linked &&
           !has_flag(level, trigger, ObjectiveTrigger::keeps_dynamite_secret);
  }
  if (is_constructible(level, target) && (!level.alive(trigger) || !needs_demolition(level, target))) return false;
  return lightest_weapon_against(level, target, player).has_value();
}

void report_planted(Level& level, Entity target, Entity trigger) {
  if (trigger) raise_event(level, is_constructible(level, target) ? target : trigger, ScriptEvent::dynamited);
}

void report_defused(Level& level, Entity target) { raise_event(level, target, ScriptEvent::defused); }

std::uint64_t digest_without_script(const Level& level, Entity entity) {
  return entity_digest(level, entity, entity == world_entity ? &part<ScriptGlobals> : &part<ScriptInstance>);
}

}  // namespace gentity::et
