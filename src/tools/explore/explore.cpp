// The order of the passes, and the gathering of their results.
#include "tools/explore/explore.hpp"

#include <fmt/core.h>

#include <utility>

#include "games/et/round.hpp"
#include "gentity/et/team.hpp"
#include "plan/search/races.hpp"
#include "plan/search/sorting.hpp"
#include "tools/check/check.hpp"
#include "tools/explore/arena.hpp"
#include "tools/explore/dead_ends.hpp"
#include "tools/explore/mover_findings.hpp"
#include "tools/explore/objectives.hpp"
#include "tools/explore/pits.hpp"
#include "tools/explore/proof.hpp"
#include "tools/explore/script_findings.hpp"
#include "tools/explore/spawn_changes.hpp"
#include "tools/explore/spawn_findings.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t most_states_of_the_main_search = 4000;
/// After each deed has been tried in each wait, this many of those races are tried again from other states.
constexpr std::size_t most_repeated_races = 300;
/// The shares of the budget by which the searches of orders, and then all searches, must end. The rest is for replays.
constexpr double share_for_orders = 0.5;
constexpr double share_for_searches = 0.8;

class Explorer {
 public:
  Explorer(const Map& map, const ExploreOptions& options)
      : options_(options),
        model_(map, options.level),
        reach_(options.routes ? std::make_unique<plan::Reach>(model_.start()) : nullptr),
        workers_(model_, {.threads = options.threads,
                          .should_stop = options.should_stop,
                          .on_progress = [this] { show_progress(); }}),
        graph_(model_, workers_, reach_.get(), find_spawn_faults),
        planner_(graph_),
        context_{options, model_, graph_, planner_, graph_.add_root(plan::Snapshot(model_.start()))} {}

  Exploration run() && {
    begin("wins", 0.15, share_for_searches);
    WinSearch search = search_wins(context_);

    begin("orders", 0.4, share_for_orders);
    plan::Slice slice = model_.win_slice();
    for (const TeamWin& win : search.wins) plan::merge_slices(slice, model_.dependencies.slice({}, win.gates));
    const plan::Region main = explore_slice(graph_, context_.root, slice, most_states_of_the_main_search);
    if (!main.is_complete) context_.leave_out("Not every order of the deeds that decide the round was tried.");
    std::vector<SideSearch> sides = search_towards_handlers(context_);

    begin("dead ends", 0.8, share_for_searches);
    report_missing_win(context_, search);
    report_unreachable_objectives(context_);
    report_dead_ends(context_, search, slice, with_races(main, slice, sides));
    report_dead_ends_on_foot(context_, search, main);
    if (graph_.is_spent()) {
      context_.leave_out(workers_.is_out_of_time() ? "The time budget ran out; --budget allows more."
                                                   : "The search reached its limit of states.");
    }

    begin("replays", 1, 1);
    const plan::PathTree paths(graph_, context_.root);
    report_script_faults(context_, paths);
    report_spawn_faults(context_, paths);
    report_spawn_changes(context_, paths);
    report_mover_faults(context_, paths);
    report_skippable_objectives(context_, search, paths);
    report_unreached(context_, sides);
    report_pits(search);
    if (!options_.routes) context_.leave_out("Walls were ignored.");
    plan::merge_slices(slice, model_.spawn_slice());
    for (const SideSearch& side : sides) plan::merge_slices(slice, side.slice);
    for (std::string& gap : model_.gaps_in(slice)) context_.leave_out(std::move(gap));
    return gather(search);
  }

 private:
  /// Starts a pass that ends at these shares of all work, and of the budget.
  void begin(std::string_view pass, double work, double budget) {
    pass_ = pass;
    done_ = std::exchange(pass_end_, work);
    workers_.limits.deadline = began_ + std::chrono::duration_cast<Clock::duration>(options_.budget * budget);
    show_progress();
  }

  /// The size of a pass is not known beforehand, so each batch is a small share of what is left of it.
  void show_progress() {
    constexpr double share_of_a_batch = 0.02;
    done_ += (pass_end_ - done_) * share_of_a_batch;
    if (options_.progress) options_.progress(pass_, done_);
  }

  /// The main search's edges and its races. The other searches' races only add to coverage and faults.
  std::vector<int> with_races(const plan::Region& main, const plan::Slice& slice, std::vector<SideSearch>& sides) {
    const plan::PathTree paths(graph_, context_.root);
    plan::RaceSearch races(graph_);
    std::vector<int> edges = main.edges;
    std::ranges::copy(races.run(main.edges, slice, paths, most_repeated_races), std::back_inserter(edges));
    for (SideSearch& side : sides) {
      std::vector<int> short_steps = side.region.edges;
      std::erase_if(short_steps,
                    [&](int edge) { return graph_.edges()[edge].step.deed.kind == plan::DeedKind::escort; });
      races.run_direct(short_steps, paths);
      if (graph_.is_spent()) side.region.is_complete = false;
    }
    return edges;
  }

  /// Looks for pits at the start, and before the last deed of each win, when the most ways are open.
  void report_pits(const WinSearch& search) {
    std::set<int> nodes{context_.root};
    for (const TeamWin& win : search.wins) {
      if (!win.edges.empty()) nodes.insert(graph_.edges()[win.edges.back()].from);
    }
    std::set<std::string> seen;
    for (const int node : options_.routes ? nodes : std::set<int>()) {
      for (const Team team : {et::allies, et::axis}) {
        for (Diagnostic& pit : find_pits(context_.level_at(node), team)) {
          if (seen.insert(pit.message).second) context_.leads.push_back({std::move(pit)});
        }
      }
    }
  }

  /// Drops the leads that a comment or key suppresses, and returns the others' findings with their places.
  std::vector<Diagnostic> place_leads(Exploration& result) {
    std::vector<Diagnostic> unplaced;
    unplaced.reserve(context_.leads.size());
    for (const Lead& lead : context_.leads) unplaced.push_back(lead.diagnostic);
    const std::vector<std::optional<Diagnostic>> placed = check::place_findings(model_.map, options_.level, unplaced);
    std::vector<std::pair<Diagnostic, Lead>> kept;
    for (std::size_t number = 0; number < placed.size(); ++number) {
      if (const std::optional<Diagnostic>& finding = placed[number])
        kept.emplace_back(*finding, std::move(context_.leads[number]));
    }
    result.suppressed = placed.size() - kept.size();
    plan::sort_stably(
        kept, [](const auto& one) { return std::tuple(one.first.file, one.first.line, one.first.entity.value_or(0)); });
    std::vector<Diagnostic> findings;
    context_.leads.clear();
    for (auto& [finding, lead] : kept) {
      findings.push_back(std::move(finding));
      context_.leads.push_back(std::move(lead));
    }
    return findings;
  }

  void add_wins(Exploration& result, const WinSearch& search) {
    std::vector<ProofRequest> requests;
    requests.reserve(search.wins.size());
    for (const TeamWin& win : search.wins) {
      requests.push_back({fmt::format("{}-win", et::side_name(win.team)), fmt::format("{} win", team_title(win.team)),
                          Case{.team = win.team, .path = steps_of(graph_, win.edges), .by_clock = win.by_clock}});
    }
    std::vector<Proof> proofs = prove(context_, requests);
    for (std::size_t number = 0; number < proofs.size(); ++number) {
      const TeamWin& win = search.wins[number];
      Proof& proof = proofs[number];
      const Time limit = model_.time_limit();
      if (limit > 0ms && proof.least_time > limit && win.team == search.attackers) {
        context_.leads.push_back({context_.finding(
            Severity::warning, "slow-win",
            fmt::format("the shortest win of {} takes one player longer than the time limit", team_title(win.team)),
            0)});
      }
      if (options_.replays && proof.on_foot && !proof.walkthrough.replayed) {
        context_.leave_out(fmt::format("Real players did not manage the win of {}.", team_title(win.team)));
      }
      result.wins.push_back({std::string(et::side_name(win.team)), win.by_clock, proof.on_foot,
                             win.by_clock ? limit : proof.least_time, std::move(proof.walkthrough)});
    }
  }

  void add_findings(Exploration& result) {
    const std::vector<Diagnostic> findings = place_leads(result);
    std::vector<ProofRequest> requests;
    std::map<std::string, int> counts;
    for (const Lead& lead : context_.leads) {
      if (!lead.shown_by) continue;
      // A mod's rule may be any text, and the name becomes a file's.
      std::string rule = lead.diagnostic.rule;
      std::erase_if(rule, [](char c) { return (c < 'a' || c > 'z') && c != '-'; });
      requests.push_back(
          {fmt::format("{}-{}", rule, ++counts[rule]), lead.diagnostic.message, *lead.shown_by, lead.diagnostic});
    }
    std::vector<Proof> proofs = prove(context_, requests);
    auto proof = proofs.begin();
    for (std::size_t number = 0; number < findings.size(); ++number) {
      Finding& finding = result.findings.emplace_back(Finding{findings[number]});
      if (!context_.leads[number].shown_by) continue;
      const Walkthrough& walkthrough = finding.walkthrough.emplace(std::move(proof++->walkthrough));
      if (context_.leads[number].needs_proof && !walkthrough.replayed) {
        finding.diagnostic.severity = std::min(finding.diagnostic.severity, Severity::warning);
      }
    }
  }

  Exploration gather(const WinSearch& search) {
    Exploration result{.map = model_.map.name(),
                       .edition = model_.map.edition(),
                       .attackers = std::string(et::side_name(search.attackers)),
                       .time_limit = model_.time_limit(),
                       .objectives = list_objectives(context_, search),
                       .states = graph_.nodes().size()};
    if (search.clock_winner && result.time_limit > 0ms) result.clock_winner = et::side_name(*search.clock_winner);
    const plan::ScriptCoverage& coverage = graph_.coverage();
    const std::vector<bool> in_use = handlers_in_use(context_);
    std::set<int> lines;
    for (std::size_t handler = 0; handler < in_use.size(); ++handler) {
      result.handlers_total += in_use[handler] ? 1 : 0;
      result.handlers_reached += coverage.handlers[handler] ? 1 : 0;
      if (coverage.handlers[handler]) lines.insert(model_.index.handlers[handler].source->line);
    }
    for (std::size_t action = 0; action < coverage.actions.size(); ++action) {
      if (coverage.actions[action]) lines.insert(model_.index.actions[action].line());
    }
    result.lines_reached.assign(lines.begin(), lines.end());
    add_wins(result, search);
    add_findings(result);
    result.left_out = std::move(context_.left_out);
    result.complete = result.left_out.empty();
    return result;
  }

  const ExploreOptions& options_;
  const plan::Model model_;
  const std::unique_ptr<plan::Reach> reach_;
  const Clock::time_point began_ = Clock::now();  ///< The budget does not count the building of the navigation graph.
  std::string_view pass_;
  double done_ = 0;
  double pass_end_ = 0;
  plan::Workers workers_;
  plan::StateGraph graph_;
  plan::Planner planner_;
  Context context_;
};

}  // namespace

std::size_t Exploration::count(Severity severity) const {
  return static_cast<std::size_t>(
      std::ranges::count(findings, severity, [](const Finding& finding) { return finding.diagnostic.severity; }));
}

std::vector<Diagnostic> diagnostics_of(const Exploration& exploration) {
  std::vector<Diagnostic> all;
  all.reserve(exploration.findings.size());
  for (const Finding& finding : exploration.findings) all.push_back(finding.diagnostic);
  return all;
}

void leave_out_known(Exploration& exploration, check::Baseline& baseline) {
  exploration.known +=
      std::erase_if(exploration.findings, [&](const Finding& each) { return baseline.take(each.diagnostic); });
}

Exploration explore_map(const Map& map, const ExploreOptions& options) {
  if (map.game() != GameKind::et) return explore_arena_map(map, options);
  return Explorer(map, options).run();
}

}  // namespace gentity::explore
