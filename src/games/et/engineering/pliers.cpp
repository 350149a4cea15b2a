// Chooses what a stroke of the pliers works on: a construction, a gun or a charge.
#include "engine/level/callbacks.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/engineering/landmine.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/objectives/building.hpp"
#include "games/et/weapons/throw.hpp"

namespace gentity::et {
namespace {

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

/// The nearest charge or broken gun in view. A plain trace would stop at bodies and at other triggers.
Entity job_in_reach(const Level& level, Entity engineer) {
  const Vec3 eye = eye_of(level, engineer);
  const Vec3 end = eye + facing_of(level, engineer) * figures<PliersFigures>(level).range;
  const Trace wall = level.trace({.start = eye, .end = end}, engineer);
  Entity nearest = wall.entity;
  float distance = wall.fraction;
  std::vector<Entity> nearby = level.entities_in({min(eye, end), max(eye, end)}, contents::corpse | contents::trigger);
  if (pliers_reach_buried_mines(level)) std::ranges::copy(waiting_mines(level), std::back_inserter(nearby));
  for (const Entity entity : nearby) {
    if (level.find<Charge>(entity) == nullptr && !is_broken_gun(level, entity)) continue;
    const SharedState& shared = level.shared(entity);
    const std::optional<float> entry = entry_into(shared.box + shared.origin, eye, end - eye);
    if (!entry || *entry >= distance) continue;
    nearest = entity;
    distance = *entry;
  }
  return nearest;
}

}  // namespace

void declare_engineering(Registry& registry) {
  declare_figures<PliersFigures>(registry);
  declare_charges(registry);
  declare_dynamite(registry);
  declare_satchels(registry);
  declare_landmines(registry);
}

void use_pliers(Level& level, Entity player) {
  const CallScope deed(level);
  if (build_here(level, player)) return;
  const Entity job = job_in_reach(level, player);
  if (is_broken_gun(level, job)) return work_on_gun(level, job, player);
  if (level.find<Charge>(job) == nullptr) return;
  switch (static_cast<Weapon>(level.net(job).weapon)) {
    case Weapon::dynamite: return work_on_dynamite(level, job, player);
    case Weapon::satchel: return work_on_satchel(level, job, player);
    default: return work_on_landmine(level, job, player);
  }
}

}  // namespace gentity::et
