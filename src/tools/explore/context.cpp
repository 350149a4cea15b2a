#include "tools/explore/context.hpp"

#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"

namespace gentity::explore {

void Context::leave_out(std::string sentence) {
  if (std::ranges::count(left_out, sentence) == 0) left_out.push_back(std::move(sentence));
}

const Level& Context::level_at(int node) const {
  graph.workers.own().load(graph.nodes()[node].snapshot);
  return graph.workers.own().level();
}

bool Context::has_way(int node, const plan::Deed& deed) const {
  return graph.reach == nullptr || graph.reach->has_way(level_at(node), deed);
}

Diagnostic Context::finding(Severity severity, std::string_view rule, std::string message, int line,
                            Entity entity) const {
  return {.rule = std::string(rule),
          .message = std::move(message),
          .line = line,
          .entity = line == 0 ? map_position_of(model, entity) : std::nullopt,
          .severity = severity};
}

WalkedPath make_walkable(Context& context, const plan::Path& path, std::optional<Team> team) {
  plan::StateGraph& graph = context.graph;
  WalkedPath walked{.end = context.root};
  for (const plan::Step& step : path) {
    int edge = graph.edge_for(walked.end, step.deed);
    // A deed that opened an earlier way has been done already.
    if (edge == plan::none && !graph.is_spent()) continue;
    if (edge == plan::none || !context.has_way(walked.end, step.deed)) {
      const plan::Plan way = context.planner.find_way_to(walked.end, step.deed, team);
      if (way.status != plan::Plan::Status::found) {
        walked.blocked = step.deed;
        walked.failure = way;
        return walked;
      }
      std::ranges::copy(steps_of(graph, std::span(way.edges).first(way.edges.size() - 1)),
                        std::back_inserter(walked.path));
      edge = way.edges.back();
    }
    if (const std::vector<int> raced = step.race ? graph.try_races(edge, {&*step.race, 1}) : std::vector<int>();
        !raced.empty()) {
      edge = raced.front();
    }
    walked.path.push_back(graph.edges()[edge].step);
    walked.end = graph.edges()[edge].to;
  }
  return walked;
}

std::optional<WalkedPath> walkable_path_through(Context& context, const plan::PathTree& paths, int edge) {
  const plan::StateEdge& last = context.graph.edges()[edge];
  if (last.from == plan::none) return WalkedPath{.end = last.to};
  const plan::Path path = steps_of(context.graph, paths.edges_through(edge));
  if (last.on_foot && paths.is_on_foot(last.from)) return WalkedPath{path, last.to};
  WalkedPath walked = make_walkable(context, path);
  return walked.blocked ? std::nullopt : std::optional(std::move(walked));
}

std::optional<int> map_position_of(const plan::Model& model, Entity entity) {
  const Record* record = find_record(model.start(), entity);
  if (record == nullptr || record->map_index < 0) return std::nullopt;
  return model.map.data().entities().at(record->map_index).index;
}

}  // namespace gentity::explore
