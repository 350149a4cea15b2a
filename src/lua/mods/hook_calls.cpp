// `mod.on`, and the hooks that both games have.
#include <fmt/core.h>

#include <cmath>

#include "engine/core/text.hpp"
#include "gentity/hooks.hpp"
#include "lua/api/player_values.hpp"
#include "lua/mods/mod_api.hpp"

namespace gentity::lua {

template <>
struct Value<input::Join> {
  static std::string type(TypeBlocks& blocks, Flow /*flow*/) {
    return blocks.add_class("Request", std::array{Argument("client").typed("integer"), Argument("name").typed("string"),
                                                  Argument("user_info").typed("table<string, string>")});
  }
  static void push(lua_State* lua, const input::Join& request) {
    lua_newtable(lua);
    lua_pushinteger(lua, request.client);
    lua_setfield(lua, -2, "client");
    push_text(lua, request.name);
    lua_setfield(lua, -2, "name");
    lua_newtable(lua);
    for (const auto& [key, value] : request.user_info) {
      push_text(lua, value);
      lua_setfield(lua, -2, lowercase(key).c_str());
    }
    lua_setfield(lua, -2, "user_info");
  }
};

namespace {

/// A Lua mod's new code has taken over.
struct Reload {
  static constexpr std::string_view hook_name = "reload";
};

void mod_on(Registry& registry, std::string_view event, ModFunction handler) {
  const ApiHook& hook = *require_named("event", event, mod_api().hooks, &ApiHook::name);
  if (event == hook::Start::hook_name) return handler.mod->start_hooks.push_back(handler);
  if (event == Reload::hook_name) return handler.mod->reload_hooks.push_back(handler);
  registry.add_hook(event, [&hook, handler](Level& level, void* raised) { run_handler(level, hook, handler, raised); });
}

void read_refusal(lua_State* lua, void* raised) {
  auto& event = *static_cast<hook::Connect*>(raised);
  if (event.vetoed) event.reason = fmt::format("{} refuses this client", ModSandbox::of(lua).name);
  if (lua_type(lua, -1) != LUA_TSTRING) return;
  event.reason = lua_tostring(lua, -1);
  event.vetoed = true;
}

void read_amount(lua_State* lua, void* raised) {
  auto& event = *static_cast<hook::Damage*>(raised);
  if (!Sandbox::of(lua).level().alive(event.target)) event.vetoed = true;
  if (event.vetoed || lua_type(lua, -1) != LUA_TNUMBER) return;
  const double amount = lua_tonumber(lua, -1);
  if (std::isnan(amount)) throw LuaError("the 'damage' hook returned NaN");
  event.hit.amount = static_cast<int>(std::clamp(amount, 0.0, largest_number));
  event.vetoed = event.hit.amount == 0;
}

void declare_client_hooks(Api& api) {
  using namespace hook;  // NOLINT(google-build-using-namespace): for this list alone
  api.hook({.arguments = {"request"},
            .help = "A client asks to join. Return false or a reason to refuse.",
            .returns = "string|false|nil",
            .read = read_refusal,
            .why_read_only = "the 'connect' hook may only look, since a refused client must leave no trace"},
           &Connect::request);
  api.hook({.arguments = {"player"}, .help = "A player has joined."}, &Join::player);
  api.hook({.arguments = {"player"}, .help = "A player has changed their user info."}, &UserInfo::player);
  api.hook({.arguments = {"player"}, .help = "A player is about to leave."}, &Leave::player);
  api.hook({.arguments = {"player", "key"}, .help = "A player has pressed a key."}, &Press::player, &Press::key);
  api.hook({.arguments = {"player", "verb", "words"}, .help = "A client has sent a command."}, &hook::Command::player,
           &hook::Command::verb, &hook::Command::words);
  api.hook({.arguments = {"player", "text", "verb"}, .help = "A client has sent say, say_team or tell."}, &Chat::player,
           &Chat::text, &Chat::verb);
  api.hook({.arguments = {"verb", "words"}, .help = "The console has sent a command that some mod has."},
           &Console::verb, &Console::words);
}

void declare_combat_hooks(Api& api) {
  using namespace hook;  // NOLINT(google-build-using-namespace): for this list alone
  api.hook({.arguments = {"player"}, .help = "A life has begun."}, &PlayerSpawn::player);
  api.hook({.arguments = {"player", "hit"}, .help = "A player has died or fallen wounded."}, &Death::player,
           &Death::hit);
  api.hook({.arguments = {"target", "hit"},
            .help = "An entity is hit, before armor and protection. Return a number to change the amount.",
            .returns = "number|false|nil",
            .read = read_amount},
           &Damage::target, &Damage::hit);
  api.hook({.arguments = {"target", "hit"}, .help = "A hit would kill, after armor and protection."},
           &LethalDamage::target, &LethalDamage::hit);
  api.hook({.arguments = {"player", "weapon"}, .help = "A weapon in the hand is about to go off."}, &Fire::player,
           &Fire::weapon);
  api.hook({.arguments = {"missile", "shooter?"}, .help = "A missile has been launched and set up."}, &Launch::missile,
           &Launch::shooter);
  api.hook({.arguments = {"player", "item"}, .help = "A player is about to take an item or an objective."},
           &Pickup::player, &Pickup::item);
}

}  // namespace

void run_handler(Level& level, const ApiHook& hook, const ModFunction& handler, void* event) {
  Entity subject;
  const auto push_event = [&](lua_State* lua) {
    const int first = lua_gettop(lua) + 1;
    hook.push(lua, event);
    subject = to_entity(lua, first);
  };
  const auto read = [&](lua_State* lua) {
    if (hook.vetoed != nullptr && lua_isboolean(lua, -1) && lua_toboolean(lua, -1) == 0) hook.vetoed(event) = true;
    if (hook.read != nullptr) hook.read(lua, event);
  };
  const char* const outer = handler.mod->why_read_only;
  if (hook.why_read_only != nullptr) handler.mod->why_read_only = hook.why_read_only;
  invoke_in_scope(level, handler, push_event, read);
  handler.mod->why_read_only = outer;
  if (hook.vetoed == nullptr || !hook.vetoed(event) || hook.why_read_only != nullptr || !level.logging()) return;
  level.log("veto", subject, with_location(handler.mod->name, handler.line, hook.name));
}

void declare_hook_calls(Api& api) {
  api.function({.name = "mod.on", .arguments = {"event", "hook"}, .binds = "Registry::on", .help = "Declares a hook."},
               mod_on);
  api.hook<hook::Start>({.help = "The map has spawned, or the mod is new to a running level."});
  api.hook<Reload>({.help = "The mod's new code has taken over."});
  api.hook<hook::Frame>({.help = "The entities have had their turns."});
  api.hook({.arguments = {"winner"}, .help = "The round is decided."}, &hook::Finish::winner);
  declare_client_hooks(api);
  declare_combat_hooks(api);
}

}  // namespace gentity::lua
