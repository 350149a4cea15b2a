#include "plan/search/playbook.hpp"

#include <limits>

#include "engine/level/digest.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"

namespace gentity::plan {
namespace {

bool has_names(const Level& level, Entity entity, const EntityName& name) {
  return level.classname(entity) == name.classname && level.targetname(entity) == name.targetname &&
         et::script_name(level, entity) == name.script_name;
}

/// The live entity of each name; null for one that is gone.
std::vector<Entity> entities_named(const Level& level, std::span<const EntityName> names) {
  std::vector<Entity> of_map;
  std::vector<Entity> made;
  for (const Entity entity : level.entities()) {
    const int index = record_of(level, entity).map_index;
    if (index < 0) {
      made.push_back(entity);
      continue;
    }
    if (index >= std::ssize(of_map)) of_map.resize(static_cast<std::size_t>(index) + 1);
    of_map[index] = entity;
  }
  const auto find = [&](const EntityName& name) {
    if (name.map_index >= 0) return name.map_index < std::ssize(of_map) ? of_map[name.map_index] : Entity{};
    int ordinal = 0;
    const auto found = std::ranges::find_if(
        made, [&](Entity entity) { return has_names(level, entity, name) && ordinal++ == name.ordinal; });
    return found != made.end() ? *found : Entity{};
  };
  std::vector<Entity> entities(names.size());
  std::ranges::transform(names, entities.begin(), find);
  return entities;
}

/// The states that differ least from the level.
std::vector<const Playbook::State*> likest_states(const Playbook& playbook, const Level& level,
                                                  std::span<const Entity> entities) {
  std::vector<std::uint64_t> looks(playbook.signs.size());
  std::ranges::transform(playbook.signs, looks.begin(),
                         [&](const Playbook::Sign& sign) { return look_of(level, entities[sign.entity]); });
  std::vector<const Playbook::State*> likest;
  int least = std::numeric_limits<int>::max();
  for (const Playbook::State& state : playbook.states) {
    int difference = 0;
    for (std::size_t sign = 0; sign < looks.size(); ++sign) {
      if (state.looks[sign] != looks[sign]) difference += playbook.signs[sign].weight;
    }
    if (difference < least) likest.clear();
    least = std::min(least, difference);
    if (difference == least) likest.push_back(&state);
  }
  return likest;
}

}  // namespace

void EntityName::declare(Fields& fields) {
  fields.state("map_index", map_index);
  fields.state("classname", classname);
  fields.state("targetname", targetname);
  fields.state("script_name", script_name);
  fields.state("ordinal", ordinal);
}

void Playbook::Play::declare(Fields& fields) {
  fields.state("kind", kind);
  fields.state("team", team);
  fields.state("subject", subject);
  fields.state("via", via);
  fields.state("vehicle", vehicle);
  fields.state("reaction", reaction);
}

void Playbook::Sign::declare(Fields& fields) {
  fields.state("entity", entity);
  fields.state("weight", weight);
}

void Playbook::State::declare(Fields& fields) {
  fields.state("looks", looks);
  fields.state("useful", useful);
  fields.state("win", win);
}

void Playbook::declare(Fields& fields) {
  fields.state("attackers", attackers);
  fields.state("entities", entities);
  fields.state("plays", plays);
  fields.state("signs", signs);
  fields.state("states", states);
}

EntityName entity_name_of(const Level& level, Entity entity) {
  if (const int index = record_of(level, entity).map_index; index >= 0) return {.map_index = index};
  EntityName name{.classname = std::string(level.classname(entity)),
                  .targetname = std::string(level.targetname(entity)),
                  .script_name = std::string(et::script_name(level, entity))};
  name.ordinal = static_cast<int>(std::ranges::count_if(level.entities(), [&](Entity other) {
    return other.slot < entity.slot && record_of(level, other).map_index < 0 && has_names(level, other, name);
  }));
  return name;
}

std::uint64_t look_of(const Level& level, Entity entity) {
  if (!level.alive(entity)) return 0;
  const bool is_away = !et::is_on_stand(level, entity) && !et::carriers_and_dropped_copies(level, entity).empty();
  return mixed(et::digest_without_script(level, entity), is_away ? 1 : 0);
}

Advice advice_for(const Playbook& playbook, const Level& level) {
  const std::vector<Entity> entities = entities_named(level, playbook.entities);
  const std::vector<const Playbook::State*> likest = likest_states(playbook, level, entities);
  const auto entity_at = [&](int index) { return index >= 0 ? entities[index] : Entity{}; };
  const auto deed_of = [&](const Playbook::Play& play) {
    return Deed{play.kind, play.team, entities[play.subject], entity_at(play.via)};
  };
  std::vector<int> votes(playbook.plays.size());
  for (const Playbook::State* state : likest) {
    for (const int play : state->useful) ++votes[play];
  }

  Advice advice;
  for (std::size_t number = 0; number < votes.size(); ++number) {
    const Playbook::Play& play = playbook.plays[number];
    if (!entities[play.subject]) continue;
    const float support = votes[number] > 0 ? static_cast<float>(votes[number]) / static_cast<float>(likest.size()) : 0;
    advice.items.push_back({deed_of(play), entity_at(play.vehicle), play.reaction, support});
  }
  if (likest.empty()) return advice;
  // Of states that look alike, the one that has most left to do leaves nothing out.
  const auto* earliest = std::ranges::max(likest, {}, [](const Playbook::State* state) { return state->win.size(); });
  for (const int play : earliest->win) {
    if (entities[playbook.plays[play].subject]) advice.win.push_back(deed_of(playbook.plays[play]));
  }
  return advice;
}

}  // namespace gentity::plan
