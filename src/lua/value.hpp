// What a mod can keep in a level: plain values, in the fields of entities and in tables.
#pragma once

#include <map>
#include <variant>

#include "game/level_state.hpp"

namespace gentity::lua {

inline constexpr int most_mods = 64;

/// One of the level's `Tables`. Those up to `most_mods` are the mods' `state`.
struct TableId {
  std::int64_t number = 0;
};

using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, Entity, Vec3, TableId>;

/// The order of `pairs`: false, true, whole numbers, other numbers, strings by their bytes, entities by slot.
struct KeyOrder {
  bool operator()(const Value& a, const Value& b) const;
};

/// A key or field of a class, or a setting.
struct Member {
  std::string name;
  std::string help;
  bool is_key = false;  ///< A key keeps the type of its default, and its numbers have a float's precision.
  Value initial;
};

/// What one declaration of a mod adds to entities.
struct Schema {
  std::string part_name;
  bool is_whole_class = false;  ///< And not an extension, or settings.
  std::vector<Member> members;
  std::vector<std::string> thinks;  ///< The names that `Members::think` may have.

  /// It points to this schema.
  [[nodiscard]] PartType part_type() const;
};

/// The part that a `Schema` describes.
struct Members {
  static constexpr std::string_view part_name = "lua";

  const Schema* schema = nullptr;
  std::vector<Value> values;
  std::string think;  ///< Which of its class's `thinks` comes next; empty for `think` itself.

  void declare(Fields& fields);
};

/// Null for a part that no Lua mod has declared.
inline const Schema* schema_of(const PartType& type) {
  return type.declare == part<Members>.declare ? static_cast<const Schema*>(type.schema) : nullptr;
}

/// Visits a live entity's `Members` until `visit` returns true, and returns those.
Members* find_members(const Level& level, Entity entity, const auto& visit) {
  for (detail::PartHeader* header = record_of(level, entity).parts; header != nullptr; header = header->next) {
    if (schema_of(level.state().definitions.part_at(header->type)) == nullptr) continue;
    auto* members = static_cast<Members*>(header->part());
    if (visit(*members)) return members;
  }
  return nullptr;
}

/// Null unless the live entity's class is a mod's own.
inline Members* own_members(const Level& level, Entity entity) {
  return find_members(level, entity, [](const Members& members) { return members.schema->is_whole_class; });
}

/// A part of the world: every table that mods have stored.
class Tables {
 public:
  static constexpr std::string_view part_name = "lua_tables";
  /// For each mod. A table and an entry each count as 64 bytes, and strings with their length.
  static constexpr std::int64_t most_bytes = std::int64_t{16} << 20;

  using Entries = std::map<Value, Value, KeyOrder>;

  void add_state(int mod_number);
  // These three throw `Mistake` past the limit, or for a table that is gone.
  TableId add(int mod_number);
  [[nodiscard]] const Entries& entries(TableId id) const;
  void set(TableId id, const Value& key, Value value);

  /// Drops the tables that nothing refers to, if enough has been added since the last time. No script may be running.
  void tidy(const Level& level);

  void declare(Fields& fields);

 private:
  struct Table {
    int mod_number = 0;
    Entries entries;
  };

  void grow(int mod_number, std::int64_t bytes);
  void weigh();

  std::map<std::int64_t, Table> tables_;
  std::int64_t latest_ = most_mods;
  std::int64_t bytes_until_tidying_ = 0;
  std::array<std::int64_t, most_mods + 1> bytes_{};  ///< By mod; derived.
};

}  // namespace gentity::lua
