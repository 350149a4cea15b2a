// Checks that the objectives can be achieved, and that the round can end.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "tools/check/passes/passes.hpp"

namespace gentity::check {
namespace {

constexpr std::string_view broken_objective_rule = "broken-objective";

void check_flag_pair(const MapIndex& index, FindingCollector& findings) {
  const MapEntityList& red = index.of_class("team_CTF_redflag");
  const MapEntityList& blue = index.of_class("team_CTF_blueflag");
  if (red.empty() == blue.empty()) return;
  findings.at(
      *(red.empty() ? blue : red).front(), {},
      make_finding(warning, broken_objective_rule,
                   fmt::format("the map has no team_CTF_{}flag, so nobody can capture", red.empty() ? "red" : "blue")));
}

/// The entity's spawnflags, together with all that its script ever sets.
std::uint32_t flags_ever(const MapIndex& index, const MapEntityInfo& entity) {
  std::uint32_t flags = entity.spawnflags;
  for (const ScriptSetKey& set : index.keys_set_on(entity)) {
    if (set.key == "spawnflags") flags |= leading_int(set.value);
  }
  return flags;
}

void check_carried_objectives(const MapIndex& index, FindingCollector& findings) {
  constexpr std::array objectives{std::pair("team_CTF_redflag", 1U), std::pair("team_CTF_blueflag", 2U)};
  MapEntityList deliveries = index.of_class("trigger_flagonly");
  const MapEntityList& lasting = index.of_class("trigger_flagonly_multiple");
  deliveries.insert(deliveries.end(), lasting.begin(), lasting.end());
  const auto delivery_of = [&](std::uint32_t bit) {
    return std::ranges::find_if(deliveries,
                                [&](const MapEntityInfo* each) { return (flags_ever(index, *each) & bit) != 0; });
  };
  std::uint32_t present = 0;
  for (const auto& [classname, bit] : objectives) present |= index.of_class(classname).empty() ? 0 : bit;
  const bool none_can_be_delivered = present != 0 && !deliveries.empty() && delivery_of(present) == deliveries.end();

  for (const auto& [classname, bit] : objectives) {
    const MapEntityList& flags = index.of_class(classname);
    const auto delivery = delivery_of(bit);
    if (none_can_be_delivered) {
      if (flags.empty()) continue;
      findings.at(
          *deliveries.front(), "spawnflags",
          make_finding(error, broken_objective_rule,
                       fmt::format("does not take the {}, so no objective can be delivered; it needs spawnflag {}",
                                   describe(*flags.front()), bit)));
    } else if (!flags.empty() && delivery == deliveries.end()) {
      findings.at(*flags.front(), {},
                  make_finding(warning, broken_objective_rule,
                               fmt::format("cannot be delivered: no trigger_flagonly has spawnflag {}", bit)));
    } else if (flags.empty() && delivery != deliveries.end()) {
      findings.at(
          **delivery, "spawnflags",
          make_finding(warning, broken_objective_rule, fmt::format("waits for a {}, but the map has none", classname)));
    }
  }
}

void check_constructibles(const MapIndex& index, FindingCollector& findings) {
  using et::Constructible;
  std::set<std::string> owned;
  for (const MapEntityInfo* trigger : index.of_class("trigger_objective_info"))
    owned.insert(lowercase(trigger->target));
  for (const MapEntityInfo* site : index.of_class("func_constructible")) {
    if (!site->targetname.empty() && owned.contains(lowercase(site->targetname))) continue;
    if (!site->has_flag(Constructible::starts_built)) {
      findings.at(
          *site, "targetname",
          make_finding(warning, broken_objective_rule, "cannot be built: no trigger_objective_info targets it"));
    } else if (!site->has_flag(Constructible::invulnerable)) {
      findings.at(
          *site, "targetname",
          stops_start(make_finding(error, broken_objective_rule,
                                   "starts built and can be destroyed, so a trigger_objective_info must target it")));
    }
  }
}

/// Dynamite destroys a `func_explosive` only if its class needs a satchel or more, and its trigger has a team.
void check_dynamite_objectives(const MapIndex& index, FindingCollector& findings) {
  constexpr int satchel_class = 2;
  std::set<std::size_t> hardening_blocks;
  for (const HandlerInfo& handler : index.handlers) {
    for (const et::ScriptAction& action : handler.source->actions) {
      const std::string_view name = action.definition().name;
      if ((name == "constructible_class" || name == "constructible_weaponclass") && !action.words.empty() &&
          leading_int(action.words.front()) >= satchel_class) {
        hardening_blocks.insert(handler.block);
      }
    }
  }
  for (const MapEntityInfo* trigger : index.of_class("trigger_objective_info")) {
    const MapEntityList& targets = index.named(trigger->target);
    if (targets.empty() || !targets.front()->is({"func_explosive"})) continue;
    const MapEntityInfo& structure = *targets.front();
    const MapKeys keys = index.keys(structure);
    const bool is_hardened = keys.integer("constructible_class") >= satchel_class ||
                             keys.integer("constructible_weaponclass") >= satchel_class ||
                             (structure.block && hardening_blocks.contains(*structure.block));
    const bool is_owned = trigger->has_flag(et::ObjectiveTrigger::of_the_axis | et::ObjectiveTrigger::allied);
    if (is_owned && !is_hardened) {
      findings.at(structure, {},
                  make_finding(warning, broken_objective_rule,
                               "is an objective, but dynamite sets it off only with constructible_class 2 or 3"));
    } else if (!is_owned && is_hardened) {
      findings.at(*trigger, "spawnflags",
                  make_finding(warning, broken_objective_rule,
                               "needs spawnflag 1 (Axis) or 2 (Allies) for dynamite to set off its target"));
    }
  }
}

/// In Last Man Standing the game ends the round by itself, with no help from the script.
bool is_for_last_man_standing(const et::Script& script) {
  return lowercase(std::filesystem::path(script.file).filename().string()).find("_lms") != std::string::npos;
}

/// What the reachable actions do about the end of the round.
struct RoundEndings {
  bool can_end = false;
  bool has_time_limit = false;
  bool names_winner = false;
  bool plays_on = false;  ///< The winner is set to nobody, which keeps the round going past its time.
  const et::ScriptAction* unreachable = nullptr;  ///< The first `wm_endround` that cannot run.
  std::size_t unreachable_block = 0;

  [[nodiscard]] bool ends_in_time() const { return has_time_limit && (names_winner || !plays_on); }
};

RoundEndings endings_of(const MapIndex& index, const ControlFlow& flow) {
  RoundEndings endings;
  for (std::size_t i = 0; i < index.handlers.size(); ++i) {
    const HandlerInfo& handler = index.handlers[i];
    for (std::size_t step = 0; step < handler.summaries.size(); ++step) {
      const et::ScriptAction& action = handler.action(step);
      const std::string_view name = action.definition().name;
      const bool can_run = flow.can_run(i, step);
      if (name == "wm_endround" && can_run) return {.can_end = true};
      if (name == "wm_endround" && endings.unreachable == nullptr) {
        endings.unreachable = &action;
        endings.unreachable_block = handler.block;
      }
      if (!can_run || action.words.empty()) continue;
      if (name == "wm_set_round_timelimit" && leading_float(action.words[0]) > 0) endings.has_time_limit = true;
      if (name == "wm_setwinner") (leading_int(action.words[0]) < 0 ? endings.plays_on : endings.names_winner) = true;
    }
  }
  return endings;
}

void check_round(const CheckContext& context) {
  const auto& [index, flow, dry_runs, findings] = context;
  const std::optional<std::size_t> manager = index.script.find_block("game_manager");
  if (index.has_map() && index.of_class("script_multiplayer").empty()) {
    const Diagnostic finding =
        make_finding(warning, "no-game-manager", "the map has no script_multiplayer to run the game_manager block");
    return manager ? findings.at_line(index.script.blocks[*manager].line, {}, finding) : findings.at_map(finding);
  }
  if (index.has_map() && index.script.file.empty()) {
    return findings.at_map(
        make_finding(warning, "round-cannot-end",
                     fmt::format("there is no {}.script to end the round; if it is elsewhere, give it with --script",
                                 index.map.name())));
  }
  if (is_for_last_man_standing(index.script) || (!index.has_map() && !manager)) return;

  const RoundEndings endings = endings_of(index, flow);
  if (endings.can_end) return;
  const std::string_view outcome =
      endings.ends_in_time() ? "only the time limit ends the round" : "the round never ends";
  if (endings.unreachable != nullptr) {
    return findings.at_line(
        endings.unreachable->line, endings.unreachable_block,
        make_finding(error, "round-cannot-end", fmt::format("nothing leads to any wm_endround, so {}", outcome)));
  }
  const Diagnostic finding =
      make_finding(warning, "round-cannot-end", fmt::format("no script has a wm_endround, so {}", outcome));
  return manager ? findings.at_line(index.script.blocks[*manager].line, manager, finding) : findings.at_map(finding);
}

}  // namespace

void check_objectives(const CheckContext& context) {
  const MapIndex& index = context.index;
  if (!index.is_et()) return check_flag_pair(index, context.findings);
  check_round(context);
  if (!index.has_map()) return;
  check_carried_objectives(index, context.findings);
  check_constructibles(index, context.findings);
  check_dynamite_objectives(index, context.findings);
}

}  // namespace gentity::check
