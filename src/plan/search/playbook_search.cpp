// Makes a playbook: tries every order of the deeds that decide the round, and notes which of them help in each state.
#include <map>
#include <utility>

#include "engine/level/level_access.hpp"
#include "engine/level/settings.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"
#include "plan/search/deed_list.hpp"
#include "plan/search/planner.hpp"
#include "plan/search/playbook.hpp"

namespace gentity::plan {
namespace {

constexpr std::size_t most_playbook_states = 400;
/// How many states that seem lost get a search of their own for other deeds.
constexpr int most_rescues = 6;
constexpr std::size_t most_nodes_of_a_rescue = 100;

// The costs of a win.
constexpr Time getting_there = 10s;
constexpr Time without_a_way = std::chrono::hours(1);
constexpr Time never = std::chrono::hours(100);
constexpr Time least_gain = 1s;

/// What a deed is done to tells more about a state than what merely changes with it.
constexpr int weight_of_a_subject = 4;

class PlaybookSearch {
 public:
  PlaybookSearch(const Level& level, const std::function<bool()>& should_stop)
      : model_(level.map(),
               {.settings = playbook_settings(level), .mods = cpp_mods_of(level), .lua_mods = lua_mods_of(level)}),
        reach_(model_.start()),
        workers_(model_, {.should_stop = should_stop}),
        graph_(model_, workers_, &reach_),
        planner_(graph_),
        root_(graph_.add_root(Snapshot(model_.start()))),
        slice_(model_.win_slice()) {}

  Playbook run() && {
    find_first_wins();
    for (int rescues = 0; !contenders_.empty(); ++rescues) {
      explore();
      for (auto& [team, contender] : contenders_) measure(team, contender);
      if (rescues == most_rescues || !rescue()) break;
    }
    write_states();
    return std::move(playbook_);
  }

 private:
  /// A team that can win by its own deeds.
  struct Contender {
    bool by_clock = false;  ///< Its deeds only make it the winner at the time limit.
    std::map<int, Time> to_win;
    std::map<int, int> first_edge;
  };

  const Level& level_at(int node) {
    workers_.own().load(graph_.nodes()[node].snapshot);
    return workers_.own().level();
  }

  bool is_won(int node, Team team, bool by_clock) {
    const std::optional<Team> winner = graph_.nodes()[node].winner;
    if (winner || !by_clock) return winner == team;
    const auto [leader, is_new] = leaders_.try_emplace(node);
    if (is_new) leader->second = et::winner_of(et::round_of(level_at(node)));
    return leader->second == team;
  }

  Plan find_win(int start, Team team, bool by_clock, bool on_foot, std::size_t most_nodes) {
    return planner_.find({.start = start,
                          .team = team,
                          .slice = model_.win_slice(),
                          .is_goal = [&](const StateEdge& edge) { return is_won(edge.to, team, by_clock); },
                          .on_foot = on_foot,
                          .most_nodes = most_nodes});
  }

  void learn(const Plan& plan) {
    for (const int edge : plan.edges) {
      planned_.insert(graph_.edges()[edge].step.deed);
      seeds_.push_back(graph_.edges()[edge].to);
    }
    for (const Entity gate : plan.gates) merge_slices(slice_, model_.dependencies.slice(gate));
  }

  void find_first_wins() {
    const et::RoundState round = et::round_of(level_at(root_));
    const Team standing = et::winner_of(round);
    const Team presumed = et::enemy_of(round.defender.value_or(standing == Team::free ? et::axis : standing));
    for (const bool by_clock : {false, true}) {
      for (const Team team : {presumed, et::enemy_of(presumed)}) {
        if (by_clock && (team == standing || contenders_.contains(et::enemy_of(standing)))) continue;
        const std::size_t most_nodes = team == presumed ? PlanRequest().most_nodes : most_nodes_of_a_rescue;
        const Plan through_walls = find_win(root_, team, by_clock, false, most_nodes);
        const auto is_own = [&](int edge) { return graph_.edges()[edge].step.deed.team == team; };
        if (std::ranges::none_of(through_walls.edges, is_own)) continue;
        const Plan walked = find_win(root_, team, by_clock, true, most_nodes);
        learn(walked.status == Plan::Status::found ? walked : through_walls);
        contenders_[team].by_clock = by_clock;
      }
    }
    // A map that names the wrong defenders is still attacked by the only team that can win it.
    playbook_.attackers = contenders_.size() == 1 ? contenders_.begin()->first : presumed;
  }

  /// A team that can win needs no more of the gates' deeds than its plans have. Its enemy may try any of them.
  [[nodiscard]] bool matters(const Deed& deed) const {
    if (planned_.contains(deed)) return true;
    if (deed.is_detour()) return false;
    const bool hinders = deed.team != Team::free && contenders_.contains(et::enemy_of(deed.team));
    return model_.covers(hinders ? slice_ : model_.win_slice(), deed);
  }

  void explore() {
    nodes_.clear();
    edges_.clear();
    std::set<int> seen;
    const auto add = [&](int node) {
      if (nodes_.size() < most_playbook_states && seen.insert(node).second) nodes_.push_back(node);
    };
    add(root_);
    std::ranges::for_each(seeds_, add);
    for (std::size_t done = 0; done < nodes_.size();) {
      std::vector<Choice> choices;
      for (; done < nodes_.size(); ++done) {
        const std::vector<Option>& options = graph_.nodes()[nodes_[done]].options;
        for (int option = 0; option < std::ssize(options); ++option) {
          if (matters(options[option].deed)) choices.push_back({nodes_[done], option});
        }
      }
      graph_.expand(choices);
      for (const auto [node, option] : choices) {
        const int edge = graph_.nodes()[node].options[option].edge;
        if (edge == none) continue;
        add(graph_.edges()[edge].to);
        if (seen.contains(graph_.edges()[edge].to)) edges_.push_back(edge);
      }
    }
  }

  /// Finds the team's quickest win from each state.
  void measure(Team team, Contender& contender) {
    contender.first_edge.clear();
    for (const int node : nodes_) contender.to_win[node] = is_won(node, team, contender.by_clock) ? 0ms : never;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const int number : edges_) {
        const StateEdge& edge = graph_.edges()[number];
        const Time cost = contender.to_win[edge.to] + getting_there + edge.trace.work + edge.trace.reaction +
                          (edge.on_foot ? 0ms : without_a_way);
        if (!edge.step.deed.is_open_to(team) || cost >= contender.to_win[edge.from]) continue;
        contender.to_win[edge.from] = cost;
        contender.first_edge[edge.from] = number;
        has_changed = true;
      }
    }
  }

  /// Searches on from one state to which a step on foot has taken away a win on foot. Returns false if there is none.
  bool rescue() {
    for (const auto& [team, contender] : contenders_) {
      for (const int number : edges_) {
        const StateEdge& edge = graph_.edges()[number];
        if (!edge.on_foot || graph_.nodes()[edge.to].winner || contender.to_win.at(edge.from) >= without_a_way ||
            contender.to_win.at(edge.to) < without_a_way || !rescued_.emplace(team, edge.step.deed).second)
          continue;
        learn(find_win(edge.to, team, contender.by_clock, true, most_nodes_of_a_rescue));
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool is_useful(const StateEdge& edge) const {
    Time gain{};
    for (const auto& [team, contender] : contenders_) {
      const Time nearer = contender.to_win.at(edge.from) - contender.to_win.at(edge.to);
      gain += team == edge.step.deed.team ? nearer : -nearer;
    }
    return gain >= least_gain;
  }

  int index_of(Entity entity) {
    if (!entity) return -1;
    const auto found = std::ranges::find(entities_, entity);
    if (found != entities_.end()) return static_cast<int>(found - entities_.begin());
    entities_.push_back(entity);
    playbook_.entities.push_back(entity_name_of(model_.start(), entity));
    return static_cast<int>(entities_.size()) - 1;
  }

  /// Whether a player does it, to an entity that every round starts with.
  [[nodiscard]] bool can_be_a_play(const Deed& deed) const {
    return deed.team != Team::free && !deed.is_detour() && model_.start().alive(deed.subject);
  }

  int play_of(const StateEdge& edge) {
    const Deed& deed = edge.step.deed;
    const auto [known, is_new] = plays_.try_emplace(deed, static_cast<int>(playbook_.plays.size()));
    if (is_new) {
      const Entity vehicle =
          deed.kind == DeedKind::escort ? vehicle_of(model_.start(), model_.index, deed.subject) : Entity{};
      playbook_.plays.push_back({deed.kind, deed.team, index_of(deed.subject), index_of(deed.via), index_of(vehicle)});
    }
    Time& reaction = playbook_.plays[known->second].reaction;
    reaction = std::max(reaction, edge.trace.reaction);
    return known->second;
  }

  void write_states() {
    std::erase_if(nodes_, [&](int node) { return graph_.nodes()[node].winner.has_value(); });
    for (const int node : nodes_) {
      Playbook::State& state = playbook_.states.emplace_back();
      for (const int number : edges_) {
        const StateEdge& edge = graph_.edges()[number];
        if (edge.from == node && can_be_a_play(edge.step.deed) && is_useful(edge))
          state.useful.push_back(play_of(edge));
      }
      const std::map<int, int>& first_edge = contenders_.at(playbook_.attackers).first_edge;
      for (int at = node; first_edge.contains(at); at = graph_.edges()[first_edge.at(at)].to) {
        const StateEdge& edge = graph_.edges()[first_edge.at(at)];
        if (can_be_a_play(edge.step.deed)) state.win.push_back(play_of(edge));
      }
    }
    write_signs();
  }

  /// Chooses the entities whose looks differ between the states. Of bystanders that always change together, one is
  /// kept.
  void write_signs() {
    std::vector<Entity> candidates = entities_;
    const std::size_t subjects = candidates.size();
    std::ranges::copy_if(model_.watched(), std::back_inserter(candidates), [&](Entity entity) {
      return model_.dependencies.has_entity(slice_, entity) && std::ranges::count(entities_, entity) == 0;
    });
    std::vector<std::vector<std::uint64_t>> looks(candidates.size());
    for (const int node : nodes_) {
      const Level& level = level_at(node);
      for (std::size_t i = 0; i < candidates.size(); ++i) looks[i].push_back(look_of(level, candidates[i]));
    }
    // A pattern has, for each state, the first state that looks the same.
    const std::vector<std::ptrdiff_t> constant(nodes_.size());
    std::set<std::vector<std::ptrdiff_t>> patterns;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      std::vector<std::ptrdiff_t> pattern(nodes_.size());
      std::ranges::transform(looks[i], pattern.begin(),
                             [&](std::uint64_t look) { return std::ranges::find(looks[i], look) - looks[i].begin(); });
      if (pattern == constant || (!patterns.insert(pattern).second && i >= subjects)) continue;
      playbook_.signs.push_back({index_of(candidates[i]), i < subjects ? weight_of_a_subject : 1});
      for (std::size_t state = 0; state < nodes_.size(); ++state)
        playbook_.states[state].looks.push_back(looks[i][state]);
    }
  }

  Model model_;
  Reach reach_;
  Workers workers_;
  StateGraph graph_;
  Planner planner_;
  int root_;
  Slice slice_;  ///< The win's, and those of the gates in its way.
  std::map<Team, Contender> contenders_;
  std::map<int, Team> leaders_;  ///< By node: who would win at the time limit.
  std::set<Deed> planned_;
  std::vector<int> seeds_;  ///< The nodes of the plans, which the limit on states must not leave out.
  std::set<std::pair<Team, Deed>> rescued_;
  std::vector<int> nodes_;
  std::vector<int> edges_;  ///< Between `nodes_`.

  Playbook playbook_;
  std::vector<Entity> entities_;  ///< In the order of the playbook's.
  std::map<Deed, int> plays_;
};

}  // namespace

std::vector<KeyValue> playbook_settings(const Level& level) {
  const std::optional<std::string_view> game_type = given_setting(level, "g_gametype");
  return game_type ? std::vector<KeyValue>{{"g_gametype", std::string(*game_type)}} : std::vector<KeyValue>();
}

Playbook search_playbook(const Level& level, const std::function<bool()>& should_stop) {
  return PlaybookSearch(level, should_stop).run();
}

}  // namespace gentity::plan
