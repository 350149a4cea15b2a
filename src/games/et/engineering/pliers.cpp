// Chooses what a stroke of the pliers works on: a construction, a gun or a charge.
#include "engine/level/callbacks.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/engineering/landmine.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/log.hpp"
#include "games/et/movement/player_move.hpp"
#include "games/et/objectives/building.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/readout.hpp"
#include "games/et/weapons/throw.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

/// Pliers work on a charge or a gun in reach before they build.
constexpr PerEdition<bool> pliers_prefer_objects{.v2_60 = false, .legacy = true};
constexpr PerEdition<bool> first_revive_bars_dynamite{.v2_60 = false, .legacy = true};

struct PliersFigures {
  static constexpr std::string_view figures_name = "pliers";

  float range = 64;

  void declare(FigureList& list) {
    list.weapon(name_of(Weapon::pliers));
    list.add("range", range, "How far they reach a charge or a gun.");
  }
};

/// The fraction of a ray at which it enters the box: 0 from inside, nothing if it misses.
std::optional<float> entry_into(const Bounds& box, Vec3 from, Vec3 travel) {
  float enters = 0;
  float leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (travel[axis] == 0) {
      if (from[axis] < box.mins[axis] || from[axis] > box.maxs[axis]) return std::nullopt;
      continue;
    }
    const float at_mins = (box.mins[axis] - from[axis]) / travel[axis];
    const float at_maxs = (box.maxs[axis] - from[axis]) / travel[axis];
    enters = std::max(enters, std::min(at_mins, at_maxs));
    leaves = std::min(leaves, std::max(at_mins, at_maxs));
  }
  return enters <= leaves ? std::optional(enters) : std::nullopt;
}

void repair_gun(Level& level, Entity gun, Entity engineer) {
  const RepairStroke stroke = work_on_gun(level, gun, engineer);
  if (stroke.skill_points != 0) earn(level, engineer, {Skill::engineering, stroke.skill_points, "repairing"});
  if (!stroke.finished || !level.alive(engineer)) return;
  level.add_event(engineer, Event::gun_repaired);
  log_deed(level, "Repair", engineer);
  show_job_done(level, engineer);
}

}  // namespace

// A plain trace would stop at bodies and at other triggers.
Entity job_in_reach(const Level& level, Entity engineer) {
  constexpr float widest_charge = 20;
  const Vec3 eye = eye_of(level, engineer);
  const Vec3 end = eye + facing_of(level, engineer) * figures<PliersFigures>(level).range;
  const Trace wall = level.trace({.start = eye, .end = end}, engineer);
  Entity nearest = is_broken_gun(level, wall.entity) ? wall.entity : Entity{};
  float distance = wall.fraction;
  std::vector<Entity> nearby =
      level.entities_in(grown({min(eye, end), max(eye, end)}, widest_charge), contents::corpse | contents::trigger);
  if (pliers_reach_buried_mines(level)) std::ranges::copy(waiting_mines(level), std::back_inserter(nearby));
  for (const Entity entity : nearby) {
    const bool is_charge = level.find<Charge>(entity) != nullptr;
    if (!is_charge && !is_broken_gun(level, entity)) continue;
    const SharedState& shared = level.shared(entity);
    if (is_charge && shared.owner == engineer) continue;  // It is still in flight.
    const Bounds box = is_charge ? charge_box_of(static_cast<Weapon>(level.find_net(entity)->weapon)) : shared.box;
    const std::optional<float> entry = entry_into(box + shared.origin, eye, end - eye);
    if (!entry || *entry >= distance) continue;
    nearest = entity;
    distance = *entry;
  }
  return nearest;
}

bool is_kept_from_dynamite(const Level& level, Entity job, Entity engineer) {
  const bool is_getting_up = (player_state_of(level, engineer).move_flags & locked_flag) != 0;
  return first_revive_bars_dynamite(level) && is_getting_up && level.get<PlayerLife>(engineer).revives == 1 &&
         level.get<Missile>(job).means == Means::dynamite;
}

void declare_engineering(Registry& registry) {
  declare_figures<PliersFigures>(registry);
  declare_charges(registry);
  declare_dynamite(registry);
  declare_satchels(registry);
  declare_landmines(registry);
}

void use_pliers(Level& level, Entity player) {
  const CallScope deed(level);
  const Entity job = job_in_reach(level, player);
  if ((!job || !pliers_prefer_objects(level)) && build_here(level, player)) return;
  if (is_broken_gun(level, job)) return repair_gun(level, job, player);
  if (level.find<Charge>(job) == nullptr || is_kept_from_dynamite(level, job, player)) return;
  switch (static_cast<Weapon>(level.net(job).weapon)) {
    case Weapon::dynamite: return work_on_dynamite(level, job, player);
    case Weapon::satchel: return work_on_satchel(level, job, player);
    default: return work_on_landmine(level, job, player);
  }
}

}  // namespace gentity::et
