#include "lua/api/part_views.hpp"

#include "engine/core/text.hpp"
#include "engine/level/field_search.hpp"
#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/tables.hpp"
#include "lua/sandbox/vectors.hpp"

namespace gentity::lua {
namespace {

constexpr const char* view_metatable = "parts";
/// What one search through an entity's parts counts as, in instructions.
constexpr std::int64_t cost_of_field_search = 100;

struct PartView {
  Entity entity;
  FieldPath path;
};

/// Pushes a view as a userdata. Its user value is the path, with a line feed after each name.
void push_view(lua_State* lua, const PartView& view) {
  new (lua_newuserdatauv(lua, sizeof(Entity), 1)) Entity(view.entity);
  luaL_setmetatable(lua, view_metatable);
  push_text(lua, view.path.empty() ? "" : joined(view.path, "\n") + '\n');
  lua_setiuservalue(lua, -2, 1);
}

PartView view_at(lua_State* lua, int index) {
  PartView view{*static_cast<const Entity*>(luaL_checkudata(lua, index, view_metatable))};
  if (!Sandbox::of(lua).level().alive(view.entity)) throw LuaError("the entity that had these parts has been freed");
  lua_getiuservalue(lua, index, 1);
  for (std::string_view rest = text_at(lua, -1, "a path"); !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
    view.path.emplace_back(rest.substr(0, rest.find('\n')));
  }
  lua_pop(lua, 1);
  return view;
}

/// Returns the view at stack index 1, extended by the name at index 2.
PartView member_of_view(lua_State* lua) {
  PartView view = view_at(lua, 1);
  view.path.push_back(lua_isinteger(lua, 2) != 0 ? std::to_string(lua_tointeger(lua, 2))
                                                 : std::string(text_at(lua, 2, "the name of a field")));
  if (view.path.back().empty()) refuse(lua, 2, "the name of a field", "a word");
  return view;
}

FoundField find_in_view(lua_State* lua, const PartView& view) {
  Sandbox::of(lua).charge(cost_of_field_search);
  return find_field(Sandbox::of(lua).level(), view.entity, view.path);
}

void push_found(lua_State* lua, const PartView& view, const FoundField& found) {
  if (found.kind == FoundField::Kind::group) return push_view(lua, view);
  found.kind == FoundField::Kind::value ? push_field_value(lua, found.value) : lua_pushnil(lua);
}

/// Takes the new value of the field `what` from the stack.
FieldMaker field_maker(lua_State* lua, int index, std::string_view what) {
  return [=](const FieldValue& old, const NumberRange& range) -> FieldValue {
    Sandbox::of(lua).charge(2 * cost_of_field_search);
    if (std::holds_alternative<std::string>(old)) return std::string(text_at(lua, index, what));
    if (std::holds_alternative<Vec3>(old)) return vector_at(lua, index, what);
    // Parts present their bools as integers, so a Lua boolean is accepted as 0 or 1.
    const double number = lua_isboolean(lua, index)
                              ? std::clamp<double>(lua_toboolean(lua, index), range.low, range.high)
                              : number_at(lua, index, what, range.low, range.high);
    if (std::holds_alternative<float>(old)) return static_cast<float>(number);
    return static_cast<std::int64_t>(number);
  };
}

int view_index(lua_State* lua) {
  const PartView view = member_of_view(lua);
  const FoundField found = find_in_view(lua, view);
  // A part that the entity lacks is nil, and so is what lies past the end of a list.
  if (found.kind == FoundField::Kind::nothing && view.path.size() > 1 && !found.in_list) {
    refuse_name("field", view.path.back(), found.siblings);
  }
  push_found(lua, view, found);
  return 1;
}

int view_newindex(lua_State* lua) {
  const PartView view = member_of_view(lua);
  write_field(Sandbox::of(lua).level_to_change(), view.entity, view.path, field_maker(lua, 3, view.path.back()));
  return 0;
}

/// Returns the view at stack index 1, extended by a name that no field has. A search for it lists all fields as
/// siblings.
PartView past_all_members(lua_State* lua) {
  PartView view = view_at(lua, 1);
  view.path.emplace_back("\n");
  return view;
}

/// Implements `pairs` over a copy of the fields that have a value.
int view_pairs(lua_State* lua) {
  PartView view = past_all_members(lua);
  const FoundField listing = find_in_view(lua, view);
  lua_getfield(lua, LUA_REGISTRYINDEX, "pairs");
  lua_newtable(lua);
  for (const std::string& name : listing.siblings) {
    listing.in_list ? lua_pushinteger(lua, leading_int(name)) : push_text(lua, name);
    view.path.back() = name;
    push_found(lua, view, find_in_view(lua, view));
    lua_rawset(lua, -3);
  }
  lua_call(lua, 1, 3);
  return 3;
}

int view_length(lua_State* lua) {
  const FoundField listing = find_in_view(lua, past_all_members(lua));
  lua_pushinteger(lua, listing.in_list ? std::ssize(listing.siblings) : 0);
  return 1;
}

}  // namespace

void open_part_views(lua_State* lua) {
  lua_getglobal(lua, "pairs");
  lua_setfield(lua, LUA_REGISTRYINDEX, "pairs");
  luaL_newmetatable(lua, view_metatable);
  set_functions(lua, {{"__index", guarded<view_index>},
                      {"__newindex", guarded<view_newindex>},
                      {"__pairs", guarded<view_pairs>},
                      {"__len", guarded<view_length>}});
  lua_pop(lua, 1);
}

void push_parts(lua_State* lua, Entity entity) { push_view(lua, {entity}); }

bool push_game_key(lua_State* lua, Entity entity, std::string_view name) {
  const PartView view{entity, {"", std::string(name)}};
  const FoundField found = find_in_view(lua, view);
  if (found.kind != FoundField::Kind::nothing) push_found(lua, view, found);
  return found.kind != FoundField::Kind::nothing;
}

bool set_game_key(lua_State* lua, Entity entity, std::string_view name, int index) {
  Sandbox::of(lua).charge(cost_of_field_search);
  return write_key(Sandbox::of(lua).level_to_change(), entity, name, field_maker(lua, index, name));
}

void push_field_value(lua_State* lua, const FieldValue& value) {
  std::visit(
      [&]<class T>(const T& held) {
        if constexpr (std::is_same_v<T, float>) {
          push_key_number(lua, held);
        } else {
          push_value(lua, held);
        }
      },
      value);
}

}  // namespace gentity::lua
