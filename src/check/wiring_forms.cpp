#include "check/wiring_forms.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/json_writer.hpp"
#include "check/digraph.hpp"
#include "check/words.hpp"
#include "core/text.hpp"

namespace gentity::check {
namespace {

constexpr auto node_kinds = std::to_array<std::string_view>({"entity", "created", "block", "name"});
constexpr auto link_kinds = std::to_array<std::string_view>({"target", "key", "trigger", "action"});
constexpr auto link_styles = std::to_array<std::string_view>(
    {"style=solid", "style=dotted", "color=blue3, fontcolor=blue3", "style=dashed, color=gray40, fontcolor=gray40"});

Wiring part_of(const Wiring& wiring, const std::vector<bool>& kept) {
  Wiring part;
  std::vector<std::size_t> places(wiring.nodes.size());
  for (std::size_t i = 0; i < wiring.nodes.size(); ++i) {
    places[i] = part.nodes.size();
    if (kept[i]) part.nodes.push_back(wiring.nodes[i]);
  }
  for (Link link : wiring.links) {
    if (!kept[link.from] || !kept[link.to]) continue;
    link.from = places[link.from];
    link.to = places[link.to];
    part.links.push_back(std::move(link));
  }
  return part;
}

/// In a label a backslash begins an escape and an ampersand a character's name, even within quotes.
std::string dot_text(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string escaped;
  for (const char c : legible(text.substr(0, longest))) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c == '&' ? "&amp;" : std::string(1, c);
  }
  return text.size() > longest ? escaped + "..." : escaped;
}

std::string label_of(const Node& node, std::size_t count) {
  if (node.kind == Node::Kind::name) return dot_text(node.targetname);
  if (node.kind == Node::Kind::block) return dot_text(node.scriptname);
  std::string label = dot_text(node.classname) + (node.entity ? fmt::format(" {}", *node.entity) : " (created)");
  if (count > 1) label += fmt::format(" and {} more", count - 1);
  if (!node.targetname.empty()) label += "\\n" + dot_text(node.targetname);
  if (!node.scriptname.empty()) label += "\\nscript " + dot_text(node.scriptname);
  return label;
}

/// For each node, the first that has the same class, names and targets.
std::vector<std::size_t> first_of_kind(const Wiring& wiring) {
  Digraph targets(wiring.nodes.size());
  for (const Link& link : wiring.links) {
    if (link.line == 0) targets[link.from].push_back(link.to);
  }
  std::map<std::tuple<Node::Kind, std::string, std::string, std::string, std::vector<std::size_t>>, std::size_t> known;
  std::vector<std::size_t> firsts;
  for (std::size_t i = 0; i < wiring.nodes.size(); ++i) {
    const Node& node = wiring.nodes[i];
    const auto key =
        std::tuple(node.kind, node.classname, lowercase(node.targetname), lowercase(node.scriptname), targets[i]);
    firsts.push_back(known.try_emplace(key, i).first->second);
  }
  return firsts;
}

void write_node(JsonWriter& json, const Node& node) {
  json.begin_object().member("kind", node_kinds.at(static_cast<std::size_t>(node.kind)));
  if (node.entity) json.member("entity", *node.entity);
  if (!node.classname.empty()) json.member("classname", node.classname).member("position", node.position);
  if (!node.targetname.empty()) json.member("targetname", node.targetname);
  if (!node.scriptname.empty()) json.member("scriptname", node.scriptname);
  if (!node.file.empty()) json.member("file", node.file);
  if (node.line > 0) json.member("line", node.line);
  json.end_object();
}

bool is_listed(const Node& node, const NodeFilter& filter) {
  return (node.kind == Node::Kind::entity || node.kind == Node::Kind::created) && filter.accepts(node);
}

}  // namespace

bool NodeFilter::accepts(const Node& node) const {
  const auto fits = [](const std::optional<std::string>& pattern, const std::string& name) {
    return !pattern || (!name.empty() && matches(*pattern, name));
  };
  return fits(classname, node.classname) && fits(targetname, node.targetname) && fits(scriptname, node.scriptname);
}

Wiring around(const Wiring& wiring, const NodeFilter& filter, int depth) {
  Digraph neighbours(wiring.nodes.size());
  for (const Link& link : wiring.links) {
    neighbours[link.from].push_back(link.to);
    neighbours[link.to].push_back(link.from);
  }
  std::vector<bool> kept(wiring.nodes.size());
  std::vector<std::size_t> rim;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (filter.accepts(wiring.nodes[i])) rim.push_back(i);
  }
  for (int step = 0; step <= depth && !rim.empty(); ++step) {
    for (const std::size_t node : std::exchange(rim, {})) {
      if (!kept[node]) rim.insert(rim.end(), neighbours[node].begin(), neighbours[node].end());
      kept[node] = true;
    }
  }
  return part_of(wiring, kept);
}

Wiring linked_only(const Wiring& wiring) {
  std::vector<bool> kept(wiring.nodes.size());
  for (const Link& link : wiring.links) kept[link.from] = kept[link.to] = true;
  return part_of(wiring, kept);
}

std::string as_dot(const Wiring& wiring, std::string_view title) {
  const std::vector<std::size_t> firsts = first_of_kind(wiring);
  std::map<std::size_t, std::size_t> counts;
  for (const std::size_t first : firsts) ++counts[first];
  std::map<std::tuple<std::size_t, std::size_t, Link::Kind>, std::set<std::string>> edges;
  std::set<std::size_t> lead_on;
  for (const Link& link : wiring.links) {
    edges[{firsts[link.from], firsts[link.to], link.kind}].insert(link.label);
    lead_on.insert(link.from);
  }
  const bool has_map =
      std::ranges::none_of(wiring.nodes, [](const Node& node) { return node.kind == Node::Kind::block; });

  std::string text = fmt::format("digraph \"{}\" {{\n", dot_text(title));
  text +=
      "  rankdir=LR;\n  node [shape=box, fontname=Helvetica, fontsize=10];\n  edge [fontname=Helvetica, fontsize=9];\n";
  for (const auto& [index, count] : counts) {
    const Node& node = wiring.nodes[index];
    std::string_view style = node.scriptname.empty() ? "" : ", style=filled, fillcolor=lightblue";
    if (node.kind == Node::Kind::name) {
      style = has_map && !lead_on.contains(index) ? ", shape=ellipse, color=red, fontcolor=red" : ", shape=ellipse";
    }
    text += fmt::format("  n{} [label=\"{}\"{}];\n", index, label_of(node, count), style);
  }
  for (const auto& [edge, labels] : edges) {
    constexpr std::size_t most_labels = 6;
    const auto& [from, to, kind] = edge;
    std::string label;
    for (const std::string& each : labels | std::views::take(kind == Link::Kind::target ? 0 : most_labels)) {
      label += (label.empty() ? "" : "\\n") + dot_text(each);
    }
    if (labels.size() > most_labels) label += fmt::format("\\nand {} more", labels.size() - most_labels);
    text += fmt::format("  n{} -> n{} [{}{}];\n", from, to, link_styles.at(static_cast<std::size_t>(kind)),
                        label.empty() ? "" : fmt::format(", label=\"{}\"", label));
  }
  return text + "}\n";
}

std::string as_json(const Wiring& wiring) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("nodes").begin_array();
  for (const Node& node : wiring.nodes) write_node(json, node);
  json.end_array().key("links").begin_array();
  for (const Link& link : wiring.links) {
    json.begin_object().member("from", link.from).member("to", link.to);
    json.member("kind", link_kinds.at(static_cast<std::size_t>(link.kind))).member("label", link.label);
    if (link.line > 0) json.member("line", link.line);
    json.end_object();
  }
  json.end_array().end_object();
  return text + '\n';
}

std::string entities_as_text(const Wiring& wiring, const NodeFilter& filter) {
  const auto row = [](const auto&... cells) { return fmt::format("{:>7} {:>6}  {:<26} {:<24} {:<24} {}\n", cells...); };
  const auto cell = [](const std::string& name) { return name.empty() ? "-" : legible(name); };
  std::string text = row("entity", "line", "class", "targetname", "scriptname", "position");
  for (const Node& node : wiring.nodes) {
    if (!is_listed(node, filter)) continue;
    text += row(node.entity ? std::to_string(*node.entity) : "created", node.line, cell(node.classname),
                cell(node.targetname), cell(node.scriptname), to_string(node.position));
  }
  return text;
}

std::string entities_as_json(const Wiring& wiring, const NodeFilter& filter) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("entities").begin_array();
  for (const Node& node : wiring.nodes) {
    if (is_listed(node, filter)) write_node(json, node);
  }
  json.end_array().end_object();
  return text + '\n';
}

}  // namespace gentity::check
