#include "tools/inspector/entity_links.hpp"

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/language.hpp"
#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

using check::GraphLink;
using check::GraphNode;

constexpr auto link_kinds = std::to_array<std::string_view>({"target", "key", "trigger", "action"});

/// The other end of a link.
struct LinkEnd {
  Entity entity;          ///< Null if nothing is there now.
  const GraphNode* node;  ///< The node of the map's entity graph; null for a link that was found in the level.
  const GraphLink* link;
  int line = 0;  ///< The script line that makes the link.
};

bool is_created_as(const Level& level, Entity entity, const GraphNode& node) {
  return record_of(level, entity).map_index < 0 && level.classname(entity) == node.classname &&
         level.targetname(entity) == node.targetname && rules_of(level).script_name(level, entity) == node.scriptname;
}

/// The live entity of each node, or null.
std::vector<Entity> entities_of(const Level& level, const std::vector<GraphNode>& nodes) {
  std::vector<Entity> found(nodes.size());
  std::vector<Entity> named_in_play;
  for_each_entity(level, [&](Entity entity) {
    const int position = record_of(level, entity).map_index;
    if (position >= 0 && position < std::ssize(nodes)) found[position] = entity;
    if (position < 0 && !name_of(level, entity).empty()) named_in_play.push_back(entity);
  });
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].kind != GraphNode::Kind::created) continue;
    const auto match =
        std::ranges::find_if(named_in_play, [&](Entity entity) { return is_created_as(level, entity, nodes[i]); });
    if (match != named_in_play.end()) found[i] = *match;
  }
  return found;
}

/// The arguments of the script's actions, by line.
using ActionTexts = std::map<int, std::string_view>;

ActionTexts action_texts(const Level& level) {
  ActionTexts texts;
  if (level.map().game() != GameKind::et) return texts;
  for (const et::ScriptBlock& block : et::script_of(level.map()).blocks) {
    for (const et::ScriptHandler& handler : block.handlers) {
      for (const et::ScriptAction& action : handler.actions) texts.emplace(action.line, action.text);
    }
  }
  return texts;
}

void write_end(JsonWriter& json, const Level& level, const LinkEnd& end, const ActionTexts& texts) {
  const GraphLink by_target{.label = "target"};
  const GraphLink& link = end.link != nullptr ? *end.link : by_target;
  json.begin_object().member("kind", link_kinds.at(static_cast<std::size_t>(link.kind))).member("label", link.label);
  if (end.line != 0) json.member("line", end.line);
  if (const auto text = texts.find(end.line); text != texts.end()) json.member("arguments", text->second);
  if (end.entity) {
    write_summary(json, level, end.entity);
  } else {
    const bool was_there = end.node->kind == GraphNode::Kind::entity || end.node->kind == GraphNode::Kind::created;
    json.member("absent", was_there ? "gone" : "missing").member("classname", end.node->classname);
    json.member("name", end.node->targetname.empty() ? end.node->scriptname : end.node->targetname);
    if (was_there) json.member("origin", end.node->position);
  }
  json.end_object();
}

void write_ends(JsonWriter& json, const Level& level, std::string_view name, std::vector<LinkEnd> ends,
                const ActionTexts& texts) {
  std::ranges::sort(ends, {}, [](const LinkEnd& end) { return std::tuple(end.line, end.entity.slot, end.link); });
  json.key(name).begin_object().member("total", ends.size()).key("links").begin_array();
  for (const LinkEnd& end : std::span(ends).first(std::min(ends.size(), most_links)))
    write_end(json, level, end, texts);
  json.end_array().end_object();
}

}  // namespace

void write_links(JsonWriter& json, const Level& level, Entity entity, const check::EntityGraph& wiring) {
  std::vector<LinkEnd> targets;
  std::vector<LinkEnd> sources;
  if (!level.target(entity).empty()) {
    for (const Entity other : level.named(level.target(entity))) targets.push_back({other});
  }
  if (const std::string_view name = level.targetname(entity); !name.empty()) {
    for_each_entity(level, [&](Entity other) {
      if (equal_ignoring_case(level.target(other), name)) sources.push_back({other});
    });
  }

  const std::vector<Entity> entities = entities_of(level, wiring.nodes);
  for (const GraphLink& link : wiring.links) {
    const auto add = [&](std::vector<LinkEnd>& ends, std::size_t other) {
      const bool is_listed = link.kind == GraphLink::Kind::target && entities[other];
      if (is_listed) return;
      ends.push_back({entities[other], &wiring.nodes[other], &link, link.line});
      for (const int line : link.further_lines) ends.push_back({entities[other], &wiring.nodes[other], &link, line});
    };
    if (entities[link.from] == entity) add(targets, link.to);
    if (entities[link.to] == entity && link.from != link.to) add(sources, link.from);
  }
  const ActionTexts texts = action_texts(level);
  write_ends(json, level, "targets", std::move(targets), texts);
  write_ends(json, level, "targeted_by", std::move(sources), texts);
}

}  // namespace gentity::inspector
