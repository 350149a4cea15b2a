#include "engine/core/definitions.hpp"

#include <fmt/core.h>

#include <limits>
#include <stdexcept>
#include <utility>

namespace gentity {
namespace {

using detail::Callback;

template <class List>
std::uint16_t next_index(const List& list) {
  if (list.size() > std::numeric_limits<std::uint16_t>::max()) throw std::length_error("too many declarations");
  return list.size();
}

const std::type_info& signature_of(Callback which) {
  if (which == Callback::blocked || which == Callback::touch) return typeid(Touch);
  if (which == Callback::pain || which == Callback::die) return typeid(Hurt);
  return which == Callback::use ? typeid(Use) : typeid(Think);
}

}  // namespace

std::string_view to_string(Callback callback) {
  static constexpr std::array<std::string_view, detail::callback_count> names{"free",  "think", "reached", "blocked",
                                                                              "touch", "use",   "pain",    "die"};
  return names.at(static_cast<std::size_t>(callback));
}

Definitions::Definitions() : classes_(1), parts_(1), callbacks_(1), signatures_(1), callback_names_(1) {}

std::vector<std::string> Definitions::map_classnames() const {
  std::vector<std::string> names;
  for (const ClassDefinition& definition : classes_) {
    if (!definition.name.empty() && definition.shape != Shape::runtime) names.push_back(definition.name);
  }
  return names;
}

std::uint16_t Definitions::find_callback(const std::string& name, Callback which) const {
  const auto found = callbacks_by_name_.find(name);
  return found != callbacks_by_name_.end() && *signatures_[found->second] == signature_of(which) ? found->second : 0;
}

std::uint16_t Definitions::add_part(const PartType& type) {
  if (const std::uint16_t known = find_part(type.name)) {
    if (parts_[known]->declare == type.declare) return known;
    throw std::logic_error(fmt::format("two types of part are named '{}'", type.name.text));
  }
  const std::uint16_t index = next_index(parts_);
  parts_.push_back(std::make_unique<const PartType>(type));
  part_indices_.set(part_key(type.name), index);
  return index;
}

std::uint16_t Definitions::add_any_callback(std::string_view name, AnyCallback callback,
                                            const std::type_info& signature) {
  if (callback == nullptr) return 0;
  const auto address = reinterpret_cast<std::uintptr_t>(callback);
  std::uint16_t id = callback_ids_.find(address);
  if (id == 0) {
    id = next_index(callbacks_);
    callbacks_.push_back(callback);
    signatures_.push_back(&signature);
    callback_names_.emplace_back(name);
    callback_ids_.set(address, id);
  }
  // A mod's class takes over the names of the class it replaces. The callback that loses its name needs another.
  const auto [entry, is_new] = callbacks_by_name_.try_emplace(std::string(name), id);
  if (!is_new && entry->second != id) {
    const std::uint16_t replaced = std::exchange(entry->second, id);
    if (callback_names_[replaced] == name) {
      callback_names_[replaced].clear();
      add_any_callback(fmt::format("replaced.{}", name), callbacks_[replaced], *signatures_[replaced]);
    }
  }
  if (callback_names_[id].empty()) callback_names_[id] = name;
  return id;
}

void Registry::add(Class declaration) {
  if (declaration.name.empty()) throw std::logic_error("a class needs a name");
  ClassDefinition definition{std::move(declaration)};
  for (const PartType& type : definition.parts) definition.part_indices.push_back(definitions_.add_part(type));

  const auto add_callback = [&](Callback which, auto callback) {
    definition.callbacks.at(static_cast<std::size_t>(which)) =
        definitions_.add_callback(fmt::format("{}.{}", definition.name, to_string(which)), callback);
  };
  add_callback(Callback::free, definition.free);
  add_callback(Callback::think, definition.think);
  add_callback(Callback::reached, definition.reached);
  add_callback(Callback::blocked, definition.blocked);
  add_callback(Callback::touch, definition.touch);
  add_callback(Callback::use, definition.use);
  add_callback(Callback::pain, definition.pain);
  add_callback(Callback::die, definition.die);

  std::uint16_t index = definitions_.find_class(definition.name);
  const ClassDefinition& replaced = definitions_.class_at(index);
  definition.spawns_late = replaced.shape == Shape::runtime && definition.shape == Shape::runtime &&
                           definition.spawn != nullptr && (replaced.spawn == nullptr || replaced.spawns_late);
  if (index == 0) {
    index = next_index(definitions_.classes_);
    definitions_.classes_.emplace_back();
    definitions_.class_indices_.set(Symbol(definition.name).hash, index);
  }
  definitions_.classes_[index] = std::move(definition);
}

void Registry::add(const PartType& type) { definitions_.add_part(type); }
void Registry::add(std::string_view name, Think callback) { definitions_.add_callback(name, callback); }
void Registry::add(std::string_view name, Touch callback) { definitions_.add_callback(name, callback); }
void Registry::add(std::string_view name, Use callback) { definitions_.add_callback(name, callback); }
void Registry::add(std::string_view name, Hurt callback) { definitions_.add_callback(name, callback); }

void Registry::add_settings(const PartType& type) {
  definitions_.settings_parts_.push_back(definitions_.add_part(type));
}

void Registry::add_common_keys(const PartType& type) {
  definitions_.common_parts_.push_back(definitions_.add_part(type));
}

}  // namespace gentity
