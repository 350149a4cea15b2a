#include "tools/inspector/entity_search.hpp"

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

constexpr auto label_keys = std::to_array<std::string_view>({"shortname", "track", "description", "message"});

/// Takes the labels from an entity's parts, where a script's `create` and `set` leave them too.
class LabelReader final : public Fields {
 public:
  void offer(std::string_view key, std::string_view text) {
    for (std::size_t i = 0; i < label_keys.size(); ++i) {
      if (labels.at(i).empty() && equal_ignoring_case(key, label_keys.at(i))) labels.at(i) = text;
    }
  }

  std::array<std::string, label_keys.size()> labels;

 private:
  void value(const Field& field, Value member) override {
    if (field.is_key && std::holds_alternative<std::string*>(member))
      offer(field.name, *std::get<std::string*>(member));
  }
  bool enter(const Field& /*field*/) override { return false; }
  void leave() override {}
};

enum class MatchQuality : std::uint8_t { name, label, part, none };

MatchQuality match_of(const Level& level, Entity entity, const SearchTerms& search) {
  if (search.empty()) return MatchQuality::part;
  const std::string slot = std::to_string(entity.slot);
  const std::string_view classname = level.classname(entity);
  const std::string_view name = name_of(level, entity);
  const std::string_view script_name = rules_of(level).script_name(level, entity);
  std::string all_labels;
  bool is_label = search.is(classname);
  for (const std::string& label : labels_of(level, entity)) {
    (all_labels += label) += ' ';
    is_label = is_label || search.is(label);
  }
  if (!search.matches({classname, name, script_name, slot, all_labels})) return MatchQuality::none;
  const bool is_title = search.typed().ends_with(slot) && search.is(title_of(level, entity));
  if (is_title || search.is(name) || search.is(script_name) || search.is(slot)) return MatchQuality::name;
  return is_label ? MatchQuality::label : MatchQuality::part;
}

}  // namespace

std::vector<std::string> labels_of(const Level& level, Entity entity) {
  const Record& record = record_of(level, entity);
  // Missiles have no labels, and there may be 100,000 of them.
  if (record.motion == MotionKind::missile) return {};
  LabelReader reader;
  for (detail::PartHeader* header = record.parts; header != nullptr; header = header->next) {
    definitions_of(level).part_at(header->type).declare(header->part(), reader);
  }
  if (const MapEntity* source = source_of(level, entity)) {
    for (const auto& [key, value] : source->pairs) reader.offer(key, value);
  }
  std::vector<std::string> labels;
  for (std::string& label : reader.labels) {
    if (!label.empty()) labels.push_back(std::move(label));
  }
  return labels;
}

std::vector<Entity> find_entities(const Level& level, const SearchTerms& search, std::optional<int> map_entity) {
  std::array<std::vector<Entity>, static_cast<std::size_t>(MatchQuality::none)> ranks;
  for_each_entity(level, [&](Entity entity) {
    const MapEntity* source = map_entity ? source_of(level, entity) : nullptr;
    if (map_entity && (source == nullptr || source->index != map_entity)) return;
    const MatchQuality match = match_of(level, entity, search);
    if (match != MatchQuality::none) ranks.at(static_cast<std::size_t>(match)).push_back(entity);
  });
  std::vector<Entity> found;
  for (const std::vector<Entity>& rank : ranks) found.insert(found.end(), rank.begin(), rank.end());
  return found;
}

}  // namespace gentity::inspector
