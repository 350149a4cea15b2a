#include "plan/entity_names.hpp"

#include <fmt/core.h>

#include <set>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/queries.hpp"
#include "plan/failure.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::plan {
namespace {

using NameGetter = std::string_view (*)(const Level&, Entity);

std::string_view public_name(const Level& level, Entity entity) {
  if (const auto* client = level.find<Client>(entity)) return client->name;
  return level.find<et::ObjectiveTrigger>(entity) != nullptr ? et::objective_name(level, entity) : "";
}

constexpr std::array<NameGetter, 4> name_getters{
    [](const Level& level, Entity entity) { return level.targetname(entity); },
    [](const Level& level, Entity entity) { return rules_of(level).script_name(level, entity); }, public_name,
    [](const Level& level, Entity entity) { return level.classname(entity); }};

bool map_mentions(const Level& level, std::string_view name) {
  return !name.empty() && std::ranges::any_of(level.map().data().entities(), [&](const MapEntity& entity) {
    return std::ranges::any_of(std::array{"targetname", "scriptname", "track", "classname"},
                               [&](const char* key) { return equal_ignoring_case(value_of(entity, key), name); });
  });
}

[[noreturn]] void fail_unknown_name(const Level& level, std::string_view name) {
  const std::string expected = "an entity called " + in_quotes(name);
  if (map_mentions(level, name))
    throw UnmetExpectation(expected, "the map has one, but it is gone or was never spawned");
  std::set<std::string> names;
  for (const Entity entity : level.entities()) {
    for (const NameGetter get_name : name_getters) names.emplace(get_name(level, entity));
  }
  names.erase("");
  throw UnmetExpectation(expected, "there is none" + did_you_mean(name, std::vector(names.begin(), names.end())));
}

}  // namespace

std::vector<Entity> find_by_name(const Level& level, std::string_view name) {
  std::vector<Entity> found;
  const std::vector<Entity> entities = name.empty() ? found : level.entities();
  for (const NameGetter get_name : name_getters) {
    std::ranges::copy_if(entities, std::back_inserter(found),
                         [&](Entity entity) { return equal_ignoring_case(get_name(level, entity), name); });
    if (!found.empty()) break;
  }
  return found;
}

Entity require_by_name(const Level& level, std::string_view name, std::optional<Vec3> near) {
  if (const std::vector<Entity> found = find_by_name(level, name); !found.empty()) {
    return std::ranges::min(found, {}, [&](Entity entity) {
      return near ? length(center(bounds_of(level, entity)) - *near) : level.shared(entity).link.linked ? 0.0F : 1.0F;
    });
  }
  fail_unknown_name(level, name);
}

std::vector<Entity> find_by_known_name(const Level& level, std::string_view name) {
  std::vector<Entity> found = find_by_name(level, name);
  const bool is_class = definitions_of(level).find_class(Symbol(name)) != 0;
  if (found.empty() && !is_class && !map_mentions(level, name)) fail_unknown_name(level, name);
  return found;
}

std::string title_of(const Level& level, Entity entity) {
  if (!level.alive(entity)) return fmt::format("entity {}", entity.slot);
  std::string title = fmt::format("{} {}", level.classname(entity), entity.slot);
  for (const NameGetter get_name : std::span(name_getters).first(name_getters.size() - 1)) {
    if (const std::string_view name = get_name(level, entity); !name.empty()) return title + ' ' + in_quotes(name);
  }
  return title;
}

std::string place_name(const Level& level, Entity entity) {
  const std::string name = et::objective_title(level, entity);
  return name.empty() ? title_of(level, entity) : name;
}

}  // namespace gentity::plan
