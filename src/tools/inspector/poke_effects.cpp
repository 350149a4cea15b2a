#include "tools/inspector/poke_effects.hpp"

#include <fmt/core.h>

#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/queries.hpp"
#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

// These two give the reason in case the poke turns out to do nothing. They look at the level before it.

std::string_view why_unharmed(const Level& level, const input::Damage& damage) {
  if (level.map().game() == GameKind::et) {
    const Hit hit{.attacker = damage.attacker, .inflictor = damage.attacker, .means = damage.means};
    if (const std::string_view reason = et::why_harmless(level, damage.entity, hit); !reason.empty()) return reason;
  }
  if (!level.has(damage.entity, Trait::damageable)) return "it cannot be damaged now";
  if (level.find<Mover>(damage.entity) != nullptr) return "a hit sets a mover off only at its start";
  return "armour, the rules on friendly fire or a mod stopped it";
}

std::string_view why_unused(const Level& level, const input::Use& use) {
  if (callback_id(record_of(level, use.entity), Callback::use) == 0) return "it has no use callback";
  return "it does not admit this player's team";
}

}  // namespace

std::string apply_poke(const PokePlan& plan, Level& level, FrameHistory& history) {
  if (plan.join) level.apply(*plan.join);
  const Entity player = plan.client ? level.player(*plan.client) : Entity{};

  Input action = plan.action;
  Entity target;
  std::string no_effect;
  if (auto* use = std::get_if<input::Use>(&action); use != nullptr && level.alive(use->entity)) {
    use->activator = player;
    target = use->entity;
    no_effect = fmt::format("Using {} had no effect: {}.", title_of(level, target), why_unused(level, *use));
  } else if (auto* damage = std::get_if<input::Damage>(&action); damage != nullptr && level.alive(damage->entity)) {
    damage->attacker = player;
    target = damage->entity;
    no_effect = fmt::format("Damage to {} had no effect: {}.", title_of(level, target), why_unharmed(level, *damage));
  }

  const int health = target ? level.health(target) : 0;
  const std::size_t first_event = history.pending_count();
  level.apply(action);
  history.mark_poke(first_event);
  const bool caused_events = history.pending_count() > first_event + 1;
  return caused_events || !level.alive(target) || level.health(target) != health ? std::string() : no_effect;
}

}  // namespace gentity::inspector
