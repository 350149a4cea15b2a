// Actions that change other entities, or what the running one is.
#include <fmt/core.h>

#include "content/report.hpp"
#include "core/text.hpp"
#include "et/entity_state.hpp"
#include "et/guns/guns.hpp"
#include "et/objectives/brush_models.hpp"
#include "et/objectives/constructible.hpp"
#include "et/script/call.hpp"
#include "et/script/course.hpp"
#include "et/script/given_keys.hpp"
#include "et/script/script_mover.hpp"
#include "game/callbacks.hpp"
#include "game/classes/classes.hpp"

namespace gentity::et {
namespace {

/// Visits the entities that the first argument names, for as long as each is alive.
Step for_each_target(const Call& call, const auto& visit) {
  const std::vector<Entity> targets = call.level.named(call.word(0));
  if (targets.empty()) call.warn("script-no-match", "no entity has the targetname " + in_quotes(call.word(0)));
  for (const Entity target : targets) {
    if (call.level.alive(target)) visit(target);
  }
  return Step::finishes;
}

Step set_state_of_targets(const Call& call) {
  for (const EntityState state : {EntityState::normal, EntityState::invisible, EntityState::under_construction}) {
    if (call.is(1, to_string(state))) {
      return for_each_target(call, [&](Entity target) { set_state(call.level, target, state); });
    }
  }
  call.refuse(fmt::format("the state is default, invisible or underconstruction, not {}", in_quotes(call.word(1))));
}

Step alert_entity(const Call& call) {
  Level& level = call.level;
  const std::vector<Entity> targets = level.named(call.whole());
  if (targets.empty()) call.not_found("entity with the targetname", call.whole());
  for (const Entity target : targets) {
    if (level.alive(target) && callback_id(record_of(level, target), Callback::use) == 0) {
      call.warn("script-bad-reference",
                fmt::format("the {} {} cannot be used", level.classname(target), in_quotes(call.whole())));
    }
    level.use(target, {}, {});
  }
  return Step::finishes;
}

Step remove(const Call& call) {
  call.level.think(call.self, remove_self, settling_frame);
  return Step::finishes;
}

Step kill(const Call& call) {
  const auto* mover = call.level.find<ScriptMover>(call.self);
  const Entity killer = mover != nullptr ? mover->killer : Entity{};
  return for_each_target(call, [&](Entity target) {
    if (target != call.self) kill_entity(call.level, target, killer);
  });
}

Step set_damageable(const Call& call) {
  const bool on = call.integer(1) == 1;
  return for_each_target(call, [&](Entity target) { call.level.set(target, Trait::damageable, on); });
}

Step construct_target(const Call& call) {
  const Entity target = call.target(0);
  if (!is_constructible(call.level, target)) call.not_found("func_constructible", call.word(0));
  construct(call.level, target);
  return Step::finishes;
}

Step repair_guns(const Call& call) {
  return for_each_target(call, [&](Entity target) { repair_mg42(call.level, target); });
}

Step set_class(const Call& call) {
  set_constructible_class(call.level, call.self, call.integer(0, "the class", 1, 3));
  return Step::finishes;
}

Step set_charge_bars(const Call& call) {
  if (call.real(0) < 0) call.refuse("the number of charge bars cannot be negative");
  call.level.add<BuildFigures>(call.self).charge_bars = call.real(0);
  return Step::finishes;
}

template <float BuildFigures::* points>
Step set_points(const Call& call) {
  call.level.add<BuildFigures>(call.self).*points = static_cast<float>(call.integer(0, "the points", 0, no_limit));
  return Step::finishes;
}

Step set_duration(const Call& call) {
  call.level.add<BuildFigures>(call.self).duration = Time(call.integer(0, "the duration", 0, no_limit));
  return Step::finishes;
}

Step set_health(const Call& call) {
  set_constructible_health(call.level, call.self, call.integer(0, "the health", 1, no_limit));
  return Step::finishes;
}

Step set_weapon_class(const Call& call) {
  set_constructible_weapon_class(call.level, call.self, call.integer(0, "the weapon class", 1, 3));
  return Step::finishes;
}

Step take_brushes(const Call& call) {
  const int model = brush_model_named(call.level, call.word(0));
  if (model == 0) call.not_found("func_brushmodel", call.word(0));
  wear_brush_model(call.level, call.self, model);
  SharedState& shared = call.level.shared(call.self);
  if (call.find("useoriginforpvs", 1)) shared.server_flags |= server_flag::use_current_origin;
  if (call.find("nonsolid", 1)) shared.contents = 0;
  if (shared.link.linked) call.level.link(call.self);
  return Step::finishes;
}

Step change_model(const Call& call) {
  Level& level = call.level;
  level.net(call.self).model_index2 = level.model_index(call.word(0));
  remember_keys(level, call.self, std::array{KeyValue{"model2", call.word(0)}});
  for (const Entity entity : level.entities()) {
    if (auto* course = level.find<Course>(entity); course != nullptr && course->parent == call.self) {
      course->tag_offset = tag_offset(level, call.self, course->tag).value_or(Vec3{});
    }
  }
  return Step::finishes;
}

int& tank_ammo(const Call& call) {
  auto* mover = call.level.find<ScriptMover>(call.target(0));
  if (mover == nullptr) call.not_found("script_mover", call.word(0));
  return mover->ammo;
}

Step set_tank_ammo(const Call& call) {
  tank_ammo(call) = call.integer(1);
  return Step::finishes;
}

Step add_tank_ammo(const Call& call) {
  int& ammo = tank_ammo(call);
  ammo = std::min(ammo + call.integer(1), call.size() > 2 ? call.integer(2) : no_limit);
  return Step::finishes;
}

constexpr auto actions = std::to_array<Implementation>({
    {"setstate", set_state_of_targets},
    {"alertentity", alert_entity},
    {"remove", remove},
    {"kill", kill},
    {"setdamagable", set_damageable},
    {"construct", construct_target},
    {"repairmg42", repair_guns},
    {"constructible_class", set_class},
    {"constructible_chargebarreq", set_charge_bars},
    {"constructible_constructxpbonus", set_points<&BuildFigures::build_points>},
    {"constructible_destructxpbonus", set_points<&BuildFigures::destroy_points>},
    {"constructible_duration", set_duration},
    {"constructible_health", set_health},
    {"constructible_weaponclass", set_weapon_class},
    {"setmodelfrombrushmodel", take_brushes},
    {"changemodel", change_model},
    {"settankammo", set_tank_ammo},
    {"addtankammo", add_tank_ammo},
});

}  // namespace

std::span<const Implementation> entity_actions() { return actions; }

}  // namespace gentity::et
