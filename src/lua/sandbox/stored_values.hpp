// What a mod can keep in a level: plain values, in the fields of entities and in tables.
#pragma once

#include <map>
#include <variant>

#include "engine/core/definitions.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/mod_host.hpp"
#include "gentity/level.hpp"

namespace gentity::lua {

inline constexpr int most_mods = 64;

/// Identifies one of the level's `StoredTables`. Numbers up to `most_mods` are the mods' `state` tables.
struct TableId {
  std::int64_t number = 0;
};

using StoredValue = std::variant<std::monostate, bool, std::int64_t, double, std::string, Entity, Vec3, TableId>;

/// The order of `pairs`: false, true, whole numbers, other numbers, strings by their bytes, entities by slot.
struct TableKeyOrder {
  bool operator()(const StoredValue& a, const StoredValue& b) const;
};

/// A key or field that a mod declares for a class, or one of a mod's settings.
struct FieldDefinition {
  std::string name;
  std::string help;
  bool is_key = false;  ///< A key keeps the type of its default, and its numbers have a float's precision.
  StoredValue initial;

  // As in `Choices`. With no words, any value will do.
  std::string words;
  std::string otherwise;
  Choices::Match match = Choices::Match::whole;
};

/// The keys and fields that one `mod.class` or `mod.extend` adds, or all of one mod's settings.
struct FieldSchema {
  std::string part_name;
  bool is_whole_class = false;  ///< False for an extension, and for settings.
  std::vector<FieldDefinition> members;
  std::vector<std::string> thinks;  ///< The names that `ModFields::think` may have.

  /// The returned type points to this schema, which must outlive it.
  [[nodiscard]] PartType part_type() const;
};

/// An entity's part that holds the values of the keys and fields in one `FieldSchema`.
struct ModFields {
  static constexpr std::string_view part_name = script_part_prefix;

  const FieldSchema* schema = nullptr;
  std::vector<StoredValue> values;
  std::string think;  ///< The named think that runs next; empty for the class's `think`.

  void declare(Fields& fields);
};

/// Returns null unless a Lua mod declared this part.
inline const FieldSchema* schema_of(const PartType& type) {
  return type.declare == part<ModFields>.declare ? static_cast<const FieldSchema*>(type.schema) : nullptr;
}

/// Returns the first of a live entity's `ModFields` parts for which `visit` returns true, or null.
ModFields* find_mod_fields(const Level& level, Entity entity, const auto& visit) {
  const Definitions& definitions = definitions_of(level);
  for (detail::PartHeader* header = record_of(level, entity).parts; header != nullptr; header = header->next) {
    if (schema_of(definitions.part_at(header->type)) == nullptr) continue;
    auto* members = static_cast<ModFields*>(header->part());
    if (visit(*members)) return members;
  }
  return nullptr;
}

/// Returns the part that `mod.class` gave the live entity, or null if its class is not a mod's.
inline ModFields* own_class_fields(const Level& level, Entity entity) {
  return find_mod_fields(level, entity, [](const ModFields& members) { return members.schema->is_whole_class; });
}

/// The world entity's part that holds every table that mods have stored.
class StoredTables {
 public:
  static constexpr std::string_view part_name = "lua_tables";
  /// The limit for each mod. A table and an entry each count as 64 bytes, plus the length of their strings.
  static constexpr std::int64_t most_bytes = std::int64_t{16} << 20;

  using Entries = std::map<StoredValue, StoredValue, TableKeyOrder>;

  void add_state(int mod_number);
  // These three throw `LuaError` if the mod's limit is exceeded, or if the table has been collected.
  TableId add(int mod_number);
  [[nodiscard]] const Entries& entries(TableId id) const;
  void set(TableId id, const StoredValue& key, StoredValue value);

  /// Frees the tables that nothing refers to, if enough was added since the last collection. No script may be running.
  void collect_garbage(const Level& level);

  void declare(Fields& fields);

 private:
  struct Table {
    int mod_number = 0;
    Entries entries;
  };

  void grow(int mod_number, std::int64_t bytes);
  void recount_bytes();

  std::map<std::int64_t, Table> tables_;
  std::int64_t latest_ = most_mods;
  std::int64_t bytes_until_collection_ = 0;
  std::array<std::int64_t, most_mods + 1> bytes_{};  ///< By mod number. Recounted after a restore.
};

}  // namespace gentity::lua
