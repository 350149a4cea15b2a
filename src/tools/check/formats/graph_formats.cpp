#include <fmt/core.h>

#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "app/json_writer.hpp"
#include "engine/core/text.hpp"
#include "tools/check/analysis/digraph.hpp"
#include "tools/check/entity_graph.hpp"
#include "tools/check/formats/edition_json.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

constexpr auto node_kinds = std::to_array<std::string_view>({"entity", "created", "block", "name"});
constexpr auto link_kinds = std::to_array<std::string_view>({"target", "key", "trigger", "action"});
constexpr auto link_styles = std::to_array<std::string_view>(
    {"style=solid", "style=dotted", "color=blue3, fontcolor=blue3", "style=dashed, color=gray40, fontcolor=gray40"});

EntityGraph subgraph(const EntityGraph& graph, const std::vector<bool>& kept) {
  EntityGraph part{.edition = graph.edition};
  std::vector<std::size_t> places(graph.nodes.size());
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    places[i] = part.nodes.size();
    if (kept[i]) part.nodes.push_back(graph.nodes[i]);
  }
  for (GraphLink link : graph.links) {
    if (!kept[link.from] || !kept[link.to]) continue;
    link.from = places[link.from];
    link.to = places[link.to];
    part.links.push_back(std::move(link));
  }
  return part;
}

/// Escapes a DOT label, where a backslash begins an escape and an ampersand an entity, even within quotes.
std::string dot_text(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string escaped = escaped_text(text.substr(0, longest));
  escaped = replaced(replaced(replaced(escaped, "\\", "\\\\"), "\"", "\\\""), "&", "&amp;");
  return text.size() > longest ? escaped + "..." : escaped;
}

std::string label_of(const GraphNode& node, std::size_t count) {
  if (node.kind == GraphNode::Kind::name) return dot_text(node.targetname);
  if (node.kind == GraphNode::Kind::block) return dot_text(node.scriptname);
  std::string label = dot_text(node.classname) + (node.entity ? fmt::format(" {}", *node.entity) : " (created)");
  if (count > 1) label += fmt::format(" and {} more", count - 1);
  if (!node.targetname.empty()) label += "\\n" + dot_text(node.targetname);
  if (!node.scriptname.empty()) label += "\\nscript " + dot_text(node.scriptname);
  return label;
}

/// For each node, the first that has the same class, names and targets.
std::vector<std::size_t> first_lookalikes(const EntityGraph& graph) {
  Digraph targets(graph.nodes.size());
  for (const GraphLink& link : graph.links) {
    if (link.line == 0) targets[link.from].push_back(link.to);
  }
  std::map<std::tuple<GraphNode::Kind, std::string, std::string, std::string, std::vector<std::size_t>>, std::size_t>
      known;
  std::vector<std::size_t> firsts;
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    const GraphNode& node = graph.nodes[i];
    const auto key =
        std::tuple(node.kind, node.classname, lowercase(node.targetname), lowercase(node.scriptname), targets[i]);
    firsts.push_back(known.try_emplace(key, i).first->second);
  }
  return firsts;
}

void write_node(JsonWriter& json, const GraphNode& node) {
  json.begin_object().member("kind", node_kinds.at(static_cast<std::size_t>(node.kind)));
  if (node.entity) json.member("entity", *node.entity);
  if (!node.classname.empty()) json.member("classname", node.classname).member("position", node.position);
  if (!node.targetname.empty()) json.member("targetname", node.targetname);
  if (!node.scriptname.empty()) json.member("scriptname", node.scriptname);
  if (!node.file.empty()) json.member("file", node.file);
  if (node.line > 0) json.member("line", node.line);
  json.end_object();
}

bool is_listed(const GraphNode& node, const NodeFilter& filter) {
  return (node.kind == GraphNode::Kind::entity || node.kind == GraphNode::Kind::created) && filter.accepts(node);
}

}  // namespace

bool NodeFilter::accepts(const GraphNode& node) const {
  const auto fits = [](const std::optional<std::string>& pattern, const std::string& name) {
    return !pattern || (!name.empty() && matches_glob(*pattern, name));
  };
  return fits(classname, node.classname) && fits(targetname, node.targetname) && fits(scriptname, node.scriptname);
}

EntityGraph neighbourhood(const EntityGraph& graph, const NodeFilter& filter, int depth) {
  Digraph neighbours(graph.nodes.size());
  for (const GraphLink& link : graph.links) {
    neighbours[link.from].push_back(link.to);
    neighbours[link.to].push_back(link.from);
  }
  std::vector<bool> kept(graph.nodes.size());
  std::vector<std::size_t> frontier;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (filter.accepts(graph.nodes[i])) frontier.push_back(i);
  }
  for (int step = 0; step <= depth && !frontier.empty(); ++step) {
    for (const std::size_t node : std::exchange(frontier, {})) {
      if (!kept[node]) frontier.insert(frontier.end(), neighbours[node].begin(), neighbours[node].end());
      kept[node] = true;
    }
  }
  return subgraph(graph, kept);
}

EntityGraph linked_only(const EntityGraph& graph) {
  std::vector<bool> kept(graph.nodes.size());
  for (const GraphLink& link : graph.links) kept[link.from] = kept[link.to] = true;
  return subgraph(graph, kept);
}

std::string as_dot(const EntityGraph& graph, std::string_view title) {
  const std::vector<std::size_t> firsts = first_lookalikes(graph);
  std::map<std::size_t, std::size_t> counts;
  for (const std::size_t first : firsts) ++counts[first];
  std::map<std::tuple<std::size_t, std::size_t, GraphLink::Kind>, std::set<std::string>> edges;
  std::set<std::size_t> has_outgoing;
  for (const GraphLink& link : graph.links) {
    edges[{firsts[link.from], firsts[link.to], link.kind}].insert(link.label);
    has_outgoing.insert(link.from);
  }
  const bool has_map =
      std::ranges::none_of(graph.nodes, [](const GraphNode& node) { return node.kind == GraphNode::Kind::block; });

  std::string text = fmt::format("digraph \"{}\" {{\n", dot_text(title));
  text +=
      "  rankdir=LR;\n  node [shape=box, fontname=Helvetica, fontsize=10];\n  edge [fontname=Helvetica, fontsize=9];\n";
  for (const auto& [index, count] : counts) {
    const GraphNode& node = graph.nodes[index];
    std::string_view style = node.scriptname.empty() ? "" : ", style=filled, fillcolor=lightblue";
    if (node.kind == GraphNode::Kind::name) {
      style =
          has_map && !has_outgoing.contains(index) ? ", shape=ellipse, color=red, fontcolor=red" : ", shape=ellipse";
    }
    text += fmt::format("  n{} [label=\"{}\"{}];\n", index, label_of(node, count), style);
  }
  for (const auto& [edge, labels] : edges) {
    constexpr std::size_t most_labels = 6;
    const auto& [from, to, kind] = edge;
    std::string label;
    for (const std::string& each : labels | std::views::take(kind == GraphLink::Kind::target ? 0 : most_labels)) {
      label += (label.empty() ? "" : "\\n") + dot_text(each);
    }
    if (labels.size() > most_labels) label += fmt::format("\\nand {} more", labels.size() - most_labels);
    text += fmt::format("  n{} -> n{} [{}{}];\n", from, to, link_styles.at(static_cast<std::size_t>(kind)),
                        label.empty() ? "" : fmt::format(", label=\"{}\"", label));
  }
  return text + "}\n";
}

std::string as_json(const EntityGraph& graph) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("nodes").begin_array();
  for (const GraphNode& node : graph.nodes) write_node(json, node);
  json.end_array().key("links").begin_array();
  for (const GraphLink& link : graph.links) {
    json.begin_object().member("from", link.from).member("to", link.to);
    json.member("kind", link_kinds.at(static_cast<std::size_t>(link.kind))).member("label", link.label);
    if (link.line > 0) json.member("line", link.line);
    json.end_object();
  }
  write_edition(json.end_array(), graph.edition).end_object();
  return text + '\n';
}

std::string entities_as_text(const EntityGraph& graph, const NodeFilter& filter) {
  const auto row = [](const auto&... cells) { return fmt::format("{:>7} {:>6}  {:<26} {:<24} {:<24} {}\n", cells...); };
  const auto cell = [](const std::string& name) { return name.empty() ? "-" : escaped_text(name); };
  std::string text = row("entity", "line", "class", "targetname", "scriptname", "position");
  for (const GraphNode& node : graph.nodes) {
    if (!is_listed(node, filter)) continue;
    text += row(node.entity ? std::to_string(*node.entity) : "created", node.line, cell(node.classname),
                cell(node.targetname), cell(node.scriptname), to_string(node.position));
  }
  return text;
}

std::string entities_as_json(const EntityGraph& graph, const NodeFilter& filter) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("entities").begin_array();
  for (const GraphNode& node : graph.nodes) {
    if (is_listed(node, filter)) write_node(json, node);
  }
  write_edition(json.end_array(), graph.edition).end_object();
  return text + '\n';
}

}  // namespace gentity::check
