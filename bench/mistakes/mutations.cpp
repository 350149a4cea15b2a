#include "mutations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "games/et/script/syntax.hpp"
#include "gentity/et/team.hpp"
#include "gentity/gentity.hpp"
#include "nav/navigator.hpp"
#include "plan/standing_spots.hpp"
#include "tools/check/strings.hpp"

namespace gentity::mistakes {
namespace {

using et::ScriptEvent;
using Random = std::mt19937;
using Result = std::optional<Mutant>;

constexpr std::string_view player_clip = "65536";

/// An action that some walk-through has run, and that is alone on its line.
struct Site {
  const et::ScriptBlock* block = nullptr;
  const et::ScriptHandler* handler = nullptr;
  const et::ScriptAction* action = nullptr;

  [[nodiscard]] std::string_view verb() const { return action->definition().name; }
  [[nodiscard]] std::string operation() const {
    return verb().ends_with("accum") && action->words.size() > 2 ? lowercase(action->words[1]) : "";
  }
  [[nodiscard]] bool writes() const { return check::is_one_of(operation(), {"set", "inc", "bitset", "bitreset"}); }
  [[nodiscard]] bool changes_state() const {
    return writes() || check::is_one_of(verb(), {"trigger", "alertentity", "setstate", "wm_setwinner", "wm_endround"});
  }
  [[nodiscard]] bool moves() const { return check::is_one_of(verb(), {"gotomarker", "followspline", "faceangles"}); }
  [[nodiscard]] bool is_in_play() const { return handler->event != ScriptEvent::spawn; }
  /// Whether it is the first action of a handler that a player's deed raises.
  [[nodiscard]] bool answers_a_deed() const {
    const std::string name = lowercase(handler->parameter);
    return action == handler->actions.data() && is_in_play() && handler->event != ScriptEvent::buildstart &&
           (handler->event != ScriptEvent::trigger || name.ends_with("_capture") || name == "stolen");
  }
  /// Whether its handler runs when the defenders undo something.
  [[nodiscard]] bool undoes() const {
    const auto restores = [](const et::ScriptHandler& other) {
      return other.event == ScriptEvent::built || other.event == ScriptEvent::rebirth;
    };
    const bool is_loss = handler->event == ScriptEvent::death || handler->event == ScriptEvent::destroyed;
    return (is_loss && std::ranges::any_of(block->handlers, restores)) || handler->event == ScriptEvent::rebirth ||
           check::is_one_of(lowercase(handler->parameter), {"returned", "dropped", "axis_capture"});
  }
  [[nodiscard]] bool is_of_vehicle() const {
    const auto drives = [&](const et::ScriptHandler& other) {
      return std::ranges::any_of(other.actions,
                                 [](const auto& each) { return each.definition().name == "followspline"; });
    };
    return std::ranges::count_if(block->handlers, drives) > 3;
  }
};

template <class Item>
const Item* one_of(const std::vector<Item>& items, Random& random) {
  return items.empty() ? nullptr : &items[random() % items.size()];
}

EntityEdit clip_brush(const Bounds& box) {
  const auto words = [](Vec3 point) { return fmt::format("{} {} {}", point.x, point.y, point.z); };
  return {.keys = {{"classname", "func_fakebrush"},
                   {"origin", words(center(box))},
                   {"mins", words(box.mins - center(box))},
                   {"maxs", words(box.maxs - center(box))},
                   {"contents", std::string(player_clip)}}};
}

class Mutator {
 public:
  Mutator(const Map& map, const Walkthroughs& walkthroughs)
      : map_(map), walkthroughs_(walkthroughs), file_(map.data().script->file()), level_(open_level(map)) {
    level_.run(1s);
    for (const auto line : std::views::split(file_.bytes, '\n')) lines_.emplace_back(line.begin(), line.end());
    std::set<int> lines_run;
    std::set<int> subjects;
    for (const Walkthrough& walkthrough : walkthroughs.all()) {
      lines_run.insert(walkthrough.outcome.lines.begin(), walkthrough.outcome.lines.end());
      for (const Step& step : walkthrough.steps) subjects.insert(step.subject);
    }
    for (const Entity entity : level_.entities()) {
      const int position = record_of(level_, entity).map_index;
      if (position >= 0 && subjects.contains(position)) subjects_.push_back(entity);
    }
    for (const et::ScriptBlock& block : et::script_of(map).blocks) {
      for (const et::ScriptHandler& handler : block.handlers) {
        for (const et::ScriptAction& action : handler.actions) {
          if (action.definition().name == "globalaccum" && !action.words.empty()) {
            used_globals_.insert(leading_int(action.words[0]));
          }
          const bool is_alone = lines_.at(action.line - 1).find_first_of("{}") == std::string::npos;
          if (lines_run.contains(action.line) && is_alone && action.pair_lines.empty()) {
            sites_.push_back({&block, &handler, &action});
          }
        }
      }
    }
  }

  /// Deletes a line.
  Result lose(Random& random, const std::function<bool(const Site&)>& fits) const {
    const std::optional<Site> site = pick(random, fits);
    return site ? edit({{*site, ""}}) : std::nullopt;
  }

  Result wrong_count(Random& random) const {
    const std::optional<Site> site = pick(random, [](const Site& each) {
      return each.operation().find("_if_") != std::string::npos && !each.operation().ends_with("bitset");
    });
    return site ? edit({{*site, with_word(*site, 2, leading_int(site->action->words[2]) + 1)}}) : std::nullopt;
  }

  Result wrong_accumulator(Random& random) const {
    const std::optional<Site> site = pick(random, [](const Site& each) { return each.writes() && each.is_in_play(); });
    return site ? edit({{*site, with_word(*site, 0, (leading_int(site->action->words[0]) + 1) % 8)}}) : std::nullopt;
  }

  Result misnamed_handler(Random& random) const {
    const std::optional<Site> site = pick(random, [](const Site& each) {
      return each.action == each.handler->actions.data() && !each.handler->parameter.empty();
    });
    if (!site) return std::nullopt;
    std::vector<std::string> lines = lines_;
    std::string& header = lines.at(site->handler->line - 1);
    const std::size_t at = header.rfind(site->handler->parameter);
    if (at == std::string::npos) return std::nullopt;
    const bool is_trigger = site->handler->event == ScriptEvent::trigger;
    header.replace(at, site->handler->parameter.size(), is_trigger ? site->handler->parameter + "_old" : "stage3");
    return Mutant{map_.with_script(joined(lines, "\n"), file_.name),
                  fmt::format("line {} is {}", site->handler->line, joined(check::split(header, " \t\r"))),
                  site->action->line};
  }

  /// One deed's handler does nothing after another deed.
  Result blocking_order(Random& random) const {
    const std::optional<Site> first = pick(random, &Site::answers_a_deed);
    const std::optional<Site> second =
        pick(random, [&](const Site& each) { return each.answers_a_deed() && each.block != first->block; });
    int index = 7;
    while (used_globals_.contains(index)) --index;
    if (!second || index < 0) return std::nullopt;
    return edit({before(*second, fmt::format("globalaccum {} abort_if_equal 1", index)),
                 before(*first, fmt::format("globalaccum {} set 1", index))});
  }

  /// A deed's handler gets an action on an entity. `$` in the action stands for the entity's name.
  Result stray_action(Random& random, const std::string& action, const std::vector<Entity>& entities) const {
    std::vector<Entity> named = entities;
    std::erase_if(named, [&](Entity each) { return level_.targetname(each).empty(); });
    const std::optional<Site> site = pick(random, &Site::answers_a_deed);
    const Entity* entity = one_of(named, random);
    if (!site || entity == nullptr) return std::nullopt;
    return edit({before(*site, check::replaced(action, "$", level_.targetname(*entity)))});
  }

  /// Two handlers of one entity begin with a wait, so the later event discards the earlier one's handler. In a block
  /// that moves its entity, one wait discards the move.
  Result race(Random& random) const {
    const auto are_rivals = [](const Site& one, const Site& other) {
      return other.answers_a_deed() && other.block == one.block && other.handler != one.handler;
    };
    const std::optional<Site> first = pick(random, [&](const Site& each) {
      const auto is_rival = [&](const Site& other) { return are_rivals(each, other); };
      return each.answers_a_deed() && (each.is_of_vehicle() || std::ranges::any_of(sites_, is_rival));
    });
    if (!first) return std::nullopt;
    if (first->is_of_vehicle()) return edit({before(*first, "wait 500")});
    const std::optional<Site> second = pick(random, [&](const Site& each) { return are_rivals(*first, each); });
    return second ? edit({before(*first, "wait 3000"), before(*second, "wait 3000")}) : std::nullopt;
  }

  /// Two minutes into the round, an entity's `spawn` handler clears one of its accumulators.
  Result timer(Random& random) const {
    const std::optional<Site> write = pick(random, [](const Site& each) { return each.writes() && each.is_in_play(); });
    const std::optional<Site> last = pick(random, [&](const Site& each) {
      return write && each.block == write->block && !each.is_in_play() && each.action == &each.handler->actions.back();
    });
    if (!last) return std::nullopt;
    return edit(
        {{*last, fmt::format("{}\nwait 120000\n{} {} set 0", text_of(*last), write->verb(), write->action->words[0])}});
  }

  Result walled_objective(Random& random) const {
    const Entity* subject = one_of(subjects_, random);
    if (subject == nullptr) return std::nullopt;
    const Bounds box = grown(plan::bounds_of(level_, *subject), 160);
    return Mutant{map_.edited(std::array{clip_brush(box)}),
                  fmt::format("a clip brush covers the {} at {}", level_.classname(*subject), to_string(center(box)))};
  }

  /// Walls of clip brushes around the place where players land after a drop, as high as the ledge.
  Result pit(Random& random) const {
    constexpr float least_depth = 96;
    constexpr float inner = 80;
    constexpr float outer = 96;
    constexpr float leg_length = 24;
    const nav::Graph& graph = walkthroughs_.graph();
    const nav::Navigator navigator(level_, et::allies);
    const nav::GroundMap ground = navigator.ground(nav::spawn_points(level_, et::allies));
    std::vector<Step> drops;
    for (const nav::Edge& edge : graph.edges) {
      const Step drop{Verb::drop, et::allies, -1, {}, graph.nodes[edge.from].origin, graph.nodes[edge.to].origin};
      if (edge.kind == nav::EdgeKind::drop && drop.ledge.z - drop.landing.z >= least_depth && navigator.is_open(edge) &&
          ground.nodes[edge.from] == nav::Ground::two_way && ground.nodes[edge.to] == nav::Ground::two_way) {
        drops.push_back(drop);
      }
    }
    const Step* drop = one_of(drops, random);
    if (drop == nullptr) return std::nullopt;
    const float top = drop->ledge.z - drop->landing.z - leg_length - 8;
    const auto wall = [&](float x0, float y0, float x1, float y1) {
      return clip_brush(Bounds{{x0, y0, -least_depth}, {x1, y1, top}} + drop->landing);
    };
    return Mutant{
        .map = map_.edited(std::array{wall(-outer, -outer, -inner, outer), wall(inner, -outer, outer, outer),
                                      wall(-outer, -outer, outer, -inner), wall(-outer, inner, outer, outer)}),
        .what = "clip brushes surround " + to_string(drop->landing),
        .probe = *drop};
  }

  /// Takes a key from a team's spawn points: from all of them, or from those with one name.
  Result spots_lose(Random& random, const std::string& key, bool by_name) const {
    const std::vector<Entity> all = spots();
    const Entity* chosen = one_of(all, random);
    if (chosen == nullptr) return std::nullopt;
    std::vector<EntityEdit> edits;
    for (const Entity spot : all) {
      if (level_.classname(spot) != level_.classname(*chosen)) continue;
      if (by_name && level_.targetname(spot) != level_.targetname(*chosen)) continue;
      edits.push_back({record_of(level_, spot).map_index, {{key, std::nullopt}}});
    }
    return Mutant{map_.edited(edits), fmt::format("each {} {} has no {}", level_.classname(*chosen),
                                                  by_name ? level_.targetname(*chosen) : "", key)};
  }

  /// The entities that the walk-throughs act on.
  [[nodiscard]] const std::vector<Entity>& subjects() const { return subjects_; }

  /// Those of them that are gone once they have been destroyed.
  [[nodiscard]] std::vector<Entity> breakables() const {
    std::vector<Entity> found = subjects_;
    std::erase_if(found, [&](Entity entity) { return level_.classname(entity) != "func_explosive"; });
    return found;
  }

  [[nodiscard]] std::vector<Entity> spots() const {
    std::vector<Entity> found = level_.entities();
    std::erase_if(found, [&](Entity entity) {
      return !check::is_one_of(level_.classname(entity), {"team_CTF_redspawn", "team_CTF_bluespawn"}) ||
             record_of(level_, entity).map_index < 0;
    });
    return found;
  }

  mutable std::mutex mutex;  ///< A level is for one thread at a time.

 private:
  struct Change {
    Site site;
    std::string text;  ///< Takes the place of the site's line.
  };

  [[nodiscard]] std::optional<Site> pick(Random& random, const std::function<bool(const Site&)>& fits) const {
    std::vector<Site> fitting;
    std::ranges::copy_if(sites_, std::back_inserter(fitting), fits);
    const Site* site = one_of(fitting, random);
    return site != nullptr ? std::optional(*site) : std::nullopt;
  }

  static std::string text_of(const Site& site) { return fmt::format("{} {}", site.verb(), site.action->text); }
  static Change before(const Site& site, const std::string& action) { return {site, action + '\n' + text_of(site)}; }

  static std::string with_word(const Site& site, std::size_t position, int number) {
    std::vector<std::string> words = site.action->words;
    words.at(position) = std::to_string(number);
    return fmt::format("{} {}", site.verb(), joined(words));
  }

  [[nodiscard]] Result edit(const std::vector<Change>& changes) const {
    std::vector<std::string> lines = lines_;
    std::vector<std::string> clauses;
    for (const auto& [site, text] : changes) {
      lines.at(site.action->line - 1) = text;
      clauses.push_back(fmt::format("line {} ({}: {}) is {}", site.action->line, site.block->name, text_of(site),
                                    text.empty() ? "lost" : check::replaced(text, "\n", " / ")));
    }
    return Mutant{map_.with_script(joined(lines, "\n"), file_.name), joined(clauses, ", and "),
                  changes.size() == 1 ? changes[0].site.action->line : 0};
  }

  const Map& map_;
  const Walkthroughs& walkthroughs_;
  const GameFile& file_;
  Level level_;  ///< A second after loading.
  std::vector<std::string> lines_;
  std::vector<Site> sites_;
  std::vector<Entity> subjects_;
  std::set<int> used_globals_;
};

}  // namespace

std::vector<MutationKind> mutation_kinds(const Map& map, const Walkthroughs& walkthroughs) {
  const auto m = std::make_shared<const Mutator>(map, walkthroughs);
  const auto call = [m](auto method, const auto&... more) {
    return [=](Random& random) {
      const std::scoped_lock lock(m->mutex);
      return std::invoke(method, *m, random, more...);
    };
  };
  const auto lose = [&](bool (*fits)(const Site&)) { return call(&Mutator::lose, fits); };
  return {
      {"wrong count", call(&Mutator::wrong_count)},
      {"wrong accumulator", call(&Mutator::wrong_accumulator)},
      {"lost line", lose([](const Site& site) { return site.changes_state(); })},
      {"lost undoing",
       lose([](const Site& site) { return site.undoes() && (site.changes_state() || site.verb() == "kill"); })},
      {"lost condition", lose([](const Site& site) { return site.operation().starts_with("abort_if"); })},
      {"lost move", lose([](const Site& site) { return site.moves() && site.is_in_play() && !site.is_of_vehicle(); })},
      {"lost line of an escort", lose([](const Site& site) { return site.is_of_vehicle() && site.changes_state(); })},
      {"misnamed handler", call(&Mutator::misnamed_handler)},
      {"blocking order", call(&Mutator::blocking_order)},
      {"hidden objective", call(&Mutator::stray_action, std::string("setstate $ invisible"), m->subjects())},
      {"fault in one order", call(&Mutator::stray_action, std::string("setstate $ default"), m->breakables())},
      {"race", call(&Mutator::race)},
      {"timer", call(&Mutator::timer)},
      {"walled objective", call(&Mutator::walled_objective)},
      {"pit", call(&Mutator::pit)},
      {"hidden spawn points", call(&Mutator::stray_action, std::string("setstate $ invisible"), m->spots())},
      {"inactive spawn points", call(&Mutator::spots_lose, std::string("spawnflags"), false)},
      {"unnamed spawn points", call(&Mutator::spots_lose, std::string("targetname"), true)},
  };
}

}  // namespace gentity::mistakes
