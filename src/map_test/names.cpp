#include "map_test/names.hpp"

#include "core/text.hpp"
#include "et/objectives/objective_trigger.hpp"
#include "et/script/events.hpp"
#include "game/client.hpp"
#include "game/map_data.hpp"
#include "map_test/spots.hpp"
#include "map_test/stage.hpp"

namespace gentity::map_test {
namespace {

using Naming = std::string_view (*)(const Level&, Entity);

std::string_view public_name(const Level& level, Entity entity) {
  if (const auto* client = level.find<Client>(entity)) return client->name;
  return level.find<et::ObjectiveTrigger>(entity) != nullptr ? et::objective_name(level, entity) : "";
}

constexpr std::array<Naming, 4> namings{[](const Level& level, Entity entity) { return level.targetname(entity); },
                                        et::script_name, public_name,
                                        [](const Level& level, Entity entity) { return level.classname(entity); }};

bool map_mentions(const Level& level, std::string_view name) {
  return !name.empty() && std::ranges::any_of(level.map().data().entities(), [&](const MapEntity& entity) {
    return std::ranges::any_of(std::array{"targetname", "scriptname", "track", "classname"},
                               [&](const char* key) { return equal_ignoring_case(value_of(entity, key), name); });
  });
}

[[noreturn]] void refuse_name(const Level& level, std::string_view name) {
  const std::string expected = "an entity called " + in_quotes(name);
  if (map_mentions(level, name)) throw Unmet(expected, "the map has one, but it is gone or was never spawned");
  std::set<std::string> names;
  for (const Entity entity : level.entities()) {
    for (const Naming naming : namings) names.emplace(naming(level, entity));
  }
  names.erase("");
  throw Unmet(expected, "there is none" + did_you_mean(name, std::vector(names.begin(), names.end())));
}

}  // namespace

std::vector<Entity> all_called(const Level& level, std::string_view name) {
  std::vector<Entity> found;
  const std::vector<Entity> entities = name.empty() ? found : level.entities();
  for (const Naming naming : namings) {
    std::ranges::copy_if(entities, std::back_inserter(found),
                         [&](Entity entity) { return equal_ignoring_case(naming(level, entity), name); });
    if (!found.empty()) break;
  }
  return found;
}

Entity one_called(const Level& level, std::string_view name, std::optional<Vec3> near) {
  if (const std::vector<Entity> found = all_called(level, name); !found.empty()) {
    return std::ranges::min(found, {}, [&](Entity entity) {
      return near ? length(center(bounds_of(level, entity)) - *near) : level.shared(entity).link.linked ? 0.0F : 1.0F;
    });
  }
  refuse_name(level, name);
}

std::vector<Entity> all_known_as(const Level& level, std::string_view name) {
  std::vector<Entity> found = all_called(level, name);
  const bool is_class = level.state().definitions.find_class(Symbol(name)) != 0;
  if (found.empty() && !is_class && !map_mentions(level, name)) refuse_name(level, name);
  return found;
}

std::string title_of(const Level& level, Entity entity) {
  if (!level.alive(entity)) return fmt::format("entity {}", entity.slot);
  std::string title = fmt::format("{} {}", level.classname(entity), entity.slot);
  for (const Naming naming : std::span(namings).first(namings.size() - 1)) {
    if (const std::string_view name = naming(level, entity); !name.empty()) return title + ' ' + in_quotes(name);
  }
  return title;
}

}  // namespace gentity::map_test
