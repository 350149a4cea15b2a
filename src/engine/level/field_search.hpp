// Reads and writes the fields of an entity's parts by name. write_rules.hpp says which can be written.
#pragma once

#include "engine/level/write_rules.hpp"
#include "gentity/entities.hpp"

namespace gentity {

/// The names that lead from an entity to one field. A list's element is named by its position, from 1. If the first
/// name is empty, the second is a key in any part, in any letter case.
using FieldPath = std::vector<std::string>;

struct FoundField {
  enum class Kind : std::uint8_t { nothing, absent, value, group };

  Kind kind = Kind::nothing;
  FieldValue value;
  bool is_key = false;
  bool in_list = false;
  FieldPath declared_path;  ///< After a search in any part: the key's path, spelt as its part declares it.
  FieldPath siblings;       ///< If the field is not found: the names that exist at its level.
};

/// The entity must be alive. Parts whose members a script has declared are left out.
FoundField find_field(const Level& level, Entity entity, const FieldPath& path);
std::vector<std::string> key_names_of(const Level& level, Entity entity);

/// Returns the value to write, with the type of `old` and within the range, or throws.
using FieldMaker = std::function<FieldValue(const FieldValue& old, const NumberRange& range)>;

/// Throws `CallError` if there is no such field, or it cannot be set.
void write_field(Level& level, Entity entity, const FieldPath& path, const FieldMaker& make);
/// As in a map, each part that has the key gets the value. Returns false if none has it.
bool write_key(Level& level, Entity entity, std::string_view name, const FieldMaker& make);

}  // namespace gentity
