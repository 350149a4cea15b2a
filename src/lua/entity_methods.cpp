// What a script can do to an entity.
#include <fmt/core.h>

#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "game/client.hpp"
#include "game/lookup.hpp"
#include "game/turn.hpp"
#include "gentity/missile.hpp"
#include "gentity/mover.hpp"
#include "lua/arguments.hpp"
#include "lua/handles.hpp"
#include "lua/messages.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

/// In instructions, for what may run the game's callbacks.
constexpr int cost_of_deed = 100;

struct Subject {
  Level& level;
  Entity self;
};

Subject subject(lua_State* lua, std::string_view method, Kind kind = Kind::any, int cost = cost_of_deed) {
  Sandbox& sandbox = Sandbox::of(lua);
  Level& level = sandbox.level_to_change();
  const Entity self = to_entity(lua, 1);
  if (!self) throw Mistake(fmt::format("call a method with a colon, as in entity:{}()", method));
  if (!level.alive(self)) refuse_dead(self, "cannot call " + in_quotes(method));
  require_kind(level, self, kind, method);
  sandbox.charge(cost);
  return {level, self};
}

/// These do nothing to a dead entity, as in C++.
bool is_gone(lua_State* lua) { return to_entity(lua, 1) && !Sandbox::of(lua).level().alive(to_entity(lua, 1)); }

int think(lua_State* lua) {
  const auto [level, self] = subject(lua, "think", Kind::thing, 0);
  const Time delay = span_at(lua, 2, "the delay in ms");
  const std::string_view name = lua_isnoneornil(lua, 3) ? std::string_view() : text_at(lua, 3, "the name of a think");
  if (!name.empty()) require_kind(level, self, Kind::own, "think(ms, name)");
  if (Members* own = own_members(level, self)) {
    const std::vector<std::string>& names = own->schema->thinks;
    if (!name.empty() && std::ranges::find(names, name) == names.end()) refuse_name("think", name, names);
    if (own->think != name) own->think = name;
  }
  level.think(self, delay);
  return 0;
}

int cancel_think(lua_State* lua) {
  const auto [level, self] = subject(lua, "cancel_think", Kind::thing, 0);
  level.cancel_think(self);
  return 0;
}

int free(lua_State* lua) {
  if (is_gone(lua)) return 0;
  const auto [level, self] = subject(lua, "free", Kind::thing);
  level.free(self);
  return 0;
}

int use(lua_State* lua) {
  if (is_gone(lua)) return 0;
  const auto [level, self] = subject(lua, "use");
  const Entity activator = optional_entity_at(lua, 2, "the activator");
  const Entity other = optional_entity_at(lua, 3, "the firer");
  level.use(self, other ? other : activator, activator);
  return 0;
}

int fire_targets(lua_State* lua) {
  if (is_gone(lua)) return 0;
  const auto [level, self] = subject(lua, "fire_targets");
  level.fire_targets(self, optional_entity_at(lua, 2, "the activator"));
  return 0;
}

int hurt(lua_State* lua) {
  if (is_gone(lua)) return 0;
  const auto [level, self] = subject(lua, "hurt");
  Hit hit{.amount = integer_at(lua, 2, "the amount", 0, largest_number), .point = level.shared(self).origin};
  const Options options(lua, 3, {"attacker", "inflictor", "means", "direction", "point", "no_armor", "no_protection"});
  hit.inflictor = hit.attacker = optional_entity_at(lua, options.find("attacker"), "attacker");
  if (const int at = options.find("inflictor")) hit.inflictor = optional_entity_at(lua, at, "inflictor");
  if (const int at = options.find("means")) hit.means = means_at(lua, at);
  if (const int at = options.find("direction")) hit.direction = vector_at(lua, at, "direction");
  if (const int at = options.find("point")) hit.point = vector_at(lua, at, "point");
  for (const auto& [name, flag] :
       {std::pair("no_armor", damage_flag::no_armor), {"no_protection", damage_flag::no_protection}}) {
    if (const int at = options.find(name); at != 0 && flag_at(lua, at, name)) hit.flags |= flag;
  }
  if (hit.amount > 0) level.damage(self, hit);
  return 0;
}

int has_spawnflag(lua_State* lua) {
  const Level& level = Sandbox::of(lua).level();
  const Record& record = record_of(level, entity_at(lua, 1, "the entity"));
  const std::string_view name = text_at(lua, 2, "the name of a spawnflag");
  const std::vector<Spawnflag>& flags = level.state().definitions.class_at(record.class_index).spawnflags;
  const auto found = std::ranges::find(flags, name, &Spawnflag::name);
  if (found != flags.end()) {
    lua_pushboolean(lua, (record.spawnflags & found->bit) != 0);
    return 1;
  }
  std::vector<std::string> names;
  names.reserve(flags.size());
  for (const Spawnflag& flag : flags) names.push_back(flag.name);
  refuse_name("spawnflag", name, names);
}

int attach(lua_State* lua) {
  const auto [level, self] = subject(lua, "attach", Kind::own);
  const Entity parent = optional_entity_at(lua, 2, "the parent");
  if (parent == self) throw Mistake("an entity cannot be attached to itself");
  level.attach(self, parent, lua_isnoneornil(lua, 3) ? Vec3{} : vector_at(lua, 3, "the offset"));
  return 0;
}

int launch_missile(lua_State* lua) {
  constexpr auto bounces = std::to_array<std::string_view>({"none", "elastic", "half", "soft"});
  const auto [level, self] = subject(lua, "launch", Kind::own);
  if (level.shared(self).brush_model != 0) throw Mistake("a brush entity cannot be launched; see 'move_to'");
  const Options options(
      lua, 2,
      {"velocity", "gravity", "bounce", "weapon", "owner", "damage", "splash_damage", "splash_radius", "means"});
  const auto amount = [&](const char* name) {
    const int at = options.find(name);
    return at != 0 ? integer_at(lua, at, name, 0, largest_number) : 0;
  };
  Missile missile{.parent = optional_entity_at(lua, options.find("owner"), "owner"),
                  .damage = amount("damage"),
                  .splash_damage = amount("splash_damage"),
                  .splash_radius = amount("splash_radius")};
  if (const int at = options.find("bounce"))
    missile.bounce = static_cast<Bounce>(choice_at(lua, at, "bounce", bounces));
  if (const int at = options.find("means")) missile.means = missile.splash_means = means_at(lua, at);
  Trajectory flight{.type = TrajectoryType::linear,
                    .time = level.now(),
                    .delta = vector_at(lua, options.require("velocity"), "velocity")};
  if (const int at = options.find("gravity"); at != 0 && flag_at(lua, at, "gravity"))
    flight.type = TrajectoryType::gravity;
  const int weapon = missile_weapon_at(lua, options.find("weapon"));

  flight.base = level.shared(self).origin;
  launch(level, self, missile, flight);
  level.state().journal.credit_motion(self);
  NetState& net = level.net(self);
  net.weapon = weapon;
  net.other = missile.parent;
  return 0;
}

int explode_missile(lua_State* lua) {
  const auto [level, self] = subject(lua, "explode", Kind::thing);
  if (level.find<Missile>(self) == nullptr)
    throw Mistake(fmt::format("{} is no missile; see 'launch'", label(level, self)));
  if (record_of(level, self).motion == Motion::missile) explode(level, self);
  return 0;
}

int move_to(lua_State* lua) {
  constexpr double longest_move_ms = 1e9;
  const auto [level, self] = subject(lua, "move_to", Kind::own);
  const Vec3 end = vector_at(lua, 2, "the destination");
  const Time duration{integer_at(lua, 3, "the duration in ms", 1, longest_move_ms)};
  gentity::move_to(level, self, end, duration);
  return 0;
}

int warn(lua_State* lua) {
  const auto [level, self] = subject(lua, "warn");
  level.warn(self, "mod-warning", text_at(lua, 2, "the message"));
  return 0;
}

int teleport(lua_State* lua) {
  const auto [level, self] = subject(lua, "teleport", Kind::player);
  const Vec3 origin = vector_at(lua, 2, "the destination");
  const Vec3 angles =
      lua_isnoneornil(lua, 3) ? player_state_of(level, self).view_angles : vector_at(lua, 3, "the angles");
  rules_of(level).teleport(level, self, origin, angles);
  return 0;
}

int give(lua_State* lua) {
  constexpr int most_rounds = 32767;
  const auto [level, self] = subject(lua, "give", Kind::player);
  const std::string weapon(weapon_at(lua, 2).name);
  const int rounds = integer_at(lua, 3, "the ammunition", -1, most_rounds);
  rules_of(level).give(level, self, {static_cast<int>(self.slot), weapon, rounds});
  return 0;
}

int take(lua_State* lua) {
  const auto [level, self] = subject(lua, "take", Kind::player);
  const int weapon = weapon_at(lua, 2).number;
  PlayerState& player = player_state_of(level, self);
  player.weapons &= ~(std::uint64_t{1} << weapon);
  if (player.weapon == weapon) player.weapon = 0;
  return 0;
}

int ammo(lua_State* lua) {
  const Level& level = Sandbox::of(lua).level();
  const Entity self = entity_at(lua, 1, "the player");
  require_kind(level, self, Kind::player, "ammo");
  const int weapon = weapon_at(lua, 2).number;
  if ((player_state_of(level, self).weapons >> weapon & 1) == 0) {
    lua_pushnil(lua);
  } else {
    lua_pushinteger(lua, Sandbox::of(lua).catalog().rounds_of(level, self, weapon));
  }
  return 1;
}

int shoot(lua_State* lua) {
  const auto [level, self] = subject(lua, "shoot", Kind::player, 2 * cost_of_deed);
  rules_of(level).fire(level, self,
                       {.client = static_cast<int>(self.slot),
                        .missile = std::string(text_at(lua, 2, "the missile")),
                        .from = vector_at(lua, 3, "the starting point"),
                        .direction = vector_at(lua, 4, "the direction")});
  return 0;
}

int tell(lua_State* lua) {
  send_text(lua, static_cast<int>(subject(lua, "tell", Kind::player).self.slot), 2);
  return 0;
}

int user_info(lua_State* lua) {
  const Level& level = Sandbox::of(lua).level();
  const Entity self = entity_at(lua, 1, "the player");
  require_kind(level, self, Kind::player, "user_info");
  const std::string_view wanted = text_at(lua, 2, "the key");
  const std::vector<KeyValue>& pairs = level.get<Client>(self).user_info;
  const auto found =
      std::ranges::find_if(pairs, [&](const KeyValue& pair) { return equal_ignoring_case(pair.key, wanted); });
  found != pairs.end() ? push_text(lua, found->value) : lua_pushnil(lua);
  return 1;
}

constexpr auto methods = std::to_array<luaL_Reg>({
    {"think", guarded<think>},
    {"cancel_think", guarded<cancel_think>},
    {"free", guarded<free>},
    {"use", guarded<use>},
    {"fire_targets", guarded<fire_targets>},
    {"hurt", guarded<hurt>},
    {"has_spawnflag", guarded<has_spawnflag>},
    {"attach", guarded<attach>},
    {"launch", guarded<launch_missile>},
    {"explode", guarded<explode_missile>},
    {"move_to", guarded<move_to>},
    {"warn", guarded<warn>},
    {"teleport", guarded<teleport>},
    {"give", guarded<give>},
    {"take", guarded<take>},
    {"ammo", guarded<ammo>},
    {"shoot", guarded<shoot>},
    {"tell", guarded<tell>},
    {"user_info", guarded<user_info>},
});

}  // namespace

std::span<const luaL_Reg> entity_methods() { return methods; }

}  // namespace gentity::lua
