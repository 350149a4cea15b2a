// The methods of all entities, such as `entity:think()`.
#include <fmt/core.h>

#include "engine/level/callbacks.hpp"
#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/trait_bits.hpp"
#include "engine/level/write_rules.hpp"
#include "gentity/entities.hpp"
#include "gentity/missile.hpp"
#include "gentity/mover.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

struct HurtOptions {
  Hit hit;
  std::optional<Entity> inflictor;
  std::optional<Vec3> point;
  bool no_armor = false;
  bool no_protection = false;
  bool no_knockback = false;
};

template <>
struct TableOf<HurtOptions> {
  static constexpr std::string_view type = "HurtOptions";
  static void entries(auto& entry, HurtOptions& options) {
    entry("attacker?", options.hit.attacker);
    entry({"inflictor?", "By default the attacker."}, options.inflictor);
    entry("means?", options.hit.means);
    entry({"direction?", "The direction of the knockback. Without it there is none."}, options.hit.direction);
    entry("point?", options.point);
    entry("no_armor?", options.no_armor);
    entry({"no_protection?", "Hurts team mates too."}, options.no_protection);
    entry("no_knockback?", options.no_knockback);
  }
};

template <>
struct EnumNames<Bounce> {
  static constexpr std::string_view type = "Bounce";
  static constexpr auto names = std::to_array<std::string_view>({"none", "elastic", "half", "soft"});
};

struct LaunchOptions {
  Missile missile;
  Vec3 velocity;
  bool gravity = false;
  std::string_view weapon;
};

template <>
struct TableOf<LaunchOptions> {
  static constexpr std::string_view type = "LaunchOptions";
  static void entries(auto& entry, LaunchOptions& options) {
    Missile& missile = options.missile;
    entry("velocity", options.velocity);
    entry("gravity?", options.gravity);
    entry("bounce?", missile.bounce);
    entry({"weapon?", "Clients draw this weapon's missile and explosion; by default a rocket's."}, options.weapon);
    entry({"owner?", "Gets the credit for the damage. The missile passes through it."}, missile.parent);
    entry({"damage?", 0, largest_number, "The damage of a direct hit."}, missile.damage);
    entry({"splash_damage?", 0, largest_number}, missile.splash_damage);
    entry({"splash_radius?", 0, largest_number}, missile.splash_radius);
    entry("means?", missile.means);
  }
};

namespace {

void require_thinker(const Level& level, Entity self) {
  Record& record = record_of(level, self);
  if (record.motion == MotionKind::mover && (record.traits & mark::team_slave) != 0) {
    throw LuaError(
        fmt::format("{} does not think, since the first mover of its team acts for it", entity_label(level, self)));
  }
  if (callback_id(record, Callback::think) == 0 && !is_unspawned(level, self)) {
    throw LuaError(fmt::format("{} has no 'think'; give its class one with mod.extend", entity_label(level, self)));
  }
}

void entity_think(Level& level, Entity self, Time delay, std::string_view name) {
  require_thinker(level, self);
  if (!name.empty()) require_match(level, self, EntityFilter::mod_class, "think(ms, name)");
  if (ModFields* own = own_class_fields(level, self)) {
    if (!name.empty()) require_named("think", name, own->schema->thinks);
    if (own->think != name) own->think = name;
  }
  level.think(self, delay);
}

void entity_hurt(Level& level, Entity self, int amount, const HurtOptions& options) {
  Hit hit = options.hit;
  hit.amount = amount;
  hit.inflictor = options.inflictor.value_or(hit.attacker);
  hit.point = options.point.value_or(level.shared(self).origin);
  if (options.no_armor) hit.flags |= damage_flag::no_armor;
  if (options.no_protection) hit.flags |= damage_flag::no_protection;
  if (options.no_knockback) hit.flags |= damage_flag::no_knockback;
  if (amount > 0) level.damage(self, hit);
}

void entity_launch(lua_State* lua, Level& level, Entity self, LaunchOptions options) {
  require_detached(level, self);
  if (level.shared(self).brush_model != 0) throw LuaError("a brush entity cannot be launched; see 'move_to'");
  const int weapon = missile_weapon(Sandbox::of(lua).catalog(), options.weapon);
  options.missile.splash_means = options.missile.means;
  launch(level, self, options.missile,
         {.type = options.gravity ? TrajectoryType::gravity : TrajectoryType::linear,
          .time = level.now(),
          .base = level.shared(self).origin,
          .delta = options.velocity});
  event_logger_of(level).credit_motion(self);
  NetState& net = level.net(self);
  net.weapon = weapon;
  net.other = options.missile.parent;
}

void entity_explode(Level& level, Entity self) {
  if (level.find<Missile>(self) == nullptr) {
    throw LuaError(fmt::format("{} is no missile; see 'launch'", entity_label(level, self)));
  }
  if (record_of(level, self).motion == MotionKind::missile) explode(level, self);
}

void declare_callback_methods(Api& api) {
  api.function({.name = "Entity:think",
                .arguments = {"ms", {"name?", "One of its class's `thinks`, in place of `think`."}},
                .on = EntityFilter::non_player,
                .binds = "Level::think Level::think_at Level::on_think",
                .help = "Schedules one think after the delay. This replaces any pending think.",
                .cost = 0},
               entity_think);
  api.function({.name = "Entity:cancel_think",
                .on = EntityFilter::non_player,
                .binds = "Level::cancel_think",
                .help = "Cancels the pending think.",
                .cost = 0,
                .changes_entity = false},
               [](Level& level, Entity self) { level.cancel_think(self); });
  api.function({.name = "Entity:free",
                .on = EntityFilter::non_player,
                .binds = "Level::free",
                .help = "Removes the entity.",
                .changes_entity = false,
                .ignores_dead = true},
               [](Level& level, Entity self) { level.free(self); });
  api.function({.name = "Entity:use",
                .arguments = {"activator?", {"other?", "The entity that fires this one; by default the activator."}},
                .binds = "Level::use",
                .help = "Fires the entity as a target.",
                .changes_entity = false,
                .ignores_dead = true},
               [](Level& level, Entity self, Entity activator, Entity other) {
                 level.use(self, other ? other : activator, activator);
               });
  api.function({.name = "Entity:fire_targets",
                .arguments = {"activator?"},
                .binds = "Level::fire_targets",
                .help = "Uses each of the entity's targets.",
                .changes_entity = false,
                .ignores_dead = true},
               [](Level& level, Entity self, Entity activator) { level.fire_targets(self, activator); });
  api.function({.name = "Entity:pick_target",
                .binds = "Level::pick_target",
                .help = "One of the entity's targets, at random. If it has none, that is a warning.",
                .returns = "Entity?",
                .changes_entity = false},
               [](Level& level, Entity self) { return level.pick_target(self); });
  api.function({.name = "Entity:hurt",
                .arguments = {{"amount", 0, largest_number}, "options?"},
                .binds = "Level::damage",
                .help = "Does damage, by the game's rules.",
                .changes_entity = false,
                .ignores_dead = true},
               entity_hurt);
}

void declare_motion_methods(Api& api) {
  constexpr double longest_move_ms = 1e9;
  api.function(
      {.name = "Entity:attach",
       .arguments = {"parent?", "offset?"},
       .on = EntityFilter::mod_class,
       .binds = "Level::attach",
       .help = "Makes the entity follow the parent, at an offset in the parent's axes. With no parent, detaches it."},
      [](Level& level, Entity self, Entity parent, Vec3 offset) {
        if (parent == self) throw LuaError("an entity cannot be attached to itself");
        level.attach(self, parent, offset);
      });
  api.function({.name = "Entity:launch",
                .arguments = {"options"},
                .on = EntityFilter::mod_class,
                .binds = "launch",
                .help = "Turns the entity into a missile."},
               entity_launch);
  api.function({.name = "Entity:explode",
                .on = EntityFilter::non_player,
                .binds = "explode",
                .help = "Explodes a missile, which does its splash damage.",
                .changes_entity = false},
               entity_explode);
  api.function(
      {.name = "Entity:move_to",
       .arguments = {"destination", {"ms", 1, longest_move_ms}},
       .on = EntityFilter::mod_class,
       .binds = "move_to",
       .help =
           "Moves the entity in a straight line, pushing what is in the way. Its `blocked` and `reached` are called."},
      [](Level& level, Entity self, Vec3 destination, Time duration) {
        require_detached(level, self);
        move_to(level, self, destination, duration);
      });
  api.function({.name = "Entity:stop",
                .on = EntityFilter::mod_class,
                .binds = "stop_mover",
                .help = "Ends a `move_to` where the entity is now."},
               [](Level& level, Entity self) {
                 if (record_of(level, self).motion != MotionKind::mover)
                   throw LuaError("only 'move_to' can be stopped");
                 stop_mover(level, self);
               });
}

}  // namespace

void declare_entity_methods(Api& api) {
  declare_callback_methods(api);
  declare_motion_methods(api);
  api.function({.name = "Entity:has_spawnflag",
                .arguments = {{"name", "One of its class's spawnflags."}},
                .binds = "has_spawnflag",
                .help = "Whether the map has set this spawnflag."},
               has_spawnflag);
  api.function({.name = "Entity:set_spawnflags",
                .arguments = {{"bits", 0, UINT32_MAX, "The sum of the flags' bits."}},
                .on = EntityFilter::mod_class,
                .binds = "set_spawnflags",
                .help = "Replaces the entity's spawnflags."},
               set_spawnflags);
  api.function({.name = "Entity:warn",
                .arguments = {"message"},
                .binds = "Level::warn",
                .help = "Reports a warning about the map, with the entity's place in the map.",
                .changes_entity = false},
               [](Level& level, Entity self, std::string_view message) { level.warn(self, "mod-warning", message); });
}

}  // namespace gentity::lua
