// Actions that change other entities, or what the running one is.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/objectives/brush_models.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/script/action_call.hpp"
#include "games/et/script/given_keys.hpp"
#include "games/et/script/script_mover.hpp"
#include "games/et/script/scripted_motion.hpp"

namespace gentity::et {
namespace {

/// Calls `visit` for each entity that TARGET names, skipping any that has been freed meanwhile.
ActionResult for_each_target(const ActionCall& call, const auto& visit) {
  const std::vector<Entity> targets = call.level.named(call.text("TARGET"));
  if (targets.empty()) call.not_found("TARGET");
  for (const Entity target : targets) {
    if (call.level.alive(target)) visit(target);
  }
  return ActionResult::finishes;
}

ActionResult set_state_of_targets(const ActionCall& call) {
  const auto state = static_cast<EntityState>(call.integer("STATE"));
  return for_each_target(call, [&](Entity target) { set_state(call.level, target, state); });
}

ActionKeyword state_word(EntityState state) { return {.word = to_string(state), .code = static_cast<int>(state)}; }

ActionResult alert_entity(const ActionCall& call) {
  Level& level = call.level;
  return for_each_target(call, [&](Entity target) {
    if (callback_id(record_of(level, target), Callback::use) == 0) {
      call.report(cannot_be_used(fmt::format("the {} {}", level.classname(target), in_quotes(call.text("TARGET")))));
    }
    // This class takes the entity that fired it as its activator, and `alertentity` gives none.
    if (level.classname(target) == "func_invisible_user") call.report(lacks_activator("a func_invisible_user"));
    level.use(target, {}, {});
  });
}

ActionResult remove(const ActionCall& call) {
  call.level.think(call.self, remove_self, stock_frame_time);
  return ActionResult::finishes;
}

Entity killer_of(const Level& level, Entity entity) {
  if (const auto* mover = level.find<ScriptMover>(entity)) return mover->killer;
  const auto* killed = level.find<ScriptKiller>(entity);
  return killed != nullptr ? killed->killer : Entity{};
}

ActionResult kill(const ActionCall& call) {
  const Entity killer = killer_of(call.level, call.self);
  return for_each_target(call, [&](Entity target) { kill_entity(call.level, target, killer); });
}

ActionResult set_damageable(const ActionCall& call) {
  const bool on = call.integer("ON") == 1;
  return for_each_target(call, [&](Entity target) { call.level.set(target, Trait::damageable, on); });
}

ActionResult construct_target(const ActionCall& call) {
  const Entity target = call.target("TARGET");
  if (!is_constructible(call.level, target)) call.not_found("TARGET");
  construct(call.level, target);
  return ActionResult::finishes;
}

ActionResult repair_guns(const ActionCall& call) {
  return for_each_target(call, [&](Entity target) { repair_mg42(call.level, target); });
}

/// The hint is the client's own, and no field is known that switches it off.
ActionResult disable_message(const ActionCall& call) {
  if (call.level.named(call.text("TARGET")).empty()) call.not_found("TARGET");
  return ActionResult::finishes;
}

ActionResult set_class(const ActionCall& call) {
  set_constructible_class(call.level, call.self, call.integer("CLASS"));
  return ActionResult::finishes;
}

ActionResult set_charge_bars(const ActionCall& call) {
  call.level.add<ConstructibleStats>(call.self).charge_bars = call.real("BARS");
  return ActionResult::finishes;
}

void check_charge_bars(ActionArguments& all, const ActionArgument& bars) {
  if (bars.real < 0) all.refuse("the number of charge bars cannot be negative");
}

template <float ConstructibleStats::* points>
ActionResult set_points(const ActionCall& call) {
  call.level.add<ConstructibleStats>(call.self).*points = static_cast<float>(call.integer("POINTS"));
  return ActionResult::finishes;
}

ActionResult set_duration(const ActionCall& call) {
  call.level.add<ConstructibleStats>(call.self).duration = Time(call.integer("DURATION"));
  return ActionResult::finishes;
}

ActionResult set_health(const ActionCall& call) {
  set_constructible_health(call.level, call.self, call.integer("HEALTH"));
  return ActionResult::finishes;
}

ActionResult set_weapon_class(const ActionCall& call) {
  set_constructible_weapon_class(call.level, call.self, call.integer("WEAPON_CLASS"));
  return ActionResult::finishes;
}

ActionResult take_brushes(const ActionCall& call) {
  const int model = brush_model_named(call.level, call.text("NAME"));
  if (model == 0) call.not_found("NAME");
  set_brush_model(call.level, call.self, model);
  SharedState& shared = call.level.shared(call.self);
  if (call.has("useoriginforpvs")) shared.server_flags |= server_flag::use_current_origin;
  if (call.has("nonsolid")) shared.contents = 0;
  if (shared.link.linked) call.level.link(call.self);
  return ActionResult::finishes;
}

ActionResult change_model(const ActionCall& call) {
  Level& level = call.level;
  NetState& net = level.net(call.self);
  // An entity without brushes has its model in the first index, and a skin in the second.
  (level.shared(call.self).brush_model != 0 || net.type == EntityType::item ? net.model_index2 : net.model_index) =
      level.model_index(call.text("PATH"));
  remember_keys(level, call.self, std::array{KeyValue{"model2", call.text("PATH")}});
  for (const Entity entity : level.entities()) {
    if (auto* motion = level.find<SplineState>(entity); motion != nullptr && motion->parent == call.self) {
      motion->tag_offset = model_tags(level, call.self).offset(motion->tag).value_or(Vec3{});
    }
  }
  return ActionResult::finishes;
}

int& tank_ammo(const ActionCall& call) {
  const Entity vehicle = call.target("TARGET");
  if (call.level.find<ScriptMover>(vehicle) == nullptr) call.not_found("TARGET");
  return call.level.get<ScriptMover>(vehicle).ammo;
}

ActionResult set_tank_ammo(const ActionCall& call) {
  tank_ammo(call) = call.integer("ROUNDS");
  return ActionResult::finishes;
}

ActionResult add_tank_ammo(const ActionCall& call) {
  int& ammo = tank_ammo(call);
  ammo = std::min(ammo + call.integer("ROUNDS"), call.integer_or("MOST", no_limit));
  return ActionResult::finishes;
}

}  // namespace

std::vector<ActionDefinition> entity_actions() {
  using namespace arg;
  const ActionParameter targets = reference("TARGET", ReferenceKind::any_targets);
  const ActionParameter vehicle = reference("TARGET", ReferenceKind::vehicle);
  const ActionParameter points = integer("POINTS", {.least = 0});
  return {
      {"setstate",
       {targets, choice("STATE", {state_word(EntityState::normal), state_word(EntityState::invisible),
                                  state_word(EntityState::under_construction)})},
       set_state_of_targets,
       "Brings each target into play, hides it, or shows it as a ghost that nothing can touch."},
      {"alertentity",
       {naming(ReferenceKind::usable, rest("TARGET"))},
       alert_entity,
       "Uses each target with no activator, which passes locks and `allowteams`."},
      {"remove", {}, remove, "Frees the running entity in 100 ms. The handler carries on meanwhile."},
      {"kill",
       {targets},
       kill,
       "Deals a `script_mover` deadly damage, if it can be hurt, and destroys a constructible. Any other target is "
       "freed in 100 ms."},
      {"setdamagable",
       {targets, integer("ON")},
       set_damageable,
       "Each target takes damage if `ON` is 1, and otherwise none."},
      {"construct",
       {reference("TARGET", ReferenceKind::constructible)},
       construct_target,
       "Completes a constructible as if it had been built. It never advances the stage of one that has several."},
      {"repairmg42", {targets}, repair_guns, "Repairs each broken `misc_mg42` of that name."},
      {"disablemessage",
       {targets},
       disable_message,
       "In the game, stops the hint that players get near those constructibles. Here it does nothing."},
      {"constructible_class",
       {integer("CLASS", {1, 3})},
       set_class,
       "Gives the running entity the figures and health of a class: 1 falls to any explosive, 2 to a satchel, 3 only "
       "to dynamite."},
      {"constructible_chargebarreq",
       {checked(real("BARS"), check_charge_bars)},
       set_charge_bars,
       "Sets how many charge bars building it takes."},
      {"constructible_constructxpbonus",
       {points},
       set_points<&ConstructibleStats::build_points>,
       "Sets the points for building it."},
      {"constructible_destructxpbonus",
       {points},
       set_points<&ConstructibleStats::destroy_points>,
       "Sets the points for destroying it."},
      {"constructible_duration",
       {integer("DURATION", {.least = 0})},
       set_duration,
       "Sets how long building it takes, in ms."},
      {"constructible_health", {integer("HEALTH", {.least = 1})}, set_health, "Sets its full and its present health."},
      {"constructible_weaponclass",
       {integer("WEAPON_CLASS", {1, 3})},
       set_weapon_class,
       "Sets the least class of weapon that harms it."},
      {"setmodelfrombrushmodel",
       {reference("NAME", ReferenceKind::brush_model), options({{"nonsolid"}, {"useoriginforpvs"}})},
       take_brushes,
       "Takes the brushes of that `func_brushmodel`."},
      {"changemodel", {text("PATH")}, change_model, "Shows another model, and takes its tags."},
      {"settankammo",
       {vehicle, integer("ROUNDS")},
       set_tank_ammo,
       "Sets a counter on a `script_mover`, which the server never uses up."},
      {"addtankammo", {vehicle, integer("ROUNDS"), optional(integer("MOST"))}, add_tank_ammo, "Adds to that counter."},
  };
}

}  // namespace gentity::et
