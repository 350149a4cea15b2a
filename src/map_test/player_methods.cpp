// A player's deeds, as a test calls them.
#include "lua/arguments.hpp"
#include "lua/handles.hpp"
#include "lua/vectors.hpp"
#include "map_test/engineering.hpp"
#include "map_test/script.hpp"

namespace gentity::map_test {
namespace {

constexpr Time usual_walk = 60s;

Actor actor_of(lua_State* lua) {
  const Entity player = lua::to_entity(lua, 1);
  if (!player || player.slot >= max_clients)
    throw lua::Mistake("a deed is called with a colon, as in player:go_to(...)");
  return {Script::of(lua).stage(), player};
}

Target target_at(lua_State* lua, int index) {
  if (lua_istable(lua, index) || lua::to_vector(lua, index) != nullptr) return lua::vector_at(lua, index, "the place");
  return subject_at(lua, index, "the target");
}

/// For a deed that takes an entity or a name.
template <auto deed>
int with_subject(lua_State* lua) {
  Actor actor = actor_of(lua);
  std::invoke(deed, actor, subject_at(lua, 2, "the target"));
  return 0;
}

/// For one that also takes a point.
template <auto deed>
int with_target(lua_State* lua) {
  Actor actor = actor_of(lua);
  std::invoke(deed, actor, target_at(lua, 2));
  return 0;
}

int walk_to(lua_State* lua) {
  actor_of(lua).walk_to(target_at(lua, 2), span_or(lua, 3, "the time allowed", usual_walk));
  return 0;
}

int turn(lua_State* lua) {
  actor_of(lua).look_along(lua::vector_at(lua, 2, "the angles"));
  return 0;
}

int hold(lua_State* lua) {
  Actor actor = actor_of(lua);
  const std::vector<std::string_view> names = actor.key_names();
  const int count = lua_gettop(lua);
  const bool is_timed = count > 2 && lua_type(lua, count) == LUA_TNUMBER;
  const Command before = actor.habits().keys;
  for (int index = 2; index <= std::max(2, is_timed ? count - 1 : count); ++index) {
    actor.press(names.at(lua::choice_at(lua, index, "key", names)));
  }
  if (!is_timed) return 0;
  actor.stage().play(lua::span_at(lua, count, "the time"));
  actor.habits().keys = before;
  return 0;
}

int stop(lua_State* lua) {
  actor_of(lua).stop();
  return 0;
}

int select(lua_State* lua) {
  actor_of(lua).select(lua::weapon_at(lua, 2));
  return 0;
}

int shoot(lua_State* lua) {
  Actor actor = actor_of(lua);
  const auto target = lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(target_at(lua, 2));
  actor.shoot(target, lua_isnoneornil(lua, 3) ? std::nullopt : std::optional(lua::span_at(lua, 3, "the time")));
  return 0;
}

int plant_dynamite(lua_State* lua) {
  Actor actor = actor_of(lua);
  lua::push_entity(lua, plant(actor, target_at(lua, 2)));
  return 1;
}

/// Makes an input of the player's, which `make` is given the number of.
int apply(lua_State* lua, const auto& make) {
  const Actor actor = actor_of(lua);
  actor.stage().level().apply(make(actor.client()));
  return 0;
}

int command(lua_State* lua) {
  return apply(
      lua, [&](int client) { return input::ClientCommand{client, std::string(lua::text_at(lua, 2, "the command"))}; });
}

int give(lua_State* lua) {
  return apply(lua, [&](int client) {
    return input::Give{
        client, std::string(lua::weapon_at(lua, 2).name),
        lua_isnoneornil(lua, 3) ? -1 : lua::integer_at(lua, 3, "the ammunition", -1, lua::largest_number)};
  });
}

int set(lua_State* lua) {
  return apply(lua, [&](int client) {
    const lua::Options options(lua, 2, {"health", "armor", "god"});
    input::Condition condition{client};
    if (const int at = options.find("health"))
      condition.health = lua::integer_at(lua, at, "health", 1, lua::largest_number);
    if (const int at = options.find("armor"))
      condition.armor = lua::integer_at(lua, at, "armor", 0, lua::largest_number);
    if (const int at = options.find("god")) condition.god = lua::flag_at(lua, at, "god");
    return condition;
  });
}

int leave(lua_State* lua) {
  return apply(lua, [](int client) { return input::Leave{client}; });
}

constexpr auto methods = std::to_array<luaL_Reg>({
    {"go_to", api<with_target<&Actor::go_to>>},
    {"walk_to", api<walk_to>},
    {"touch", api<with_subject<&Actor::touch>>},
    {"pick_up", api<with_subject<&Actor::pick_up>>},
    {"activate", api<with_subject<&Actor::activate>>},
    {"escort", api<with_subject<&Actor::escort>>},
    {"look_at", api<with_target<&Actor::look_at>>},
    {"turn", api<turn>},
    {"hold", api<hold>},
    {"stop", api<stop>},
    {"select", api<select>},
    {"shoot", api<shoot>},
    {"plant", api<plant_dynamite>},
    {"defuse", api<with_subject<defuse>>},
    {"build", api<with_subject<build>>},
    {"command", api<command>},
    {"give", api<give>},
    {"set", api<set>},
    {"leave", api<leave>},
});

}  // namespace

std::span<const luaL_Reg> player_methods() { return methods; }

}  // namespace gentity::map_test
