#include "lua/handles.hpp"

#include <fmt/core.h>

#include "core/keys.hpp"
#include "game/callbacks.hpp"
#include "lua/arguments.hpp"
#include "lua/part_views.hpp"
#include "lua/tables.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

/// The first properties, `alive` and `number`, can be read from a dead handle.
constexpr std::size_t properties_of_the_dead = 2;

struct Slot {
  const Member* member = nullptr;
  Value* value = nullptr;
};

Slot find_slot(const Level& level, Entity self, std::string_view name) {
  Slot slot;
  find_members(level, self, [&](Members& members) {
    const std::vector<Member>& declared = members.schema->members;
    const auto found = std::ranges::find(declared, name, &Member::name);
    if (found != declared.end()) slot = {&*found, &members.values[found - declared.begin()]};
    return slot.value != nullptr;
  });
  return slot;
}

/// A position among the properties and then the methods, from 1; or 0.
std::size_t common_name(lua_State* lua, std::string_view name) {
  return Sandbox::of(lua).entity_names.find(std::bit_cast<std::uint64_t>(name.data()));
}

[[noreturn]] void refuse_dead(Entity entity, std::string_view what) {
  throw Mistake(fmt::format("{}: entity {} has been freed; ask `.alive` first", what, entity.slot));
}

[[noreturn]] void refuse_field(lua_State* lua, Entity self, std::string_view name) {
  constexpr int cost = 1000;
  Sandbox::of(lua).charge(cost);
  const Level& level = Sandbox::of(lua).level();
  std::vector<std::string> names;
  for (const Property& property : entity_properties()) names.emplace_back(property.name);
  for (const luaL_Reg& method : entity_methods()) names.emplace_back(method.name);
  for (detail::PartHeader* header = record_of(level, self).parts; header != nullptr; header = header->next) {
    const PartType& type = level.state().definitions.part_at(header->type);
    if (type.schema == nullptr) {
      for (const KeyDescription& key : describe_keys(type)) names.push_back(key.name);
    }
  }
  find_members(level, self, [&](const Members& members) {
    for (const Member& member : members.schema->members) names.push_back(member.name);
    return false;
  });
  refuse_name(fmt::format("{} field", level.classname(self)), name, names);
}

int read(lua_State* lua) {
  const Entity self = to_entity(lua, 1);
  if (!self) return read_stored(lua);
  const Level& level = Sandbox::of(lua).level();
  const std::string_view name = text_at(lua, 2, "the name of an entity's field");
  const bool alive = level.alive(self);
  if (const auto [member, value] = alive ? find_slot(level, self, name) : Slot{}; value != nullptr) {
    push_member(lua, *member, *value);
    return 1;
  }

  const std::span<const Property> properties = entity_properties();
  const std::size_t common = common_name(lua, name);
  if (common > properties.size()) {
    lua_pushcfunction(lua, entity_methods()[common - properties.size() - 1].func);
  } else if (!alive && (common == 0 || common > properties_of_the_dead)) {
    refuse_dead(self, fmt::format("cannot read `{}`", name));
  } else if (common != 0) {
    properties[common - 1].get(lua, level, self);
  } else if (!push_game_key(lua, self, name)) {
    refuse_field(lua, self, name);
  }
  return 1;
}

Value key_value_at(lua_State* lua, int index, const Member& key) {
  if (std::holds_alternative<bool>(key.initial)) return flag_at(lua, index, key.name);
  if (std::holds_alternative<Vec3>(key.initial)) return vector_at(lua, index, key.name);
  if (std::holds_alternative<std::string>(key.initial)) return std::string(text_at(lua, index, key.name));
  return double{static_cast<float>(number_at(lua, index, key.name, -longest_ms, longest_ms))};
}

int write(lua_State* lua) {
  const Entity self = to_entity(lua, 1);
  if (!self) return write_stored(lua);
  Level& level = Sandbox::of(lua).level_to_change();
  const std::string_view name = text_at(lua, 2, "the name of an entity's field");
  if (!level.alive(self)) refuse_dead(self, fmt::format("cannot set `{}`", name));
  if (const auto [member, value] = find_slot(level, self, name); value != nullptr) {
    if (member->is_key && self == world_entity) throw Mistake("a setting or a key of the world is not set this way");
    // Fields count against no budget, so they must stay small.
    if (lua_type(lua, 3) == LUA_TSTRING) text_at(lua, 3, name);
    *value = member->is_key ? key_value_at(lua, 3, *member) : value_at(lua, 3);
    return 0;
  }

  const std::span<const Property> properties = entity_properties();
  if (const std::size_t common = common_name(lua, name); common != 0) {
    if (common > properties.size() || properties[common - 1].set == nullptr) {
      throw Mistake(fmt::format("`{}` is read-only", name));
    }
    require_kind(level, self, properties[common - 1].settable_on, name);
    properties[common - 1].set(lua, level, self);
  } else if (!set_game_key(lua, self, name, 3)) {
    refuse_field(lua, self, name);
  }
  return 0;
}

}  // namespace

void open_handles(lua_State* lua) {
  std::uint16_t count = 0;
  const auto add_name = [&](const char* name) {
    Sandbox::of(lua).entity_names.set(std::bit_cast<std::uint64_t>(lua_pushstring(lua, name)), ++count);
    // Kept for good, so that the address stays this name's.
    luaL_ref(lua, LUA_REGISTRYINDEX);
  };
  for (const Property& property : entity_properties()) add_name(property.name);
  for (const luaL_Reg& method : entity_methods()) add_name(method.name);

  // Every light userdata has this one metatable.
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  set_functions(lua, {{"__index", guarded<read>}, {"__newindex", guarded<write>}, {"__len", guarded<stored_length>}});
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
  open_part_views(lua);
}

Entity entity_at(lua_State* lua, int index, std::string_view what) {
  const Entity entity = to_entity(lua, index);
  if (!entity) refuse(lua, index, what, "an entity");
  if (!Sandbox::of(lua).level().alive(entity)) refuse_dead(entity, what);
  return entity;
}

Entity optional_entity_at(lua_State* lua, int index, std::string_view what) {
  if (index == 0 || lua_toboolean(lua, index) == 0) return {};
  const Entity entity = to_entity(lua, index);
  if (!entity) refuse(lua, index, what, "an entity or nil");
  return entity;
}

void push_entities(lua_State* lua, std::span<const Entity> entities) {
  Sandbox::of(lua).charge(std::ssize(entities));
  lua_createtable(lua, static_cast<int>(entities.size()), 0);
  for (lua_Integer count = 0; const Entity entity : entities) {
    push_entity(lua, entity);
    lua_rawseti(lua, -2, ++count);
  }
}

void require_kind(const Level& level, Entity entity, Kind kind, std::string_view what) {
  const bool is_player = entity.slot < max_clients;
  std::string_view wanted;
  if (kind == Kind::player && !is_player) wanted = "players";
  if (kind == Kind::thing && (is_player || entity == world_entity))
    wanted = "entities other than players and the world";
  if (kind == Kind::own && own_members(level, entity) == nullptr) wanted = "entities of a mod's own classes";
  if (!wanted.empty()) throw Mistake(fmt::format("`{}` is for {}, not for {}", what, wanted, label(level, entity)));
}

}  // namespace gentity::lua
