#include "engine/level/field_search.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/keys.hpp"
#include "engine/core/text.hpp"
#include "engine/level/changes.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/mod_host.hpp"
#include "engine/level/turn.hpp"

namespace gentity {
namespace {

/// Presents an entity as one struct, with a member for each of the game's parts.
struct EntityFields {
  const Definitions& definitions;
  Record& record;

  struct AnyPart {
    const PartType& type;
    void* part;

    void declare(Fields& fields) const { type.declare(part, fields); }
  };

  void declare(Fields& fields) const {
    fields.state("shared", record.shared);
    if (record.net != nullptr) fields.state("net", *record.net);
    for (detail::PartHeader* header = record.parts; header != nullptr; header = header->next) {
      AnyPart erased{definitions.part_at(header->type), header->part()};
      if (!erased.type.name.text.starts_with(script_part_prefix)) fields.state(erased.type.name.text, erased);
    }
  }
};

/// Finds, and optionally replaces, the field at a path. No error can interrupt a part's `declare`.
class FieldFinder final : public Fields {
 public:
  explicit FieldFinder(const FieldPath& path, std::optional<FieldValue> replacement = {})
      : path_(path), replacement_(std::move(replacement)) {}

  void search(const Level& level, Entity entity) {
    EntityFields{definitions_of(level), record_of(level, entity)}.declare(*this);
  }

  FoundField found;
  int keys_to_skip = 0;              ///< Set before a search in any part, to skip this many parts that have the key.
  std::optional<bool> key_is_given;  ///< Set before a search, to give or clear the optional key at the path.

 private:
  using Kind = FoundField::Kind;

  bool is_last() const { return depth_ + 1 == path_.size(); }

  bool matches(const Field& field) {
    if (found.kind != Kind::nothing) return false;
    if (path_.front().empty()) {
      const bool is_wanted = field.is_key && equal_ignoring_case(field.name, path_[depth_]);
      if (depth_ > 0 && (!is_wanted || keys_to_skip-- > 0)) return false;
      found.declared_path.resize(depth_);
      found.declared_path.emplace_back(field.name);
      return true;
    }
    std::string name = field.name.empty() ? std::to_string(++position_) : std::string(field.name);
    if (name == path_[depth_]) return true;
    if (is_last()) found.siblings.push_back(std::move(name));
    return false;
  }

  void value(const Field& field, Value member) override {
    if (!matches(field) || !is_last()) return;
    found.kind = Kind::value;
    found.is_key = field.is_key;
    std::visit(
        [&]<class T>(T* held) {
          if (replacement_) *held = std::get<T>(*replacement_);
          found.value = *held;
        },
        member);
  }

  bool enter(const Field& field) override {
    if (!matches(field)) return false;
    if (is_last()) {
      found.kind = Kind::group;
      return false;
    }
    ++depth_;
    position_ = 0;
    return true;
  }

  void leave() override { --depth_; }

  std::size_t list_size(std::size_t current) override {
    found.in_list = found.in_list || is_last();
    return current;
  }

  bool present(const Field& field, bool current) override {
    if (key_is_given && field.is_key && is_last() && matches(field)) {
      if (!*key_is_given) found.kind = Kind::absent;
      return *key_is_given;
    }
    if (current || !matches(field)) return current;
    found.kind = Kind::absent;
    found.is_key = field.is_key;
    return false;
  }

  const FieldPath& path_;
  std::optional<FieldValue> replacement_;
  std::size_t depth_ = 0;
  int position_ = 0;
};

PartField part_field_of(Entity entity, const FieldPath& path, const FoundField& found) {
  return {.entity = entity,
          .part = path.front(),
          .path = joined(std::span(path).first(path.size() - (found.in_list ? 1 : 0)), "."),
          .is_key = found.is_key};
}

/// Finds the type of an optional key that has no value, by giving it one and clearing it again.
FieldValue sample_of_absent_key(const Level& level, Entity entity, const FieldPath& path) {
  FieldFinder adder(path);
  adder.key_is_given = true;
  adder.search(level, entity);
  FieldFinder remover(path);
  remover.key_is_given = false;
  remover.search(level, entity);
  return adder.found.value;
}

void write_found(Level& level, Entity entity, const FieldPath& path, const FoundField& found, const FieldMaker& make) {
  const NumberRange range = settable_range(level, part_field_of(entity, path, found));
  const bool was_given = found.kind != FoundField::Kind::absent;
  const FieldValue old = was_given ? found.value : sample_of_absent_key(level, entity, path);
  const auto store = [&](const FieldValue& value, bool is_given) {
    FieldFinder setter(path, value);
    setter.key_is_given = is_given;
    setter.search(level, entity);
  };
  const FieldValue wanted = make(old, range);
  store(wanted, true);
  // The field may be narrower than 64 bits, so read it back to detect truncation.
  if (std::holds_alternative<std::int64_t>(wanted) && find_field(level, entity, path).value != wanted) {
    store(old, was_given);
    throw CallError(fmt::format("{} cannot hold {}", in_quotes(path.back()), std::get<std::int64_t>(wanted)));
  }
  wake(level, entity);
  note_change(level, entity);
}

}  // namespace

FoundField find_field(const Level& level, Entity entity, const FieldPath& path) {
  FieldFinder finder(path);
  finder.search(level, entity);
  return std::move(finder.found);
}

std::vector<std::string> key_names_of(const Level& level, Entity entity) {
  std::vector<std::string> names;
  for (detail::PartHeader* header = record_of(level, entity).parts; header != nullptr; header = header->next) {
    const PartType& type = definitions_of(level).part_at(header->type);
    if (type.name.text.starts_with(script_part_prefix)) continue;
    for (KeyDescription& key : describe_keys(type)) names.push_back(std::move(key.name));
  }
  return names;
}

void write_field(Level& level, Entity entity, const FieldPath& path, const FieldMaker& make) {
  const FoundField found = find_field(level, entity, path);
  if (found.kind == FoundField::Kind::nothing) throw CallError(unknown_name("field", path.back(), found.siblings));
  if (found.kind == FoundField::Kind::group) throw CallError("only single values of a part can be set");
  write_found(level, entity, path, found, make);
}

bool write_key(Level& level, Entity entity, std::string_view name, const FieldMaker& make) {
  const FieldPath anywhere{"", std::string(name)};
  bool is_set = false;
  std::optional<CallError> refusal;
  for (int passed = 0;; ++passed) {
    FieldFinder finder(anywhere);
    finder.keys_to_skip = passed;
    finder.search(level, entity);
    const FoundField& found = finder.found;
    if (found.kind == FoundField::Kind::nothing) break;
    try {
      settable_range(level, part_field_of(entity, found.declared_path, found));
    } catch (const CallError& error) {
      refusal = error;
      continue;
    }
    write_found(level, entity, found.declared_path, found, make);
    is_set = true;
  }
  if (!is_set && refusal) throw CallError(*refusal);
  return is_set;
}

}  // namespace gentity
