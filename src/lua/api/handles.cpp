#include "lua/api/handles.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/field_search.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/player.hpp"
#include "lua/api/part_views.hpp"
#include "lua/api/subjects.hpp"
#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/tables.hpp"
#include "lua/sandbox/vectors.hpp"

namespace gentity::lua {
namespace {

using ResolvedName = NameCache::ResolvedName;

std::string_view field_name_at(lua_State* lua) { return text_at(lua, 2, "the name of an entity's field"); }

/// Finds what a name refers to on entities of this class. Class 0 stands for a dead entity.
ResolvedName resolve_uncached(const Api& api, const Definitions& definitions, std::uint16_t class_index,
                              std::string_view name) {
  ResolvedName resolved{.class_index = class_index};
  for (const PartType& type : definitions.class_at(class_index).parts) {
    if (schema_of(type) == nullptr) continue;
    const std::vector<FieldDefinition>& members = schema_of(type)->members;
    if (const auto found = std::ranges::find(members, name, &FieldDefinition::name); found != members.end()) {
      resolved.part = static_cast<std::uint32_t>(type.name.hash);
      resolved.member = static_cast<std::int16_t>(found - members.begin());
      return resolved;
    }
  }
  for (const ApiProperty& property : api.properties) {
    if (property.value.name == name) resolved.property = &property;
  }
  for (const ApiFunction& function : api.functions) {
    if (function.is_method && function.short_name == name) resolved.method = &function;
  }
  return resolved;
}

/// Resolves the name at stack index 2, and stores the result in this entry of the cache.
[[gnu::noinline]] void cache_name(lua_State* lua, const Level& level, std::uint16_t class_index, ResolvedName& entry) {
  NameCache& known = Sandbox::of(lua).name_cache;
  if (known.definitions != shared_definitions_of(level)) known = {shared_definitions_of(level)};
  entry = resolve_uncached(*Sandbox::of(lua).api, definitions_of(level), class_index, field_name_at(lua));
  if (entry.method != nullptr) entry.method_reference = reference_of_method(lua, *entry.method);
  entry.name = lua_topointer(lua, 2);
}

/// Resolves the name at stack index 2. `record` is null for a dead entity. The result is valid until the next lookup.
[[gnu::always_inline]] inline const ResolvedName& resolve_name(lua_State* lua, const Level& level,
                                                               const Record* record) {
  NameCache& known = Sandbox::of(lua).name_cache;
  const void* name = lua_topointer(lua, 2);
  const std::uint16_t class_index = record != nullptr ? record->class_index : 0;
  ResolvedName& resolved =
      known.entries[((std::bit_cast<std::uint64_t>(name) + class_index) * golden_ratio >> 48) % known.entries.size()];
  if (known.definitions != shared_definitions_of(level) || name == nullptr || resolved.name != name ||
      resolved.class_index != class_index) {
    cache_name(lua, level, class_index, resolved);
  }
  return resolved;
}

ModFields& mod_fields_of(const Record& record, const ResolvedName& resolved) {
  auto* members = static_cast<ModFields*>(detail::find_part(record, resolved.part));
  if (members == nullptr) throw LuaError("the entity lacks the fields of its class");
  return *members;
}

[[noreturn]] void refuse_field(lua_State* lua, Entity self, std::string_view name) {
  constexpr int cost = 1000;
  Sandbox::of(lua).charge(cost);
  const Level& level = Sandbox::of(lua).level();
  std::vector<std::string> names = key_names_of(level, self);
  const Api& api = *Sandbox::of(lua).api;
  for (const ApiProperty& property : api.properties) names.push_back(property.value.name);
  for (const ApiFunction& function : api.functions) {
    if (function.is_method) names.emplace_back(function.short_name);
  }
  find_mod_fields(level, self, [&](const ModFields& members) {
    for (const FieldDefinition& member : members.schema->members) names.push_back(member.name);
    return false;
  });
  refuse_name(fmt::format("{} field", level.classname(self)), name, names);
}

/// A name that only players have can be a key of another entity's class, such as a door's `speed`.
bool is_for_others(const Level& level, EntityFilter filter, Entity self) {
  return filter == EntityFilter::player && !is_player(level, self);
}

void push_property(lua_State* lua, const Level& level, Entity self, const ApiProperty& property) {
  if (!is_for_others(level, property.on, self)) return property.get(lua, property.getter, level, self);
  if (!push_game_key(lua, self, property.value.name)) lua_pushnil(lua);
}

int handle_index(lua_State* lua) {
  const TaggedUserdata reference = TaggedUserdata::at(lua, 1);
  if (reference.tag == TaggedUserdata::Tag::vector) return read_vector(lua, vector_of(lua, reference));
  if (reference.tag == TaggedUserdata::Tag::obstacle) return read_obstacle(lua);
  if (reference.tag == TaggedUserdata::Tag::table) return read_stored(lua);
  const Entity self = reference.entity();
  const Level& level = Sandbox::of(lua).level();
  const Record* record = find_record(level, self);
  const ResolvedName& resolved = resolve_name(lua, level, record);
  if (resolved.member >= 0) {
    const ModFields& members = mod_fields_of(*record, resolved);
    push_member(lua, members.schema->members[resolved.member], members.values[resolved.member]);
  } else if (resolved.method != nullptr) {
    const bool may_be_key = record != nullptr && is_for_others(level, resolved.method->on, self);
    const int method = resolved.method_reference;
    if (!may_be_key || !push_game_key(lua, self, field_name_at(lua))) lua_rawgeti(lua, LUA_REGISTRYINDEX, method);
  } else if (resolved.property != nullptr && (record != nullptr || resolved.property->readable_when_dead)) {
    push_property(lua, level, self, *resolved.property);
  } else if (record == nullptr) {
    refuse_dead(self, "cannot read " + in_quotes(field_name_at(lua)));
  } else if (!push_game_key(lua, self, field_name_at(lua))) {
    refuse_field(lua, self, field_name_at(lua));
  }
  return 1;
}

StoredValue key_value_at(lua_State* lua, int index, const FieldDefinition& key) {
  if (std::holds_alternative<bool>(key.initial)) return boolean_at(lua, index, key.name);
  if (std::holds_alternative<Vec3>(key.initial)) return vector_at(lua, index, key.name);
  if (std::holds_alternative<std::string>(key.initial)) return std::string(text_at(lua, index, key.name));
  return double{static_cast<float>(number_at(lua, index, key.name, -longest_ms, longest_ms))};
}

void set_member(lua_State* lua, const FieldDefinition& member, StoredValue& value) {
  if (member.is_key) {
    value = key_value_at(lua, assigned_value, member);
  } else if (lua_isinteger(lua, assigned_value) != 0) {
    value = std::int64_t{lua_tointeger(lua, assigned_value)};
  } else {
    // Fields count against no memory budget, so the length of their strings is limited here.
    if (lua_type(lua, assigned_value) == LUA_TSTRING) text_at(lua, assigned_value, member.name);
    value = value_at(lua, assigned_value);
  }
}

void set_property(lua_State* lua, Level& level, Entity self, const ApiProperty& property) {
  const std::string& name = property.value.name;
  // A class may have a key of the same name, such as a door's `angles`, which its spawn function reads.
  const bool may_be_key =
      property.set == nullptr || is_for_others(level, property.on, self) || is_unspawned(level, self);
  if (may_be_key && self != world_entity && set_game_key(lua, self, name, assigned_value)) {
    // `health` is the only name for which a map sets both the key and the property.
    if (name != "health") return;
  }
  if (property.set == nullptr) throw LuaError(in_quotes(name) + " is read-only");
  if (property.on != EntityFilter::any) require_match(level, self, property.on, name);
  if (property.changes_entity) require_changeable(level, self);
  Sandbox::of(lua).charge(property.cost);
  property.set(lua, property, level, self);
}

int handle_newindex(lua_State* lua) {
  const TaggedUserdata reference = TaggedUserdata::at(lua, 1);
  if (reference.tag == TaggedUserdata::Tag::table) return write_stored(lua);
  const Entity self = reference.entity();
  if (!self) throw LuaError("a vector or an obstacle cannot be changed; make a new one, as in vec(v.x, v.y, 0)");
  Level& level = Sandbox::of(lua).level_to_change();
  const Record* record = find_record(level, self);
  if (record == nullptr) refuse_dead(self, "cannot set " + in_quotes(field_name_at(lua)));
  const ResolvedName& resolved = resolve_name(lua, level, record);
  if (resolved.member >= 0) {
    ModFields& members = mod_fields_of(*record, resolved);
    set_member(lua, members.schema->members[resolved.member], members.values[resolved.member]);
  } else if (resolved.property != nullptr) {
    set_property(lua, level, self, *resolved.property);
  } else if (!set_game_key(lua, self, field_name_at(lua), assigned_value)) {
    if (resolved.method != nullptr) throw LuaError(in_quotes(field_name_at(lua)) + " is read-only");
    refuse_field(lua, self, field_name_at(lua));
  }
  return 0;
}

}  // namespace

void open_api(lua_State* lua) { open_api(lua, shared_api()); }

void open_api(lua_State* lua, const Api& api) {
  // All light userdata share one metatable, so it serves entities, vectors, stored tables and trace results.
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  set_functions(lua, {{"__index", guarded<handle_index>},
                      {"__newindex", guarded<handle_newindex>},
                      {"__len", guarded<stored_length>}});
  open_vectors(lua);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
  open_part_views(lua);
  open_functions(lua, api);
}

void refuse_dead(Entity entity, std::string_view what) {
  throw LuaError(fmt::format("{}: entity {} has been freed; ask '.alive' first", what, entity.slot));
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

}  // namespace gentity::lua
