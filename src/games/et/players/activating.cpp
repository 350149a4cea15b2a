#include "games/et/players/activating.hpp"

#include "engine/collision/space.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/activation.hpp"
#include "games/et/edition.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/players/body.hpp"
#include "games/et/players/crowding.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/moving.hpp"
#include "games/et/remote_deeds.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/throw.hpp"

namespace gentity::et {
namespace {

constexpr float activate_reach = 96;
/// A longer ray passes through the triggers that only mark a place if they come this near, and stops at the others.
constexpr float nearby_triggers = 64;
/// What stops the key's ray, besides triggers.
constexpr PerEdition<Contents> stops_activating{.v2_60 = mask::shot,
                                                .legacy = contents::solid | contents::missile_clip | contents::corpse};

bool only_marks_place(const Level& level, Entity trigger) {
  constexpr std::array<std::string_view, 4> classnames{"trigger_objective_info", "trigger_multiple", "trigger_flagonly",
                                                       "trigger_flagonly_multiple"};
  return std::ranges::count(classnames, level.classname(trigger)) != 0;
}

bool try_to_use(Level& level, Entity entity, Entity player) {
  if (!level.alive(entity) || entity == world_entity || !is_in_play(level, entity)) return false;
  if (!is_about_to_fire(level, player) && try_mount(level, entity, player)) return true;
  const bool shows_use = takes_activate_key(level, entity);
  if (!activate(level, entity, player)) return false;
  if (shows_use && is_standing(level, player)) animate(level, player, Action::use);
  return true;
}

/// A gunner who steps off into something can be walked through until there is room.
void leave_gun(Level& level, Entity player) {
  step_off_gun(level, player);
  if (!is_standing(level, player)) return;
  const Vec3 origin = player_state_of(level, player).origin;
  if (level.trace({origin, origin, level.shared(player).box, mask::player_solid, true}, player).start_solid) {
    squeeze_in(level, player, {});
  }
}

}  // namespace

Trace trace_view(const Level& level, Entity player, float range, Contents wanted) {
  const Vec3 eye = aiming_eye_of(level, player);
  Sweep ray{.start = eye, .end = eye + facing_of(level, player) * range, .mask = wanted & ~contents::trigger};
  Trace nearest = level.trace(ray, player);
  if ((wanted & contents::trigger) == 0) return nearest;
  ray.mask = wanted;
  const Bounds nearby = grown({eye, eye}, nearby_triggers);
  const bool ends_on_map = nearest.entity == world_entity;
  for (const Entity trigger : level.entities_in({min(eye, nearest.end), max(eye, nearest.end)}, contents::trigger)) {
    const SharedState& shared = level.shared(trigger);
    const bool is_skipped = range <= activate_reach || overlap(shared.link.bounds, nearby);
    if (shared.owner == player || (is_skipped && only_marks_place(level, trigger))) continue;
    Trace hit = space_of(level).trace_against(ray, shared);
    // From inside, as in the original, it counts only if the ray ends on the map itself.
    const bool is_inside = hit.start_solid && ends_on_map && level.classname(trigger) == "func_invisible_user";
    if (is_inside) hit = {.fraction = 0, .end = eye};
    if (hit.fraction >= nearest.fraction) continue;
    nearest = hit;
    nearest.entity = trigger;
  }
  return nearest;
}

void press_activate(Level& level, Entity player) {
  const CallScope press(level);
  if (is_mounted(level, player)) return leave_gun(level, player);
  if (is_set_up(weapon_in_hand(level, player))) return;
  // Solids come first, so that a trigger around a door does not hide it.
  for (const Contents wanted : {stops_activating(level), stops_activating(level) | contents::trigger}) {
    if (try_to_use(level, trace_view(level, player, activate_reach, wanted).entity, player)) return;
  }
}

void hold_activate(Level& level, Entity player) {
  const auto& persistent = level.get<ClientPersistent>(player);
  if ((persistent.buttons & button::activate) == 0 || persistent.player_class != PlayerClass::covert_ops) return;
  if (is_mounted(level, player)) return;
  const CallScope deed(level);
  work_on_uniform(level, trace_view(level, player, activate_reach, stops_activating(level)).entity, player);
}

}  // namespace gentity::et
