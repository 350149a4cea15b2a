// The properties of all entities, such as `entity.origin`.
#include <fmt/core.h>

#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/write_rules.hpp"
#include "gentity/entities.hpp"
#include "lua/api/part_views.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

enum class Solidity : std::uint8_t { none, solid, body, corpse, trigger };

template <>
struct EnumNames<Solidity> {
  static constexpr std::string_view type = "Solidity";
  static constexpr auto names = std::to_array<std::string_view>({"none", "solid", "body", "corpse", "trigger"});
};

namespace {

/// In instructions. Changing a name updates the level's index of names.
constexpr int cost_of_renaming = 200;

constexpr auto solid_contents =
    std::to_array<Contents>({0, contents::solid, contents::body, contents::corpse, contents::trigger});

void relink(Level& level, Entity self) {
  if (level.shared(self).link.linked) level.link(self);
}

void require_free_to_move(const Level& level, Entity self) {
  const bool is_games_mover =
      record_of(level, self).motion == MotionKind::mover && own_class_fields(level, self) == nullptr;
  if (is_games_mover) throw LuaError(fmt::format("{} cannot be moved or turned", entity_label(level, self)));
  require_detached(level, self);
}

Vec3 get_origin(const Level& level, Entity self) {
  const PlayerState* player = self.slot < max_clients ? level.player_state(self) : nullptr;
  return player != nullptr ? player->origin : level.shared(self).origin;
}

void set_origin(Level& level, Entity self, Vec3 origin) {
  require_free_to_move(level, self);
  if (record_of(level, self).motion == MotionKind::missile) {
    Trajectory& flight = level.net(self).pos;
    flight = {.type = flight.type, .time = level.now(), .base = origin, .delta = flight.velocity(level.now())};
    level.shared(self).origin = origin;
  } else {
    level.set_origin(self, origin);
  }
  relink(level, self);
}

Vec3 get_angles(const Level& level, Entity self) {
  const PlayerState* player = level.player_state(self);
  return player != nullptr ? player->view_angles : level.shared(self).angles;
}

void set_angles(Level& level, Entity self, Vec3 angles) {
  require_free_to_move(level, self);
  if (is_player(level, self)) return set_view(level, self, angles);
  SharedState& shared = level.shared(self);
  shared.angles = angles;
  if (level.find_net(self) != nullptr) level.net(self).apos = {.base = angles};
  // Only a brush model's bounds turn with it.
  if (shared.brush_model != 0) relink(level, self);
}

template <Vec3 Bounds::* corner>
Vec3 get_corner(const Level& level, Entity self) {
  return level.shared(self).box.*corner;
}

template <Vec3 Bounds::* corner>
void set_corner(Level& level, Entity self, Vec3 given) {
  SharedState& shared = level.shared(self);
  if (shared.brush_model != 0) throw LuaError("the size of a brush entity is that of its brushes");
  // The other corner is moved if necessary, so that `mins` never exceeds `maxs`.
  shared.box = {min(shared.box.mins, given), max(shared.box.maxs, given)};
  shared.box.*corner = given;
  relink(level, self);
}

Solidity get_solid(const Level& level, Entity self) {
  const Contents has = level.shared(self).contents;
  const auto* found = std::ranges::find_if(solid_contents, [&](Contents each) { return (has & each) != 0; });
  return static_cast<Solidity>(found != solid_contents.end() ? found - solid_contents.begin() : 0);
}

void set_solid(Level& level, Entity self, Solidity solidity) {
  const Contents wanted = solid_contents.at(static_cast<std::size_t>(solidity));
  SharedState& shared = level.shared(self);
  // A brush model's contents are a mask over those of its brushes, so "solid" lets all of them through.
  shared.contents = shared.brush_model != 0 && wanted == contents::solid ? mask::all : wanted;
  if (wanted != 0 || shared.link.linked) level.link(self);
}

void set_health(lua_State* lua, Level& level, Entity self) {
  if (!is_player(level, self)) {
    return level.set_health(self, integer_at(lua, assigned_value, "'health'", -largest_number, largest_number));
  }
  if (level.health(self) <= 0) throw LuaError("health does not bring a dead player back; see 'revive' and 'respawn'");
  level.set_health(self, integer_at(lua, assigned_value, "a player's health (see 'hurt')", 1, largest_player_stat));
}

template <Trait trait>
bool get_trait(const Level& level, Entity self) {
  return level.has(self, trait);
}

template <Trait trait>
void set_trait(Level& level, Entity self, bool on) {
  level.set(self, trait, on);
}

std::optional<std::string_view> unless_empty(std::string_view name) {
  return name.empty() ? std::nullopt : std::optional(name);
}

void set_target(Level& level, Entity self, std::string_view name) {
  const NetState* net = level.find_net(self);
  const EntityType type = net != nullptr ? net->type : EntityType::general;
  const bool aims_once = type == EntityType::push_trigger || type == EntityType::portal ||
                         has_part(level, self, {"train", "laser", "shooter", "pusher", "health_store", "ammo_store"});
  // These classes look their target up once, in their first think.
  const bool has_aimed = type == EntityType::beam || (level.next_think(self) == 0ms && !is_unspawned(level, self));
  if (aims_once && has_aimed) {
    throw LuaError(fmt::format("{} has found its target already, and does not look again; set it in a 'spawn' wrapper",
                               entity_label(level, self)));
  }
  level.set_target(self, name);
}

void set_linked(Level& level, Entity self, bool linked) {
  if (linked) return level.link(self);
  const Record& record = record_of(level, self);
  const bool is_moving =
      record.motion != MotionKind::none && !(record.net->pos.is_stationary() && record.net->apos.is_stationary());
  if (record.motion == MotionKind::missile || is_moving) {
    throw LuaError(fmt::format("{} is linked again each time that it moves; set 'solid' and 'visible'",
                               entity_label(level, self)));
  }
  level.unlink(self);
}

void declare_names(Api& api) {
  api.property(
      {.value = "alive",
       .binds = "Level::alive",
       .help = "False once the entity is freed. Then only this, `number`, `in_play` and `is_player` can be read.",
       .readable_when_dead = true},
      [](const Level& level, Entity self) { return level.alive(self); });
  api.property({.value = "number", .help = "For a player, the client number.", .readable_when_dead = true},
               [](const Level& /*level*/, Entity self) { return self.slot; });
  api.property({.value = "classname", .binds = "Level::classname"},
               [](const Level& level, Entity self) { return level.classname(self); });
  api.property({.value = "in_play",
                .binds = "in_play",
                .help = "False if it is freed, or remains only so that clients see its explosion or pickup.",
                .readable_when_dead = true},
               in_play);
  api.property({.value = "spawnflags", .binds = "Level::spawnflags"},
               [](const Level& level, Entity self) { return level.spawnflags(self); });
  api.property(
      {.value = "targetname?",
       .on = EntityFilter::non_player,
       .binds = "Level::targetname Level::set_targetname",
       .cost = cost_of_renaming},
      [](const Level& level, Entity self) { return unless_empty(level.targetname(self)); },
      [](Level& level, Entity self, std::string_view name) { level.set_targetname(self, name); });
  api.property(
      {.value = "target?",
       .on = EntityFilter::non_player,
       .binds = "Level::target Level::set_target",
       .cost = cost_of_renaming},
      [](const Level& level, Entity self) { return unless_empty(level.target(self)); }, set_target);
}

void declare_body(Api& api) {
  api.property({.value = "origin", .binds = "Level::shared Level::set_origin"}, get_origin, set_origin);
  api.property({.value = "angles", .binds = "Level::shared set_view", .help = "For a player, the view angles."},
               get_angles, set_angles);
  api.property({.value = "velocity",
                .binds = "velocity_of set_velocity Level::instant_velocity",
                .help = "Can be set on players, missiles and items."},
               velocity_of, set_velocity);
  api.property({.value = "old_origin", .binds = "Level::old_origin", .help = "Where its latest turn moved it from."},
               [](const Level& level, Entity self) { return level.old_origin(self); });
  api.property(
      {.value = "center", .binds = "Level::shared", .help = "The middle of its box."},
      [](const Level& level, Entity self) { return level.shared(self).origin + center(level.shared(self).box); });
  api.property({.value = "mins", .on = EntityFilter::non_player, .binds = "Level::shared"}, get_corner<&Bounds::mins>,
               set_corner<&Bounds::mins>);
  api.property({.value = "maxs", .on = EntityFilter::non_player, .binds = "Level::shared"}, get_corner<&Bounds::maxs>,
               set_corner<&Bounds::maxs>);
  api.property({.value = "solid", .on = EntityFilter::non_player, .binds = "Level::shared"}, get_solid, set_solid);
  api.property(
      {.value = "linked",
       .on = EntityFilter::non_player,
       .binds = "Level::link Level::unlink",
       .help = "Whether it is in the world, to be hit, touched and seen."},
      [](const Level& level, Entity self) { return level.shared(self).link.linked; }, set_linked);
  api.property(
      {.value = "owner?",
       .on = EntityFilter::mod_class,
       .binds = "Level::shared",
       .help = "A trace that ignores the owner ignores this entity too. Can be set on a mod's classes."},
      [](const Level& level, Entity self) { return level.shared(self).owner; },
      [](Level& level, Entity self, Entity owner) {
        level.shared(self).owner = owner;
        relink(level, self);
      });
}

}  // namespace

void declare_entity_properties(Api& api) {
  constexpr int last_frame_sent = 0xFFFF;
  declare_names(api);
  declare_body(api);
  api.property(
      {.value = "health", .binds = "Level::health Level::set_health"},
      [](const Level& level, Entity self) { return level.health(self); }, set_health);
  api.property({.value = "damageable", .on = EntityFilter::non_player, .binds = "Level::has Level::set"},
               get_trait<Trait::damageable>, set_trait<Trait::damageable>);
  api.property({.value = "god", .binds = "Level::has Level::set"}, get_trait<Trait::god>, set_trait<Trait::god>);
  api.property({.value = "no_knockback", .on = EntityFilter::player, .binds = "Level::has Level::set"},
               get_trait<Trait::no_knockback>, set_trait<Trait::no_knockback>);
  api.property(
      {.value = {"frame", 0, last_frame_sent},
       .on = EntityFilter::mod_class,
       .binds = "Level::net Level::find_net",
       .help = "Of its model's animation. Can be set on a mod's classes."},
      [](const Level& level, Entity self) { return level.find_net(self) != nullptr ? net_of(level, self).frame : 0; },
      [](Level& level, Entity self, int frame) { net_with_angles(level, self).frame = frame; });
  api.property({.value = "next_think", .binds = "Level::next_think"}, [](const Level& level, Entity self) {
    return level.next_think(self) != 0ms ? std::optional(level.next_think(self)) : std::nullopt;
  });
  api.property(
      {.value = Argument("parts").typed("table"),
       .binds = "field_of set_field_of Level::player_state",
       .help = "The game's own state, as in `door.parts.mover.state`. The manual lists what can be set in it."},
      [](lua_State* lua, const Level& /*level*/, Entity self) { push_parts(lua, self); });
}

}  // namespace gentity::lua
