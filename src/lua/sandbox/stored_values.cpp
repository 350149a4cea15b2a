#include "lua/sandbox/stored_values.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>

#include "lua/sandbox/sandbox.hpp"

namespace gentity::lua {
namespace {

constexpr std::int64_t bytes_of_entry = 64;

/// The form of a value in a save: a struct with one member named after the value's type, or with none for nil.
struct SavedValue {
  StoredValue value;

  void declare(Fields& fields) {
    StoredValue read;
    transfer<bool>(fields, "boolean", read);
    transfer<std::int64_t>(fields, "integer", read);
    transfer<std::string>(fields, "string", read);
    transfer<Entity>(fields, "entity", read);
    transfer<Vec3>(fields, "vector", read);

    std::optional<std::int64_t> table;
    if (const auto* id = std::get_if<TableId>(&value)) table = id->number;
    fields.state("table", table);
    if (table) read = TableId{*table};

    // The save format has no doubles, so one is saved as the shortest text that reads back exactly.
    std::optional<std::string> digits;
    if (const auto* number = std::get_if<double>(&value)) digits = fmt::format("{}", *number);
    fields.state("number", digits);
    if (digits) std::from_chars(digits->data(), digits->data() + digits->size(), read.emplace<double>());
    value = std::move(read);
    add_to_digest(fields);
  }

  /// A mod does not say which of its numbers are times, so only small ones are told apart.
  void add_to_digest(Fields& fields) const {
    constexpr std::int64_t largest_count = 100;
    const auto add_count = [&](std::int64_t count) {
      fields.digest(count < -largest_count || count > largest_count ? largest_count + 1 : count);
    };
    if (const auto* flag = std::get_if<bool>(&value)) fields.digest(*flag);
    if (const auto* count = std::get_if<std::int64_t>(&value)) add_count(*count);
    if (const auto* text = std::get_if<std::string>(&value)) fields.digest(Symbol(*text).hash);
  }

  template <class T>
  void transfer(Fields& fields, std::string_view name, StoredValue& read) const {
    std::optional<T> held;
    if (const T* current = std::get_if<T>(&value)) held = *current;
    fields.state(name, held);
    if (held) read = *std::move(held);
  }
};

struct SavedEntry {
  SavedValue key;
  SavedValue value;

  void declare(Fields& fields) {
    fields.state("key", key);
    fields.state("value", value);
  }
};

struct SavedTable {
  std::int64_t number = 0;
  int mod_number = 0;
  std::vector<SavedEntry> entries;

  void declare(Fields& fields) {
    fields.state("number", number);
    fields.state("mod", mod_number);
    fields.state("entries", entries);
  }
};

void declare_key(Fields& fields, const FieldDefinition& member, StoredValue& value) {
  const Choices choices{member.words, member.otherwise, member.match};
  if (auto* number = std::get_if<double>(&value)) {
    auto single = static_cast<float>(*number);
    fields.key(member.name, single, member.help, choices);
    *number = single;
  }
  if (auto* flag = std::get_if<bool>(&value)) fields.key(member.name, *flag, member.help);
  if (auto* text = std::get_if<std::string>(&value)) fields.key(member.name, *text, member.help, choices);
  if (auto* vector = std::get_if<Vec3>(&value)) fields.key(member.name, *vector, member.help);
}

std::int64_t bytes_of(const StoredValue& key, const StoredValue& value) {
  const auto length = [](const StoredValue& each) {
    const auto* text = std::get_if<std::string>(&each);
    return text != nullptr ? std::ssize(*text) : 0;
  };
  return std::holds_alternative<std::monostate>(value) ? 0 : bytes_of_entry + length(key) + length(value);
}

}  // namespace

bool TableKeyOrder::operator()(const StoredValue& a, const StoredValue& b) const {
  if (a.index() != b.index()) return a.index() < b.index();
  return std::visit(
      [&]<class T>(const T& first) {
        if constexpr (std::is_same_v<T, Entity>) {
          const Entity second = std::get<T>(b);
          return std::pair(first.slot, first.generation) < std::pair(second.slot, second.generation);
        } else if constexpr (std::totally_ordered<T>) {
          return first < std::get<T>(b);
        } else {
          return false;
        }
      },
      a);
}

PartType FieldSchema::part_type() const {
  PartType type = part<ModFields>;
  type.name = part_name;
  type.schema = this;
  type.construct = [](void* memory, const void* described) {
    auto* made = new (memory) ModFields{.schema = static_cast<const FieldSchema*>(described)};
    made->values.reserve(made->schema->members.size());
    for (const FieldDefinition& member : made->schema->members) made->values.push_back(member.initial);
  };
  return type;
}

void ModFields::declare(Fields& fields) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const FieldDefinition& member = schema->members[i];
    if (member.is_key) {
      declare_key(fields, member, values[i]);
      SavedValue{values[i]}.add_to_digest(fields);
    } else {
      SavedValue saved{values[i]};
      fields.state(member.name, saved);
      values[i] = std::move(saved.value);
    }
  }
  // The name has a space, so that it cannot clash with a mod's field.
  if (schema->is_whole_class) fields.state("next think", think);
}

void StoredTables::add_state(int mod_number) {
  if (tables_.try_emplace(mod_number, Table{mod_number}).second) bytes_.at(mod_number) += bytes_of_entry;
}

TableId StoredTables::add(int mod_number) {
  grow(mod_number, bytes_of_entry);
  tables_.emplace_hint(tables_.end(), ++latest_, Table{mod_number});
  return {latest_};
}

const StoredTables::Entries& StoredTables::entries(TableId id) const {
  const auto found = tables_.find(id.number);
  if (found == tables_.end()) throw LuaError("this table is no longer in the level");
  return found->second.entries;
}

void StoredTables::set(TableId id, const StoredValue& key, StoredValue value) {
  const Entries& before = entries(id);
  const auto old = before.find(key);
  Table& table = tables_[id.number];
  grow(table.mod_number, bytes_of(key, value) - (old != before.end() ? bytes_of(key, old->second) : 0));
  if (!std::holds_alternative<std::monostate>(value)) {
    table.entries.insert_or_assign(old, key, std::move(value));
  } else if (old != before.end()) {
    table.entries.erase(old);
  }
}

void StoredTables::grow(int mod_number, std::int64_t bytes) {
  if (bytes > 0 && bytes_.at(mod_number) + bytes > most_bytes) {
    bytes_until_collection_ = -1;
    throw LuaError(fmt::format("a mod's tables may hold at most {} MiB", most_bytes >> 20));
  }
  bytes_.at(mod_number) += bytes;
  bytes_until_collection_ -= std::max<std::int64_t>(bytes, 0);
}

void StoredTables::collect_garbage(const Level& level) {
  if (bytes_until_collection_ >= 0) return;
  std::set<std::int64_t> kept;
  std::vector<std::int64_t> unread;
  const auto keep = [&](const StoredValue& value) {
    const auto* id = std::get_if<TableId>(&value);
    if (id != nullptr && tables_.contains(id->number) && kept.insert(id->number).second) unread.push_back(id->number);
  };
  for (int mod_number = 1; mod_number <= most_mods; ++mod_number) keep(TableId{mod_number});
  std::vector<Entity> holders = level.entities();
  holders.push_back(world_entity);
  for (const Entity entity : holders) {
    find_mod_fields(level, entity, [&](const ModFields& members) {
      std::ranges::for_each(members.values, keep);
      return false;
    });
  }
  while (!unread.empty()) {
    const Table& table = tables_[unread.back()];
    unread.pop_back();
    for (const auto& [key, value] : table.entries) keep(value);
  }
  std::erase_if(tables_, [&](const auto& table) { return !kept.contains(table.first); });
  recount_bytes();

  // The next collection comes after growth in proportion to its cost.
  constexpr std::int64_t least_allowance = std::int64_t{64} << 10;
  std::int64_t allowance = bytes_of_entry * std::ssize(holders);
  for (const std::int64_t bytes : bytes_) allowance += bytes;
  bytes_until_collection_ = std::clamp(allowance, least_allowance, most_bytes / 8);
}

void StoredTables::recount_bytes() {
  bytes_ = {};
  for (const auto& [number, table] : tables_) {
    std::int64_t& bytes = bytes_.at(table.mod_number) += bytes_of_entry;
    for (const auto& [key, value] : table.entries) bytes += bytes_of(key, value);
  }
}

void StoredTables::declare(Fields& fields) {
  std::vector<SavedTable> saved;
  saved.reserve(tables_.size());
  for (const auto& [number, table] : tables_) {
    saved.push_back({number, table.mod_number});
    for (const auto& [key, value] : table.entries) saved.back().entries.push_back({{key}, {value}});
  }
  fields.state("tables", saved);
  fields.state("latest", latest_);
  fields.state("bytes_until_tidying", bytes_until_collection_);

  // A running level has each mod's `state`, so there are no tables only during a restore.
  if (!tables_.empty()) return;
  for (SavedTable& each : saved) {
    Table& table = tables_[each.number] = {std::clamp(each.mod_number, 0, most_mods)};
    for (auto& [key, value] : each.entries) table.entries.emplace(std::move(key.value), std::move(value.value));
  }
  recount_bytes();
}

}  // namespace gentity::lua
