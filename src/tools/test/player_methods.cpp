// The Lua methods of a test's player, such as `player:go_to()`.
#include "gentity/player.hpp"
#include "lua/api/api.hpp"
#include "plan/demolition.hpp"
#include "plan/engineering.hpp"
#include "plan/spawning.hpp"
#include "tools/test/test_sandbox.hpp"

namespace gentity::map_test {
namespace {

plan::Actor player_or_bot_of(lua_State* lua) {
  const Entity player = lua::to_entity(lua, 1);
  if (!player || player.slot >= max_clients)
    throw lua::LuaError("a deed is called with a colon, as in player:go_to(...)");
  return {TestSandbox::of(lua).test_level(), player};
}

plan::Actor actor_of(lua_State* lua) {
  plan::Actor player = player_or_bot_of(lua);
  if (is_bot(player.level(), lua::to_entity(lua, 1))) {
    throw lua::LuaError("a bot chooses its own deeds; it takes only go_to, command, give, set and leave");
  }
  return player;
}

int player_go_to(lua_State* lua) {
  player_or_bot_of(lua).go_to(target_at(lua, 2));
  return 0;
}

/// Binds a deed whose argument is an entity or a name.
template <auto deed>
int with_subject(lua_State* lua) {
  plan::Actor player = actor_of(lua);
  std::invoke(deed, player, subject_at(lua, 2, "the target"));
  return 0;
}

/// Binds a deed whose argument is an entity, a name or a point.
template <auto deed>
int with_target(lua_State* lua) {
  plan::Actor player = actor_of(lua);
  std::invoke(deed, player, target_at(lua, 2));
  return 0;
}

int player_walk_to(lua_State* lua) {
  const auto within = lua_isnoneornil(lua, 3) ? std::nullopt : std::optional(timeout_at(lua, 3));
  actor_of(lua).walk_to(target_at(lua, 2), within);
  return 0;
}

int player_turn(lua_State* lua) {
  actor_of(lua).look_along(lua::vector_at(lua, 2, "the angles"));
  return 0;
}

int player_hold(lua_State* lua) {
  plan::Actor player = actor_of(lua);
  const std::vector<std::string_view> names = player.key_names();
  const int count = lua_gettop(lua);
  const bool is_timed = count > 2 && lua_type(lua, count) == LUA_TNUMBER;
  const Command before = player.controls().keys;
  for (int index = 2; index <= std::max(2, is_timed ? count - 1 : count); ++index) {
    player.press(names.at(lua::choice_at(lua, index, "key", names)));
  }
  if (!is_timed) return 0;
  player.playthrough().play(lua::duration_at(lua, count, "the time"));
  player.controls().keys = before;
  return 0;
}

int player_stop(lua_State* lua) {
  actor_of(lua).stop();
  return 0;
}

int player_select(lua_State* lua) {
  actor_of(lua).select(lua::weapon_at(lua, 2));
  return 0;
}

int player_shoot(lua_State* lua) {
  plan::Actor player = actor_of(lua);
  const auto target = lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(target_at(lua, 2));
  player.shoot(target, lua_isnoneornil(lua, 3) ? std::nullopt : std::optional(lua::duration_at(lua, 3, "the time")));
  return 0;
}

int player_plant(lua_State* lua) {
  plan::Actor player = actor_of(lua);
  lua::push_entity(lua, plant(player, target_at(lua, 2)));
  return 1;
}

/// Binds a deed that can call a Lua function before its last step.
template <auto deed, auto read_target>
int with_last_step(lua_State* lua) {
  constexpr int index = 3;
  plan::Actor player = actor_of(lua);
  plan::BeforeLastStep before;
  if (!lua_isnoneornil(lua, index)) {
    if (!lua_isfunction(lua, index)) lua::refuse(lua, index, "what comes before the last step", "a function");
    before = [lua] {
      lua_pushvalue(lua, index);
      lua_call(lua, 0, 0);
      // This fails if the function has made the player leave.
      actor_of(lua);
    };
  }
  deed(player, read_target(lua, 2), before);
  return 0;
}

Entity entity_target_at(lua_State* lua, int index) { return subject_at(lua, index, "the target"); }

int player_respawn(lua_State* lua) {
  plan::Actor player = actor_of(lua);
  respawn(player, lua_isnoneornil(lua, 2) ? "" : lua::text_at(lua, 2, "the spawn area"));
  return 0;
}

/// Applies the input that `make` builds from the player's client number.
int apply(lua_State* lua, const auto& make) {
  const plan::Actor player = player_or_bot_of(lua);
  player.level().apply(make(player.client()));
  return 0;
}

int player_command(lua_State* lua) {
  return apply(
      lua, [&](int client) { return input::ClientCommand{client, std::string(lua::text_at(lua, 2, "the command"))}; });
}

int player_give(lua_State* lua) {
  return apply(lua, [&](int client) {
    return input::Give{
        client, std::string(lua::weapon_at(lua, 2).name),
        lua_isnoneornil(lua, 3) ? -1 : lua::integer_at(lua, 3, "the ammunition", -1, lua::largest_number)};
  });
}

int player_set(lua_State* lua) {
  return apply(lua, [&](int client) {
    const lua::OptionTable options(lua, 2, {"health", "armor", "god"});
    input::Condition condition{client};
    if (const int at = options.find("health"))
      condition.health = lua::integer_at(lua, at, "health", 1, lua::largest_number);
    if (const int at = options.find("armor"))
      condition.armor = lua::integer_at(lua, at, "armor", 0, lua::largest_number);
    if (const int at = options.find("god")) condition.god = lua::boolean_at(lua, at, "god");
    return condition;
  });
}

int player_leave(lua_State* lua) {
  return apply(lua, [](int client) { return input::Leave{client}; });
}

constexpr auto player_method_table = std::to_array<luaL_Reg>({
    {"go_to", api<player_go_to>},
    {"walk_to", api<player_walk_to>},
    {"touch", api<with_subject<&plan::Actor::touch>>},
    {"pick_up", api<with_subject<&plan::Actor::pick_up>>},
    {"activate", api<with_subject<&plan::Actor::activate>>},
    {"escort", api<with_subject<&plan::Actor::escort>>},
    {"look_at", api<with_target<&plan::Actor::look_at>>},
    {"turn", api<player_turn>},
    {"hold", api<player_hold>},
    {"stop", api<player_stop>},
    {"select", api<player_select>},
    {"shoot", api<player_shoot>},
    {"plant", api<player_plant>},
    {"defuse", api<with_subject<plan::defuse>>},
    {"build", api<with_last_step<plan::build, entity_target_at>>},
    {"begin_building", api<with_subject<plan::begin_building>>},
    {"repair", api<with_subject<plan::repair>>},
    {"satchel", api<with_last_step<plan::satchel, target_at>>},
    {"destroy", api<with_last_step<plan::destroy, entity_target_at>>},
    {"respawn", api<player_respawn>},
    {"command", api<player_command>},
    {"give", api<player_give>},
    {"set", api<player_set>},
    {"leave", api<player_leave>},
    {"doing", api<player_doing>},
});

}  // namespace

std::span<const luaL_Reg> player_methods() { return player_method_table; }

}  // namespace gentity::map_test
