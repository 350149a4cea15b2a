#include "tools/check/entity_graph.hpp"

#include "engine/core/text.hpp"
#include "tools/check/analysis/control_flow.hpp"

namespace gentity::check {
namespace {

/// Beyond this many links to one name, further ones go through a shared node, so that their number stays linear.
constexpr std::size_t most_links_by_one_name = 4096;

class GraphBuilder {
 public:
  explicit GraphBuilder(const MapIndex& index) : index_(index), flow_(index) {}

  EntityGraph build() && {
    graph_.edition = edition_of(index_.map);
    for (const MapEntityInfo& entity : index_.entities) {
      graph_.nodes.push_back({.kind = entity.created ? GraphNode::Kind::created : GraphNode::Kind::entity,
                              .entity = entity.index(),
                              .classname = entity.classname,
                              .targetname = entity.targetname,
                              .scriptname = entity.scriptname,
                              .position = entity.position,
                              .file = entity.created ? index_.script.file : index_.entity_file(),
                              .line = entity.line_of("classname")});
    }
    for (const MapEntityInfo& entity : index_.entities) link_keys(entity);
    for (const HandlerInfo& handler : index_.handlers) link_actions(handler);
    return std::move(graph_);
  }

 private:
  void link_keys(const MapEntityInfo& entity) {
    for (const KeyReference& reference : entity.references) {
      const MapEntityList& found = index_.named(reference.name);
      const GraphLink link{.from = entity.number,
                           .kind = reference.key == "target" ? GraphLink::Kind::target : GraphLink::Kind::key,
                           .label = reference.key};
      if (entity.is({"target_script_trigger"}) && reference.key == "target" && entity.block) {
        // A script trigger runs its own copy of the block, but the graph draws each block at one entity.
        const std::size_t owner = owner_of(*entity.block);
        if (owner != entity.number) add({entity.number, owner, GraphLink::Kind::trigger, entity.target});
        if (found.empty() || found == MapEntityList{&entity}) continue;
      }
      connect(link, found, reference.name);
    }
  }

  void link_actions(const HandlerInfo& handler) {
    const std::size_t from = owner_of(handler.block);
    for (std::size_t i = 0; i < handler.summaries.size(); ++i) {
      const et::ScriptAction& action = handler.action(i);
      for (const NameReference& reference : handler.summaries[i].references) {
        if (reference.triggers()) {
          link_trigger({from, from, GraphLink::Kind::trigger, reference.trigger, action.line}, handler, reference);
        } else if (const MapEntityList& found = index_.found_by(reference);
                   reference.kind == ReferenceKind::spawn_area && !found.empty()) {
          add({from, found.front()->number, GraphLink::Kind::action, std::string(action.definition().name),
               action.line});
        } else {
          connect({from, from, GraphLink::Kind::action, std::string(action.definition().name), action.line}, found,
                  reference.name);
        }
      }
    }
  }

  void link_trigger(GraphLink link, const HandlerInfo& handler, const NameReference& reference) {
    const std::optional<std::size_t> block = index_.script.find_block(reference.name);
    if (reference.kind == ReferenceKind::everyone) {
      link.to = node_for("global " + reference.trigger);
      add(link);
      if (!expanded_.insert(link.to).second) return;
      for (const std::size_t callee : flow_.callees(handler.block, reference)) {
        add({link.to, owner_of(index_.handlers[callee].block), link.kind, link.label, link.line});
      }
    } else if (reference.kind == ReferenceKind::self || block == handler.block) {
      return;
    } else if (block && index_.is_used(*block)) {
      link.to = owner_of(*block);
      add(link);
    } else {
      connect(link, index_.found_by(reference), reference.name);
    }
  }

  void connect(GraphLink link, const MapEntityList& matches, const std::string& name) {
    std::size_t& made = links_by_name_[&matches];
    made += matches.size();
    if (matches.empty() || (made > most_links_by_one_name && made > matches.size() && matches.size() > 1)) {
      link.to = node_for(name);
      add(link);
      if (matches.empty() || !expanded_.insert(link.to).second) return;
      link.from = link.to;
    }
    for (const MapEntityInfo* entity : matches) {
      link.to = entity->number;
      add(link);
    }
  }

  void add(const GraphLink& link) {
    const auto [known, is_new] =
        known_.try_emplace({link.from, link.to, link.kind, lowercase(link.label)}, graph_.links.size());
    if (is_new) return graph_.links.push_back(link);
    GraphLink& first = graph_.links[known->second];
    const int latest = first.further_lines.empty() ? first.line : first.further_lines.back();
    if (link.line != latest) first.further_lines.push_back(link.line);
  }

  /// The node where a block's links start: its first entity, preferring any that is not a `target_script_trigger`.
  std::size_t owner_of(std::size_t block) {
    const auto [owner, is_new] = owners_.try_emplace(block, graph_.nodes.size());
    if (!is_new) return owner->second;
    const MapEntityList& matches = index_.entities_with_block(block);
    const auto proper =
        std::ranges::find_if(matches, [](const MapEntityInfo* each) { return !each->is({"target_script_trigger"}); });
    if (!matches.empty()) return owner->second = (proper != matches.end() ? *proper : matches.front())->number;
    const et::ScriptBlock& text = index_.script.blocks[block];
    graph_.nodes.push_back(
        {.kind = GraphNode::Kind::block, .scriptname = text.name, .file = index_.script.file, .line = text.line});
    return owner->second;
  }

  std::size_t node_for(const std::string& name) {
    const auto [node, is_new] = names_.try_emplace(lowercase(name), graph_.nodes.size());
    if (is_new) graph_.nodes.push_back({.kind = GraphNode::Kind::name, .targetname = name});
    return node->second;
  }

  const MapIndex& index_;
  const ControlFlow flow_;
  EntityGraph graph_;
  std::map<std::tuple<std::size_t, std::size_t, GraphLink::Kind, std::string>, std::size_t> known_;
  std::map<std::size_t, std::size_t> owners_;
  std::map<std::string, std::size_t> names_;
  std::map<const MapEntityList*, std::size_t> links_by_name_;
  std::set<std::size_t> expanded_;
};

}  // namespace

EntityGraph entity_graph(const Map& map, const LevelOptions& options) {
  return GraphBuilder(MapIndex(map, MapIndex::Scope::map_and_script, options)).build();
}

EntityGraph script_graph(std::string_view text, std::string_view file_name, Edition edition,
                         const LevelOptions& options) {
  const Map map = blank_map(GameKind::et, edition).with_script(text, file_name);
  return GraphBuilder(MapIndex(map, MapIndex::Scope::script_alone, options)).build();
}

}  // namespace gentity::check
