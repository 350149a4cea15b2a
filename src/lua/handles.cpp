#include "lua/handles.hpp"

#include <fmt/core.h>

#include "core/keys.hpp"
#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "lua/arguments.hpp"
#include "lua/level_functions.hpp"
#include "lua/part_views.hpp"
#include "lua/tables.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

/// The first properties, `alive` and `number`, can be read from a dead handle.
constexpr std::size_t properties_of_the_dead = 2;

using Meaning = KnownNames::Meaning;

std::string_view name_at(lua_State* lua) { return text_at(lua, 2, "the name of an entity's field"); }

/// Class 0 stands for a dead entity.
Meaning look_up(const Definitions& definitions, std::uint16_t class_index, std::string_view name) {
  Meaning meaning{.class_index = class_index};
  for (const PartType& type : definitions.class_at(class_index).parts) {
    if (schema_of(type) == nullptr) continue;
    const std::vector<Member>& members = schema_of(type)->members;
    if (const auto found = std::ranges::find(members, name, &Member::name); found != members.end()) {
      meaning.part = static_cast<std::uint32_t>(type.name.hash);
      meaning.member = found - members.begin();
      return meaning;
    }
  }
  std::uint16_t position = 0;
  const auto consider = [&](std::string_view common) {
    ++position;
    if (common == name) meaning.common = position;
  };
  std::ranges::for_each(entity_properties(), consider, &Property::name);
  std::ranges::for_each(entity_methods(), consider, &luaL_Reg::name);
  return meaning;
}

/// Fills this entry of the known names with the name at index 2.
[[gnu::noinline]] void learn_name(lua_State* lua, const LevelState& state, std::uint16_t class_index, Meaning& entry) {
  KnownNames& known = Sandbox::of(lua).known_names;
  if (known.definitions != state.setup.definitions) known = {state.setup.definitions};
  entry = look_up(state.definitions, class_index, name_at(lua));
  entry.name = lua_topointer(lua, 2);
}

/// Of the name at index 2, for an entity that is dead if `record` is null. It holds until the next name is looked up.
const Meaning& meaning_of_name(lua_State* lua, const LevelState& state, const Record* record) {
  KnownNames& known = Sandbox::of(lua).known_names;
  const void* name = lua_topointer(lua, 2);
  const std::uint16_t class_index = record != nullptr ? record->class_index : 0;
  Meaning& meaning =
      known.meanings[((std::bit_cast<std::uint64_t>(name) + class_index) * golden_ratio >> 48) % known.meanings.size()];
  if (known.definitions != state.setup.definitions || name == nullptr || meaning.name != name ||
      meaning.class_index != class_index) {
    learn_name(lua, state, class_index, meaning);
  }
  return meaning;
}

Members& members_of(const Record& record, const Meaning& meaning) {
  auto* members = static_cast<Members*>(detail::find_part(record, meaning.part));
  if (members == nullptr) throw Mistake("the entity lacks the fields of its class");
  return *members;
}

[[noreturn]] void refuse_kind(const Level& level, Entity entity, std::string_view what, std::string_view wanted) {
  throw Mistake(fmt::format("{} is for {}, not for {}", in_quotes(what), wanted, label(level, entity)));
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
    if (schema_of(type) == nullptr) {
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
  const Reference reference = Reference::at(lua, 1);
  if (reference.kind == Reference::Kind::vector) return read_vector(lua, vector_of(lua, reference));
  if (reference.kind == Reference::Kind::obstacle) return read_obstacle(lua);
  if (reference.kind == Reference::Kind::table) return read_stored(lua);
  const Entity self = reference.entity();
  const Level& level = Sandbox::of(lua).level();
  const Record* record = level.state().pool.find(self);
  const Meaning& meaning = meaning_of_name(lua, level.state(), record);
  if (meaning.member) {
    const Members& members = members_of(*record, meaning);
    push_member(lua, members.schema->members[*meaning.member], members.values[*meaning.member]);
    return 1;
  }

  const std::span<const Property> properties = entity_properties();
  if (meaning.common > properties.size()) {
    lua_pushcfunction(lua, entity_methods()[meaning.common - properties.size() - 1].func);
  } else if (record == nullptr && (meaning.common == 0 || meaning.common > properties_of_the_dead)) {
    refuse_dead(self, "cannot read " + in_quotes(name_at(lua)));
  } else if (meaning.common != 0) {
    properties[meaning.common - 1].get(lua, level, self);
  } else if (!push_game_key(lua, self, name_at(lua))) {
    refuse_field(lua, self, name_at(lua));
  }
  return 1;
}

Value key_value_at(lua_State* lua, int index, const Member& key) {
  if (std::holds_alternative<bool>(key.initial)) return flag_at(lua, index, key.name);
  if (std::holds_alternative<Vec3>(key.initial)) return vector_at(lua, index, key.name);
  if (std::holds_alternative<std::string>(key.initial)) return std::string(text_at(lua, index, key.name));
  return double{static_cast<float>(number_at(lua, index, key.name, -longest_ms, longest_ms))};
}

void set_member(lua_State* lua, const Member& member, Value& value) {
  if (member.is_key) {
    value = key_value_at(lua, 3, member);
  } else if (lua_isinteger(lua, 3) != 0) {
    value = std::int64_t{lua_tointeger(lua, 3)};
  } else {
    // Fields count against no budget, so they must stay small.
    if (lua_type(lua, 3) == LUA_TSTRING) text_at(lua, 3, member.name);
    value = value_at(lua, 3);
  }
}

int write(lua_State* lua) {
  const Reference reference = Reference::at(lua, 1);
  if (reference.kind == Reference::Kind::table) return write_stored(lua);
  const Entity self = reference.entity();
  if (!self) throw Mistake("a vector or an obstacle cannot be changed; make a new one, as in vec(v.x, v.y, 0)");
  Level& level = Sandbox::of(lua).level_to_change();
  const Record* record = level.state().pool.find(self);
  if (record == nullptr) refuse_dead(self, "cannot set " + in_quotes(name_at(lua)));
  const Meaning& meaning = meaning_of_name(lua, level.state(), record);
  const std::span<const Property> properties = entity_properties();
  if (meaning.member) {
    Members& members = members_of(*record, meaning);
    set_member(lua, members.schema->members[*meaning.member], members.values[*meaning.member]);
  } else if (meaning.common == 0) {
    if (!set_game_key(lua, self, name_at(lua), 3)) refuse_field(lua, self, name_at(lua));
  } else if (meaning.common > properties.size() || properties[meaning.common - 1].set == nullptr) {
    throw Mistake(in_quotes(name_at(lua)) + " is read-only");
  } else {
    const Property& property = properties[meaning.common - 1];
    if (property.settable_on != Kind::any) require_kind(level, self, property.settable_on, property.name);
    property.set(lua, level, self);
  }
  return 0;
}

}  // namespace

void open_handles(lua_State* lua) {
  // Every light userdata has this one metatable.
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  set_functions(lua, {{"__index", guarded<read>}, {"__newindex", guarded<write>}, {"__len", guarded<stored_length>}});
  open_vectors(lua);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
  open_part_views(lua);
}

void refuse_dead(Entity entity, std::string_view what) {
  throw Mistake(fmt::format("{}: entity {} has been freed; ask '.alive' first", what, entity.slot));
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
  if (kind == Kind::player && !is_player) refuse_kind(level, entity, what, "players");
  if (kind == Kind::thing && (is_player || entity == world_entity)) {
    refuse_kind(level, entity, what, "entities other than players and the world");
  }
  if (kind == Kind::own && own_members(level, entity) == nullptr) {
    refuse_kind(level, entity, what, "entities of a mod's own classes");
  }
}

}  // namespace gentity::lua
