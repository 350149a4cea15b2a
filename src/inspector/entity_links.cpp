#include "inspector/entity_links.hpp"

#include "core/text.hpp"
#include "et/script/events.hpp"
#include "game/level_state.hpp"
#include "inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

using check::Link;
using check::Node;

constexpr auto link_kinds = std::to_array<std::string_view>({"target", "key", "trigger", "action"});

/// The other end of a link.
struct End {
  Entity entity;     ///< Null if nothing is there now.
  const Node* node;  ///< What the map has there; null for a link that was found in the level.
  const Link* link;
};

bool is_created_as(const Level& level, Entity entity, const Node& node) {
  return record_of(level, entity).map_index < 0 && level.classname(entity) == node.classname &&
         level.targetname(entity) == node.targetname && et::script_name(level, entity) == node.scriptname;
}

/// The live entity of each node, or null.
std::vector<Entity> entities_of(const Level& level, const std::vector<Node>& nodes) {
  std::vector<Entity> found(nodes.size());
  std::vector<Entity> named_in_play;
  for_each_entity(level, [&](Entity entity) {
    const int position = record_of(level, entity).map_index;
    if (position >= 0 && position < std::ssize(nodes)) found[position] = entity;
    if (position < 0 && !name_of(level, entity).empty()) named_in_play.push_back(entity);
  });
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].kind != Node::Kind::created) continue;
    const auto match =
        std::ranges::find_if(named_in_play, [&](Entity entity) { return is_created_as(level, entity, nodes[i]); });
    if (match != named_in_play.end()) found[i] = *match;
  }
  return found;
}

void write_end(JsonWriter& json, const Level& level, const End& end) {
  const Link by_target{.label = "target"};
  const Link& link = end.link != nullptr ? *end.link : by_target;
  json.begin_object().member("kind", link_kinds.at(static_cast<std::size_t>(link.kind))).member("label", link.label);
  if (link.line != 0) json.member("line", link.line);
  if (end.entity) {
    write_summary(json, level, end.entity);
  } else {
    const bool was_there = end.node->kind == Node::Kind::entity || end.node->kind == Node::Kind::created;
    json.member("absent", was_there ? "gone" : "missing").member("classname", end.node->classname);
    json.member("name", end.node->targetname.empty() ? end.node->scriptname : end.node->targetname);
    if (was_there) json.member("origin", end.node->position);
  }
  json.end_object();
}

void write_ends(JsonWriter& json, const Level& level, std::string_view name, std::span<const End> ends) {
  json.key(name).begin_object().member("total", ends.size()).key("links").begin_array();
  for (const End& end : ends.first(std::min(ends.size(), most_links))) write_end(json, level, end);
  json.end_array().end_object();
}

}  // namespace

void write_links(JsonWriter& json, const Level& level, Entity entity, const check::Wiring& wiring) {
  std::vector<End> targets;
  std::vector<End> sources;
  if (!level.target(entity).empty()) {
    for (const Entity other : level.named(level.target(entity))) targets.push_back({other});
  }
  if (const std::string_view name = level.targetname(entity); !name.empty()) {
    for_each_entity(level, [&](Entity other) {
      if (equal_ignoring_case(level.target(other), name)) sources.push_back({other});
    });
  }

  const std::vector<Entity> entities = entities_of(level, wiring.nodes);
  for (const Link& link : wiring.links) {
    const auto add = [&](std::vector<End>& ends, std::size_t other) {
      const bool is_listed = link.kind == Link::Kind::target && entities[other];
      if (!is_listed) ends.push_back({entities[other], &wiring.nodes[other], &link});
    };
    if (entities[link.from] == entity) add(targets, link.to);
    if (entities[link.to] == entity && link.from != link.to) add(sources, link.from);
  }
  write_ends(json, level, "targets", targets);
  write_ends(json, level, "targeted_by", sources);
}

}  // namespace gentity::inspector
