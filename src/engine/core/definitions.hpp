// All that a game and its mods have declared. Entities refer to it by index, and saves by name. Index 0 is always
// "none".
#pragma once

#include <map>
#include <span>
#include <typeinfo>

#include "engine/core/hash_index.hpp"
#include "gentity/classes.hpp"
#include "gentity/detail/record.hpp"

namespace gentity {

struct ClassDefinition : Class {
  detail::CallbackIds callbacks{};
  std::vector<std::uint16_t> part_indices;
  /// A mod has added a spawn function to a class that the game sets up after spawning it, such as a missile. The
  /// function must run after that set-up.
  bool spawns_late = false;
};

class Definitions {
 public:
  /// A callback of any of the four signatures. It is only ever called as the type that it was registered with.
  using AnyCallback = void (*)();

  Definitions();

  [[nodiscard]] std::uint16_t find_class(Symbol name) const { return class_indices_.find(name.hash); }
  [[nodiscard]] const ClassDefinition& class_at(std::uint16_t index) const { return classes_[index]; }
  /// In order of declaration.
  [[nodiscard]] std::span<const ClassDefinition> classes() const { return std::span(classes_).subspan(1); }
  /// The classes that a map may use, in order of declaration.
  [[nodiscard]] std::vector<std::string> map_classnames() const;

  [[nodiscard]] std::uint16_t find_part(Symbol name) const { return part_indices_.find(part_key(name)); }
  [[nodiscard]] const PartType& part_at(std::uint16_t index) const { return *parts_[index]; }
  [[nodiscard]] std::size_t part_count() const { return parts_.size(); }
  [[nodiscard]] const std::vector<std::uint16_t>& settings_parts() const { return settings_parts_; }
  [[nodiscard]] const std::vector<std::uint16_t>& common_parts() const { return common_parts_; }

  /// A callback's id; 0 for null, and for a callback that was never registered.
  template <class Function>
  [[nodiscard]] std::uint16_t callback_id(Function callback) const {
    return callback_ids_.find(reinterpret_cast<std::uintptr_t>(callback));
  }
  template <class Function>
  [[nodiscard]] Function callback_at(std::uint16_t id) const {
    return reinterpret_cast<Function>(callbacks_[id]);
  }
  /// 0 if no callback has that name, or if it takes other arguments than `which` is called with.
  [[nodiscard]] std::uint16_t find_callback(const std::string& name, detail::Callback which) const;
  [[nodiscard]] const std::string& callback_name(std::uint16_t id) const { return callback_names_[id]; }

  /// The one `Table`, which is made on first use. Higher layers keep their own kinds of declaration in such tables.
  template <class Table>
  Table& table() {
    if (find_table<Table>() == nullptr) tables_.emplace_back(&table_key<Table>, std::make_shared<Table>());
    return *static_cast<Table*>(table_at(&table_key<Table>));
  }
  /// Null if nothing has used that table.
  template <class Table>
  [[nodiscard]] const Table* find_table() const {
    return static_cast<const Table*>(table_at(&table_key<Table>));
  }

 private:
  friend class Registry;

  /// Its address tells the types of table apart.
  template <class Table>
  static constexpr char table_key = 0;
  [[nodiscard]] void* table_at(const void* key) const {
    for (const auto& [known, table] : tables_) {
      if (known == key) return table.get();
    }
    return nullptr;
  }

  /// An entity tells its parts apart by the low 32 bits of the name's hash.
  static std::uint32_t part_key(Symbol name) { return static_cast<std::uint32_t>(name.hash); }

  std::uint16_t add_part(const PartType& type);
  template <class Function>
  std::uint16_t add_callback(std::string_view name, Function callback) {
    return add_any_callback(name, reinterpret_cast<AnyCallback>(callback), typeid(Function));
  }
  std::uint16_t add_any_callback(std::string_view name, AnyCallback callback, const std::type_info& signature);

  std::vector<ClassDefinition> classes_;
  HashIndex class_indices_;

  std::vector<std::unique_ptr<const PartType>> parts_;
  HashIndex part_indices_;
  std::vector<std::uint16_t> settings_parts_;
  std::vector<std::uint16_t> common_parts_;

  std::vector<AnyCallback> callbacks_;
  std::vector<const std::type_info*> signatures_;
  std::vector<std::string> callback_names_;  ///< By id: the first name that the callback was given.
  HashIndex callback_ids_;
  std::map<std::string, std::uint16_t> callbacks_by_name_;

  std::vector<std::pair<const void*, std::shared_ptr<void>>> tables_;
};

/// The callback's name: "free", "think" and so on.
std::string_view to_string(detail::Callback callback);

}  // namespace gentity
