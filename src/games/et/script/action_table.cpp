#include "games/et/script/action_table.hpp"

#include <map>

#include "engine/core/text.hpp"

namespace gentity::et {
namespace {

struct ActionTable {
  std::vector<ActionDefinition> definitions;
  std::map<std::string_view, std::size_t> index_by_name;

  void add(std::string_view topic, std::vector<ActionDefinition> rows) {
    for (ActionDefinition& row : rows) {
      row.topic = topic;
      index_by_name.emplace(row.name, definitions.size());
      definitions.push_back(std::move(row));
    }
  }
};

const ActionTable& table() {
  static const ActionTable whole = [] {
    ActionTable made;
    made.add("Flow", flow_actions());
    made.add("Motion", motion_actions());
    made.add("Entities", entity_actions());
    made.add("Keys", key_actions());
    made.add("The round", round_actions());
    made.add("Sound, display and debugging", output_actions());
    return made;
  }();
  return whole;
}

}  // namespace

std::span<const ActionDefinition> action_definitions() { return table().definitions; }

std::optional<std::size_t> find_action(std::string_view name) {
  const auto found = table().index_by_name.find(lowercase(name));
  if (found == table().index_by_name.end()) return std::nullopt;
  return found->second;
}

std::vector<std::string> action_names() {
  std::vector<std::string> names;
  for (const auto& [name, index] : table().index_by_name) names.emplace_back(name);
  return names;
}

}  // namespace gentity::et
