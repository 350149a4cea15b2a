// A map's wiring, written out as a graph or as a list of its entities.
#pragma once

#include "check/wiring.hpp"

namespace gentity::check {

/// Each pattern that is given must match. Letter case is ignored, and `*` and `?` are wild cards.
struct NodeFilter {
  std::optional<std::string> classname;
  std::optional<std::string> targetname;
  std::optional<std::string> scriptname;

  [[nodiscard]] bool is_given() const { return classname || targetname || scriptname; }
  [[nodiscard]] bool accepts(const Node& node) const;
};

/// The nodes that the filter accepts, with those up to `depth` links from them, either way.
Wiring around(const Wiring& wiring, const NodeFilter& filter, int depth);

/// Without the nodes that have no link.
Wiring linked_only(const Wiring& wiring);

/// For Graphviz. Entities that differ only in where they are share a node.
std::string as_dot(const Wiring& wiring, std::string_view title);

std::string as_json(const Wiring& wiring);

/// The entities that the filter accepts, one a line. Safe for a terminal.
std::string entities_as_text(const Wiring& wiring, const NodeFilter& filter);
std::string entities_as_json(const Wiring& wiring, const NodeFilter& filter);

}  // namespace gentity::check
