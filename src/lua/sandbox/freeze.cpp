#include "lua/sandbox/freeze.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "engine/core/text.hpp"
#include "lua/sandbox/bytecode.hpp"
#include "lua/sandbox/library.hpp"
#include "lua/sandbox/tables.hpp"

namespace gentity::lua {
namespace {

constexpr std::string_view state_advice = "keep what changes in 'state' or in an entity's fields, which are saved";

/// The metamethods that a proxy copies from the original table's metatable.
constexpr std::array forwarded_metamethods{"__add", "__sub",  "__mul",    "__div",      "__mod",   "__pow",
                                           "__unm", "__idiv", "__band",   "__bor",      "__bxor",  "__shl",
                                           "__shr", "__bnot", "__concat", "__len",      "__eq",    "__lt",
                                           "__le",  "__call", "__close",  "__tostring", "__pairs", "__metatable"};

int refuse_change(lua_State* lua) {
  lua_pushglobaltable(lua);
  const std::string name = in_quotes(plain_text(lua, 2));
  throw LuaError(
      lua_rawequal(lua, 1, -1) != 0
          ? fmt::format("the global {} cannot be set after loading; make it local, or {}", name, state_advice)
          : fmt::format("{} cannot be set in a table that was made while loading; {}", name, state_advice));
}

int first_upvalue(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  return 1;
}

/// Calls the table's original `__index` with the proxy as its argument, so that the script never gets the writable
/// copy.
int index_through_proxy(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_pushvalue(lua, 2);
  lua_call(lua, 2, 1);
  return 1;
}

/// The set of tables and functions that a mod can reach. They are listed in a Lua table, which the constructor pushes.
class ReachableObjects {
 public:
  explicit ReachableObjects(lua_State* lua) : lua_(lua), list_(lua_gettop(lua) + 1) { lua_newtable(lua); }

  /// Pops a value, and lists it if it is a table or function that has not been seen.
  void add() {
    const bool is_new =
        (lua_istable(lua_, -1) || lua_isfunction(lua_, -1)) && seen_.insert(lua_topointer(lua_, -1)).second;
    if (is_new) return lua_rawseti(lua_, list_, std::ssize(seen_));
    lua_pop(lua_, 1);
  }

  /// Visits each listed object of this Lua type, even those added during the walk. `visit` gets its stack index.
  void for_each(int type, const auto& visit) {
    for (lua_Integer at = 1; at <= std::ssize(seen_); ++at) {
      const int top = lua_gettop(lua_);
      if (const int found = lua_rawgeti(lua_, list_, at); type == LUA_TNONE || found == type) visit(top + 1);
      lua_settop(lua_, top);
    }
  }

  void follow_references() {
    for_each(LUA_TNONE, [&](int object) {
      if (lua_isfunction(lua_, object)) {
        for (int upvalue = 1; lua_getupvalue(lua_, object, upvalue) != nullptr; ++upvalue) add();
        return;
      }
      if (lua_getmetatable(lua_, object) != 0) add();
      for (lua_pushnil(lua_); lua_next(lua_, object) != 0; add()) {
        add();
        lua_pushvalue(lua_, -1);
      }
    });
  }

 private:
  lua_State* lua_;
  int list_;
  std::unordered_set<const void*> seen_;
};

std::optional<Diagnostic> find_mutable_upvalue(lua_State* lua, int function) {
  if (lua_iscfunction(lua, function) != 0) {
    // A library function's only upvalue is another function, and that of the API's points to its declaration. An
    // iterator's upvalues hold its position, which changes.
    if (lua_getupvalue(lua, function, 1) == nullptr || lua_isfunction(lua, -1)) return std::nullopt;
    if (lua_islightuserdata(lua, -1) && TaggedUserdata::at(lua, -1).tag == TaggedUserdata::Tag::none)
      return std::nullopt;
    return Diagnostic{
        .message = fmt::format("an iterator from pairs or gmatch cannot be kept after loading; {}", state_advice)};
  }
  const std::optional<UpvalueAssignment> assignment = first_upvalue_assignment(lua);
  if (!assignment) return std::nullopt;
  return Diagnostic{.message = fmt::format("the variable {} outlives this call, so it cannot change; {}",
                                           in_quotes(lua_getupvalue(lua, function, assignment->upvalue)), state_advice),
                    .line = assignment->line};
}

/// Pushes a copy of the table's entries, which falls back on the table's `__index`.
void push_copy(lua_State* lua, int table) {
  lua_newtable(lua);
  const int copy = lua_gettop(lua);
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_rawset(lua, copy)) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
  }
  lua_newtable(lua);
  if (const int fallback = luaL_getmetafield(lua, table, "__index"); fallback != LUA_TNIL) {
    if (fallback == LUA_TFUNCTION) {
      lua_pushvalue(lua, table);
      lua_pushcclosure(lua, index_through_proxy, 2);
    }
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, copy);
  }
  lua_settop(lua, copy);
}

void push_proxy_metatable(lua_State* lua, int table, int contents) {
  lua_newtable(lua);
  const int metatable = lua_gettop(lua);
  for (const char* field : {"__index", contents_field}) {
    lua_pushvalue(lua, contents);
    lua_setfield(lua, metatable, field);
  }
  set_functions(lua, {{"__newindex", guarded<refuse_change>}});
  lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, table)));
  lua_pushcclosure(lua, first_upvalue, 1);
  lua_setfield(lua, metatable, "__len");
  if (lua_getmetatable(lua, table) == 0) lua_pushboolean(lua, 0);
  lua_setfield(lua, metatable, "__metatable");
  for (const char* field : forwarded_metamethods) {
    if (luaL_getmetafield(lua, table, field) != LUA_TNIL) lua_setfield(lua, metatable, field);
  }
}

}  // namespace

std::optional<Diagnostic> freeze(Sandbox& sandbox, std::span<const int> references) {
  lua_State* lua = sandbox.lua();
  const int top = lua_gettop(lua);
  ReachableObjects reachable(lua);
  lua_pushglobaltable(lua);
  reachable.add();
  // Any string leads to the `string` library through its metatable, even if the global was removed.
  lua_pushliteral(lua, "");
  luaL_getmetafield(lua, -1, "__index");
  reachable.add();
  for (const int reference : references) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    reachable.add();
  }
  reachable.follow_references();

  std::optional<Diagnostic> first;
  reachable.for_each(LUA_TFUNCTION, [&](int function) {
    std::optional<Diagnostic> fault = find_mutable_upvalue(lua, function);
    if (!fault || (first && std::tie(first->line, first->message) < std::tie(fault->line, fault->message))) return;
    first = std::move(fault);
  });

  // A table may be another's metatable, so all are copied before any is emptied.
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, proxies_table);
  const int proxies = lua_gettop(lua);
  const int metatables = proxies + 1;
  lua_newtable(lua);
  reachable.for_each(LUA_TTABLE, [&](int table) {
    push_copy(lua, table);
    lua_pushvalue(lua, table);
    push_proxy_metatable(lua, table, table + 1);
    lua_rawset(lua, metatables);
    lua_pushvalue(lua, table);
    lua_rawset(lua, proxies);
  });
  reachable.for_each(LUA_TTABLE, [&](int table) {
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_rawset(lua, table)) {
      lua_copy(lua, -2, -1);
      lua_pushnil(lua);
    }
    lua_pushvalue(lua, table);
    lua_rawget(lua, metatables);
    lua_setmetatable(lua, table);
  });
  lua_settop(lua, top);
  sandbox.temporaries.keep();
  return first;
}

}  // namespace gentity::lua
