// The graph of which entities act on which, through their keys and the script, and its output formats.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gentity/level.hpp"

namespace gentity::check {

struct GraphNode {
  enum class Kind : std::uint8_t {
    entity,   ///< An entity of the map.
    created,  ///< An entity that the script's `create` makes.
    block,    ///< A script block that no known entity has.
    name,     ///< A name that no known entity has; or, with outgoing links, one that stands for many entities.
  };

  Kind kind = Kind::entity;
  std::optional<int> entity;  ///< `MapEntity::index`, for an entity of the map.
  std::string classname;
  std::string targetname;
  std::string scriptname;
  Vec3 position;  ///< For a brush entity, the centre of its brushes.
  std::string file;
  int line = 0;
};

struct GraphLink {
  enum class Kind : std::uint8_t {
    target,   ///< The `target` key.
    key,      ///< Another key that names an entity, such as `damageparent`.
    trigger,  ///< A script raises `trigger` on the other's script.
    action,   ///< Any other action that names it, such as `setstate`.
  };

  std::size_t from = 0;  ///< `from` and `to` index `EntityGraph::nodes`.
  std::size_t to = 0;
  Kind kind = Kind::target;
  std::string label;  ///< The key, the trigger's name or the action.
  int line = 0;       ///< For a script's link, the first line there that makes it; otherwise 0.
  std::vector<int> further_lines;
};

struct EntityGraph {
  std::vector<GraphNode> nodes;    ///< Begins with the map's entities, in order.
  std::vector<GraphLink> links;    ///< Without duplicates, and without a script's triggers of its own entity.
  std::optional<Edition> edition;  ///< Empty for an arena map.
};

/// Only the mods of `options` are used. Throws `InputError` if no level opens with them.
EntityGraph entity_graph(const Map& map, const LevelOptions& options = {});
EntityGraph script_graph(std::string_view text, std::string_view file_name, Edition edition = Edition::legacy,
                         const LevelOptions& options = {});

/// Each pattern that is given must match. Letter case is ignored, and `*` and `?` are wild cards.
struct NodeFilter {
  std::optional<std::string> classname;
  std::optional<std::string> targetname;
  std::optional<std::string> scriptname;

  [[nodiscard]] bool is_given() const { return classname || targetname || scriptname; }
  [[nodiscard]] bool accepts(const GraphNode& node) const;
};

/// The nodes that the filter accepts, with those up to `depth` links from them, either way.
EntityGraph neighbourhood(const EntityGraph& graph, const NodeFilter& filter, int depth);

/// The graph without the nodes that have no link.
EntityGraph linked_only(const EntityGraph& graph);

/// Writes Graphviz's DOT. Entities that differ only in position share a node.
std::string as_dot(const EntityGraph& graph, std::string_view title);

std::string as_json(const EntityGraph& graph);

/// Lists the entities that the filter accepts, one a line. Control characters are escaped.
std::string entities_as_text(const EntityGraph& graph, const NodeFilter& filter);
std::string entities_as_json(const EntityGraph& graph, const NodeFilter& filter);

}  // namespace gentity::check
