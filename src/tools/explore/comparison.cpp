#include "tools/explore/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "games/et/queries.hpp"
#include "plan/search/simulator.hpp"
#include "tools/check/baseline.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

constexpr std::size_t most_compared_states = 2000;
/// Two scripts that do the same may still take a few frames more or less.
constexpr Time least_told_delay = 500ms;

/// Names a deed alike under both scripts, although an entity that a script creates moves the later ones to other slots.
using DeedName = std::string;

/// A state under one script, and what led to it.
struct SideState {
  std::shared_ptr<const plan::Snapshot> snapshot;
  std::uint64_t key = 0;
  std::map<DeedName, plan::Deed> deeds;
  std::string winner;
  std::map<std::string, int> effects;  ///< The actions that did more than steer the script, by what they do.
  Time duration{};
  bool is_novel = false;  ///< Some entity is in a state that no earlier one had it in.
};

class ScriptSide {
 public:
  ScriptSide(const Map& map, const LevelOptions& options) : model(map, options), simulator_(model) {}

  const plan::Model model;

  SideState start() {
    simulator_.load(plan::Snapshot(model.start()));
    SideState state = settle();
    add_effects(model.start_actions(), state);
    state.duration = 0ms;
    return state;
  }

  SideState after(const SideState& from, const plan::Deed& deed) {
    simulator_.load(*from.snapshot);
    simulator_.perform(deed);
    return settle();
  }

  [[nodiscard]] Change change_at(Change::Kind kind, int action) const {
    const et::ScriptAction& source = *model.index.actions[action].source;
    return {kind, fmt::format("{}: {}", block_name(action), text_of(source)), model.index.script.file, source.line};
  }

 private:
  static std::string text_of(const et::ScriptAction& action) {
    return std::string(action.definition().name) + (action.text.empty() ? "" : " ") + action.text;
  }

  [[nodiscard]] const std::string& block_name(int action) const {
    return model.index.script.blocks[model.index.handlers[model.index.actions[action].handler].block].name;
  }

  void add_effects(const std::vector<int>& actions, SideState& state) const {
    for (const int number : actions) {
      const plan::IndexedScriptAction& action = model.index.actions[number];
      if (action.source->definition().topic == "Flow") continue;
      const std::string doer = action.changes_self ? block_name(number) + ' ' : "";
      state.effects.try_emplace(lowercase(doer + text_of(*action.source)), number);
    }
  }

  static std::string identify(const Level& level, Entity entity) {
    if (!level.alive(entity)) return "";
    const int position = record_of(level, entity).map_index;
    if (position >= 0) return std::to_string(position);
    return lowercase(
        fmt::format("{} {} {}", level.classname(entity), level.targetname(entity), et::script_name(level, entity)));
  }

  SideState settle() {
    simulator_.settle();
    const Level& level = simulator_.level();
    const plan::StepTrace trace = simulator_.take_trace();
    SideState state{.snapshot = std::make_shared<const plan::Snapshot>(level),
                    .key = model.key(level),
                    .duration = trace.work + trace.reaction};
    add_effects(trace.actions, state);
    if (const std::optional<GameOutcome> outcome = rules_of(level).outcome(level)) {
      state.winner = outcome->winner;
      return state;
    }
    for (const plan::Deed& deed : model.possible_deeds(level)) {
      state.deeds.try_emplace(fmt::format("{:02} {} {}|{}", static_cast<int>(deed.kind), static_cast<int>(deed.team),
                                          identify(level, deed.subject), identify(level, deed.via)),
                              deed);
    }
    const auto note = [&](Entity entity) {
      state.is_novel |= seen_.emplace(entity.slot, model.key_of(level, entity)).second;
    };
    note(world_entity);
    std::ranges::for_each(model.watched(), note);
    return state;
  }

  plan::Simulator simulator_;
  std::set<std::pair<std::uint32_t, std::uint64_t>> seen_;
};

/// Searches breadth first. It goes on from every state that the deeds which decide the round lead to, and from the
/// others if they are novel.
class SideBySide {
 public:
  SideBySide(const Map& old, const Map& map, const ExploreOptions& options, Comparison& result)
      : options_(options), old_(old, options.level), new_(map, options.level), result_(result) {}

  void run() {
    const auto deadline = std::chrono::steady_clock::now() + options_.budget;
    visit({old_.start(), new_.start(), {}, true}, true);
    for (; !queue_.empty(); queue_.pop_front()) {
      std::set<DeedName> names;
      for (const SideState* side : {&queue_.front().before, &queue_.front().now}) {
        for (const auto& [name, deed] : side->deeds) names.insert(name);
      }
      for (const DeedName& name : names) {
        result_.cut_short = result_.states >= most_compared_states || std::chrono::steady_clock::now() > deadline ||
                            (options_.should_stop && options_.should_stop());
        if (result_.cut_short) return;
        try_deed(queue_.front(), name);
      }
      if (options_.progress)
        options_.progress("comparing", 1 - static_cast<double>(queue_.size()) / static_cast<double>(result_.states));
    }
  }

 private:
  struct StatePair {
    SideState before;
    SideState now;
    std::vector<std::string> deeds;
    bool decides_round = false;  ///< Every deed on the way here can affect who wins.
  };

  /// A deed that only one script allows is done under that one alone, since it may be needed to get any further.
  void try_deed(const StatePair& from, const DeedName& name) {
    StatePair next{.deeds = from.deeds};
    std::string text;
    int sides = 0;
    const auto advance = [&](ScriptSide& side, const SideState& state) {
      const auto deed = state.deeds.find(name);
      if (deed == state.deeds.end()) return state;
      ++sides;
      text = describe(side.model, deed->second);
      next.decides_round |= from.decides_round && side.model.covers(side.model.win_slice(), deed->second);
      return side.after(state, deed->second);
    };
    next.before = advance(old_, from.before);
    next.now = advance(new_, from.now);
    if (sides == 1) text += from.now.deeds.contains(name) ? " (only now)" : " (only before)";
    next.deeds.push_back(std::move(text));
    visit(std::move(next), sides == 2);
  }

  void visit(StatePair pair, bool has_both_moved) {
    Difference difference{pair.deeds};
    if (has_both_moved) compare_effects(pair, difference.changes);
    if (pair.before.winner != pair.now.winner) {
      const auto title = [](const std::string& winner) {
        return winner.empty() ? "the round goes on" : "the round is won by " + winner;
      };
      tell({Change::Kind::winner, fmt::format("now {}; before, {}", title(pair.now.winner), title(pair.before.winner))},
           difference.changes);
    } else if (pair.now.winner.empty()) {
      compare_deeds(pair, difference.changes);
    }
    if (!difference.changes.empty()) result_.differences.push_back(std::move(difference));

    const bool goes_on = pair.before.winner.empty() && pair.now.winner.empty();
    if (!goes_on || !(pair.decides_round || pair.before.is_novel || pair.now.is_novel)) return;
    if (visited_.contains({pair.before.key, pair.now.key, true})) return;
    if (!visited_.emplace(pair.before.key, pair.now.key, pair.decides_round).second) return;
    pair.before.is_novel = pair.now.is_novel = false;
    ++result_.states;
    queue_.push_back(std::move(pair));
  }

  void compare_effects(const StatePair& pair, std::vector<Change>& changes) {
    for (const auto& [side, own, other, kind] : {std::tuple(&old_, &pair.before, &pair.now, Change::Kind::removed),
                                                 std::tuple(&new_, &pair.now, &pair.before, Change::Kind::added)}) {
      std::set<int> actions;
      for (const auto& [effect, action] : own->effects) {
        // What a loop does by itself falls into one step or the next by chance.
        const bool is_chance = side->model.is_idle(action) && !pair.deeds.empty();
        if (!other->effects.contains(effect) && !is_chance) actions.insert(action);
      }
      for (const int action : actions) tell(side->change_at(kind, action), changes);
    }
    const Time before = pair.before.duration;
    const Time now = pair.now.duration;
    if (std::chrono::abs(now - before) >= least_told_delay && delayed_.insert(pair.deeds.back()).second) {
      changes.push_back({Change::Kind::duration,
                         fmt::format("this takes {:.1f} s, and took {:.1f} s", to_seconds(now), to_seconds(before))});
    }
  }

  void compare_deeds(const StatePair& pair, std::vector<Change>& changes) {
    for (const auto& [side, own, other, verdict] : {std::tuple(&old_, &pair.before, &pair.now, "no longer possible"),
                                                    std::tuple(&new_, &pair.now, &pair.before, "now possible")}) {
      for (const auto& [name, deed] : own->deeds) {
        if (other->deeds.contains(name) || deed.is_detour()) continue;
        tell({Change::Kind::deed, fmt::format("{}: {}", verdict, describe(side->model, deed))}, changes);
      }
    }
  }

  void tell(Change change, std::vector<Change>& changes) {
    if (told_.emplace(change.kind, change.text, change.line).second) changes.push_back(std::move(change));
  }

  const ExploreOptions& options_;
  ScriptSide old_;
  ScriptSide new_;
  Comparison& result_;
  std::deque<StatePair> queue_;
  std::set<std::tuple<std::uint64_t, std::uint64_t, bool>> visited_;
  std::set<std::tuple<Change::Kind, std::string, int>> told_;
  std::set<std::string> delayed_;  ///< The deeds whose change of duration has been told.
};

std::string summary_of_win(const Exploration& exploration, const std::string& team) {
  const auto win = std::ranges::find(exploration.wins, team, &Win::team);
  if (win == exploration.wins.end()) return "none";
  const std::size_t deeds = win->walkthrough.deeds.size();
  return fmt::format("{} deed{} in {}{}", deeds, deeds == 1 ? "" : "s", as_minutes(win->least_time),
                     win->on_foot ? "" : ", through walls");
}

std::vector<std::string> compare_wins(const Exploration& before, const Exploration& now) {
  std::vector<std::string> sentences;
  const auto compare = [&](std::string_view subject, const std::string& was, const std::string& is) {
    if (was != is)
      sentences.push_back(
          fmt::format("{}: {}; before, {}.", subject, is.empty() ? "none" : is, was.empty() ? "none" : was));
  };
  compare("The Allies' shortest win", summary_of_win(before, "allies"), summary_of_win(now, "allies"));
  compare("The Axis' shortest win", summary_of_win(before, "axis"), summary_of_win(now, "axis"));
  compare("The time limit", as_minutes(before.time_limit), as_minutes(now.time_limit));
  compare("The winner at the time limit", before.clock_winner, now.clock_winner);
  return sentences;
}

}  // namespace

Comparison compare_scripts(const Map& old, const Map& map, Exploration& present, const ExploreOptions& options) {
  // Under the new script's name, the old one's findings compare equal to the new one's.
  const GameFile& old_file = old.data().script->file();
  const std::string& new_name = map.data().script->file().name;
  const Exploration before = explore_map(old.with_script(old_file.bytes, new_name), options);
  Comparison result{
      .old_script = old_file.name, .wins = compare_wins(before, present), .mended = diagnostics_of(before)};

  check::Baseline known(result.mended);
  check::Baseline(diagnostics_of(present)).remove_known(result.mended);
  for (Diagnostic& finding : result.mended) {
    if (finding.file == new_name) finding.file = old_file.name;
  }
  leave_out_known(present, known);
  SideBySide(old, map, options, result).run();
  return result;
}

}  // namespace gentity::explore
