#include "tools/inspector/entity_documents.hpp"

#include "engine/core/definitions.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/queries.hpp"
#include "tools/inspector/entity_links.hpp"
#include "tools/inspector/entity_search.hpp"
#include "tools/inspector/entity_summary.hpp"
#include "tools/inspector/json_field_writer.hpp"
#include "tools/inspector/script_documents.hpp"

namespace gentity::inspector {
namespace {

void write_source(JsonWriter& json, const Level& level, const MapEntity& source) {
  json.key("source").begin_object().member("file", level.map().data().content().entity_file);
  json.member("map_entity", source.index).member("line", source.line).key("keys").begin_array();
  for (const auto& [key, value] : source.pairs) json.begin_array().value(key).value(value).end_array();
  json.end_array().end_object();
}

void write_spawnflags(JsonWriter& json, const Class& declared, std::uint32_t set) {
  json.key("spawnflags").begin_array();
  for (const Spawnflag& flag : declared.spawnflags) {
    json.begin_object().member("name", flag.name).member("bit", flag.bit).member("help", flag.help);
    write_flag(json, "set", (set & flag.bit) != 0);
    json.end_object();
  }
  json.end_array();
}

void write_callbacks(JsonWriter& json, const Definitions& definitions, const Record& record) {
  json.key("callbacks").begin_object();
  for (std::size_t which = 0; which < detail::callback_count; ++which) {
    const std::uint16_t id = record.callbacks.at(which);
    if (id != 0) json.member(to_string(static_cast<Callback>(which)), definitions.callback_name(id));
  }
  json.end_object();
}

void write_parts(JsonWriter& json, const Level& level, Record& record) {
  JsonFieldWriter fields(json, level);
  if (record.net != nullptr) {
    json.key("networked").begin_array();
    record.net->declare(fields);
    json.end_array();
  }
  json.key("shared").begin_array();
  record.shared.declare(fields);
  json.end_array().key("private").begin_array();

  std::vector<detail::PartHeader*> oldest_first;
  for (detail::PartHeader* header = record.parts; header != nullptr; header = header->next) {
    oldest_first.insert(oldest_first.begin(), header);
  }
  for (detail::PartHeader* header : oldest_first) {
    const PartType& type = definitions_of(level).part_at(header->type);
    json.begin_object().member("name", type.name.text).key("fields").begin_array();
    type.declare(header->part(), fields);
    json.end_array().end_object();
  }
  json.end_array();
}

void write_live_entity(JsonWriter& json, const Level& level, Entity entity, const check::EntityGraph& wiring) {
  Record& record = record_of(level, entity);
  const Definitions& definitions = definitions_of(level);
  const Class& declared = definitions.class_at(record.class_index);
  json.member("help", declared.help).member("targetname", level.targetname(entity));
  json.member("target", level.target(entity)).member("scriptname", rules_of(level).script_name(level, entity));
  json.member("health", record.health);
  write_flag(json, "damageable", level.has(entity, Trait::damageable));
  write_flag(json, "linked", record.shared.link.linked);
  if (level.map().game() == GameKind::et) json.member("state", to_string(et::state_of(level, entity)));
  if (record.next_think != 0ms) json.member("next_think", record.next_think);
  write_callbacks(json, definitions, record);
  write_spawnflags(json, declared, record.spawnflags);
  if (const MapEntity* source = source_of(level, entity)) write_source(json, level, *source);
  if (has_script_block(level, entity)) {
    write_script_progress(json.key("script").begin_object(), level, entity);
    json.end_object();
  }
  write_links(json, level, entity, wiring);
  write_parts(json, level, record);
}

}  // namespace

std::string entity_list_document(const Level& level, const EntityQuery& query) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("entities").begin_array();
  const std::vector<Entity> found = find_entities(level, query.search, query.map_entity);
  const std::span<const Entity> rest = std::span(found).subspan(std::min(query.offset, found.size()));
  for (const Entity entity : rest.first(std::min(query.limit, rest.size()))) {
    write_summary(json.begin_object(), level, entity);
    json.member("scriptname", rules_of(level).script_name(level, entity)).member("labels", labels_of(level, entity));
    if (const MapEntity* source = source_of(level, entity)) json.member("map_entity", source->index);
    json.end_object();
  }
  json.end_array().member("offset", query.offset).member("total", found.size()).end_object();
  return text;
}

std::string class_counts_document(const Level& level) {
  const Definitions& definitions = definitions_of(level);
  std::vector<std::pair<std::size_t, std::uint16_t>> counts(definitions.classes().size() + 1);
  for_each_entity(level, [&](Entity entity) {
    const std::uint16_t index = record_of(level, entity).class_index;
    counts.at(index) = {counts.at(index).first + 1, index};
  });
  std::ranges::sort(counts, std::greater());

  std::string text;
  JsonWriter json(text);
  json.begin_object().key("classes").begin_array();
  for (const auto& [count, index] : counts) {
    if (count == 0) break;
    json.begin_object().member("classname", definitions.class_at(index).name).member("count", count).end_object();
  }
  json.end_array().end_object();
  return text;
}

std::string entity_document(const Level& level, Entity entity, const check::EntityGraph& wiring) {
  std::string text;
  JsonWriter json(text);
  write_summary(json.begin_object(), level, entity);
  json.member("t", level.now());
  write_flag(json, "alive", level.alive(entity));
  if (level.alive(entity)) write_live_entity(json, level, entity, wiring);
  json.end_object();
  return text;
}

}  // namespace gentity::inspector
