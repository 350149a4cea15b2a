#include "plan/search/verdicts.hpp"

namespace gentity::plan {
namespace {

constexpr std::size_t most_nodes_behind_one = 1500;
/// Nodes are decided this many at a time, so that the later ones profit from what revived the earlier ones.
constexpr std::size_t first_group_size = 2;
constexpr std::size_t group_size = 16;

}  // namespace

bool Verdicts::can_take(const StateEdge& edge) const {
  return edge.from != none && !edge.step.race && edge.step.deed.is_open_to(team_) && (edge.on_foot || !on_foot_);
}

void Verdicts::mark_alive(int node, int edge) {
  std::deque<std::pair<int, int>> open{{node, edge}};
  for (; !open.empty(); open.pop_front()) {
    const auto [at, by] = open.front();
    if (verdicts_[at] == Verdict::alive) continue;
    verdicts_[at] = Verdict::alive;
    winning_edges_[at] = by;
    for (const int number : graph_.nodes()[at].incoming) {
      const StateEdge& incoming = graph_.edges()[number];
      if (can_take(incoming)) open.emplace_back(incoming.from, number);
    }
  }
}

void Verdicts::catch_up() {
  verdicts_.resize(graph_.nodes().size());
  winning_edges_.resize(verdicts_.size(), none);
  for (; edges_seen_ < graph_.edges().size(); ++edges_seen_) {
    const StateEdge& edge = graph_.edges()[edges_seen_];
    if (graph_.nodes()[edge.to].winner == team_) mark_alive(edge.to, none);
    if (can_take(edge) && of(edge.to) == Verdict::alive) {
      mark_alive(edge.from, static_cast<int>(edges_seen_));
    }
  }
}

std::vector<int> Verdicts::win_from(int node) const {
  std::vector<int> edges;
  for (int edge = winning_edges_[node]; edge != none; edge = winning_edges_[graph_.edges()[edge].to])
    edges.push_back(edge);
  return edges;
}

std::pair<Deed, Deed> Verdicts::cause_of(int node) const {
  const Step& step = graph_.edges()[graph_.nodes()[node].incoming.front()].step;
  return {step.deed, step.race ? step.race->deed : Deed{}};
}

std::optional<Choice> Verdicts::next_remedy(int node) const {
  const auto remedy = remedies_.find(cause_of(node));
  if (remedy == remedies_.end()) return std::nullopt;
  for (const Deed& deed : remedy->second) {
    const std::vector<Option>& options = graph_.nodes()[node].options;
    const auto found = std::ranges::find(options, deed, &Option::deed);
    if (found == options.end()) continue;
    if (found->edge == none) return Choice{node, static_cast<int>(found - options.begin())};
    if (can_take(graph_.edges()[found->edge])) node = graph_.edges()[found->edge].to;
  }
  return std::nullopt;
}

std::vector<Choice> Verdicts::frontier_of(int node) {
  std::vector<Choice> plain;
  std::vector<Choice> detours;
  std::vector<int> closure{node};
  std::unordered_set<int> seen{node};
  for (std::size_t done = 0; done < closure.size(); ++done) {
    if (closure.size() > most_nodes_behind_one) return {};
    const std::vector<Option>& options = graph_.nodes()[closure[done]].options;
    for (int number = 0; number < std::ssize(options); ++number) {
      const auto& [deed, edge] = options[number];
      if (!deed.is_open_to(team_) || !graph_.model.covers(slice_, deed)) continue;
      if (edge == none) {
        (deed.is_detour() ? detours : plain).push_back({closure[done], number});
      } else if (const int to = graph_.edges()[edge].to;
                 can_take(graph_.edges()[edge]) && of(to) != Verdict::dead && seen.insert(to).second) {
        closure.push_back(to);
      }
    }
  }
  if (!plain.empty() || !detours.empty()) return plain.empty() ? detours : plain;
  for (const int member : closure) verdicts_[member] = Verdict::dead;
  return {};
}

void Verdicts::decide(std::span<const int> nodes) {
  catch_up();
  std::vector<int> undecided;
  std::ranges::copy_if(nodes, std::back_inserter(undecided), [&](int node) { return of(node) == Verdict::unknown; });
  for (std::span<const int> rest = undecided; !rest.empty();) {
    const bool has_remedy = remedies_.contains(cause_of(rest.front()));
    const std::span<const int> group = rest.first(std::min(rest.size(), has_remedy ? group_size : first_group_size));
    rest = rest.subspan(group.size());
    for (std::vector<Choice> choices;; choices.clear()) {
      for (const int node : group) {
        if (of(node) != Verdict::unknown) continue;
        const std::optional<Choice> remedy = next_remedy(node);
        std::ranges::copy(remedy ? std::vector{*remedy} : frontier_of(node), std::back_inserter(choices));
      }
      if (choices.empty()) break;
      const bool has_room = graph_.expand(choices);
      catch_up();
      if (!has_room) return;
    }
    for (const int node : group) {
      if (of(node) != Verdict::alive) continue;
      std::vector<Deed>& remedy = remedies_[cause_of(node)] = {};
      for (const int edge : win_from(node)) remedy.push_back(graph_.edges()[edge].step.deed);
    }
  }
}

}  // namespace gentity::plan
