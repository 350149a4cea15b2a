// Whether the objectives can be achieved, and the round ended.
#include <fmt/core.h>

#include "check/passes.hpp"
#include "core/text.hpp"
#include "et/objectives/constructible.hpp"
#include "et/objectives/objective_trigger.hpp"

namespace gentity::check {
namespace {

using enum Severity;

constexpr std::string_view broken = "broken-objective";

void check_flag_pair(const Survey& survey, Findings& findings) {
  const Things& red = survey.of_class("team_CTF_redflag");
  const Things& blue = survey.of_class("team_CTF_blueflag");
  if (red.empty() == blue.empty()) return;
  findings.at(*(red.empty() ? blue : red).front(), {},
              {warning, broken,
               fmt::format("the map has no team_CTF_{}flag, so nobody can capture", red.empty() ? "red" : "blue")});
}

void check_carried(const Survey& survey, Findings& findings) {
  Things deliveries = survey.of_class("trigger_flagonly");
  const Things& lasting = survey.of_class("trigger_flagonly_multiple");
  deliveries.insert(deliveries.end(), lasting.begin(), lasting.end());
  for (const auto& [classname, bit] : {std::pair("team_CTF_redflag", 1U), std::pair("team_CTF_blueflag", 2U)}) {
    const Things& flags = survey.of_class(classname);
    const auto delivery = std::ranges::find_if(deliveries, [&](const Thing* each) { return each->has_flag(bit); });
    if (!flags.empty() && delivery == deliveries.end()) {
      findings.at(*flags.front(), {},
                  {warning, broken, fmt::format("cannot be delivered: no trigger_flagonly has spawnflag {}", bit)});
    } else if (flags.empty() && delivery != deliveries.end()) {
      findings.at(**delivery, "spawnflags",
                  {warning, broken, fmt::format("waits for a {}, but the map has none", classname)});
    }
  }
}

void check_constructibles(const Survey& survey, Findings& findings) {
  using et::Constructible;
  std::set<std::string> owned;
  for (const Thing* trigger : survey.of_class("trigger_objective_info")) owned.insert(lowercase(trigger->target));
  for (const Thing* site : survey.of_class("func_constructible")) {
    if (!site->targetname.empty() && owned.contains(lowercase(site->targetname))) continue;
    if (!site->has_flag(Constructible::starts_built)) {
      findings.at(*site, "targetname", {warning, broken, "cannot be built: no trigger_objective_info targets it"});
    } else if (!site->has_flag(Constructible::invulnerable)) {
      findings.at(*site, "targetname",
                  {error, broken, "starts built and can be destroyed, so a trigger_objective_info must target it"});
    }
  }
}

/// Dynamite sets off only what needs a satchel or more to harm.
void check_dynamite_objectives(const Survey& survey, Findings& findings) {
  constexpr int satchel_class = 2;
  std::set<std::size_t> hardening_blocks;
  for (const Routine& routine : survey.routines) {
    for (const et::Action& action : routine.handler->actions) {
      const std::string_view name = action.form().name;
      if ((name == "constructible_class" || name == "constructible_weaponclass") && !action.words.empty() &&
          leading_int(action.words.front()) >= satchel_class) {
        hardening_blocks.insert(routine.block);
      }
    }
  }
  for (const Thing* trigger : survey.of_class("trigger_objective_info")) {
    const Things& targets = survey.named(trigger->target);
    if (targets.empty() || !targets.front()->is({"func_explosive"})) continue;
    const Thing& structure = *targets.front();
    const MapKeys keys = survey.keys(structure);
    const bool is_hardened = keys.integer("constructible_class") >= satchel_class ||
                             keys.integer("constructible_weaponclass") >= satchel_class ||
                             (structure.block && hardening_blocks.contains(*structure.block));
    const bool is_owned = trigger->has_flag(et::ObjectiveTrigger::of_the_axis | et::ObjectiveTrigger::allied);
    if (is_owned && !is_hardened) {
      findings.at(structure, {},
                  {warning, broken, "is an objective, but dynamite sets it off only with constructible_class 2 or 3"});
    } else if (!is_owned && is_hardened) {
      findings.at(*trigger, "spawnflags",
                  {warning, broken, "needs spawnflag 1 (Axis) or 2 (Allies) for dynamite to set off its target"});
    }
  }
}

/// There the last team standing wins, with no help from the script.
bool is_for_last_man_standing(const et::Script& script) {
  return lowercase(std::filesystem::path(script.file).filename().native()).find("_lms") != std::string::npos;
}

/// What the actions that can run do about the end of the round.
struct Endings {
  bool can_end = false;
  bool has_time_limit = false;
  bool names_winner = false;
  bool plays_on = false;                 ///< The winner is set to nobody, which keeps the round going past its time.
  const et::Action* stranded = nullptr;  ///< The first `wm_endround` that cannot run.
  std::size_t stranded_block = 0;

  [[nodiscard]] bool ends_in_time() const { return has_time_limit && (names_winner || !plays_on); }
};

Endings endings_of(const Survey& survey, const Flow& flow) {
  Endings endings;
  for (std::size_t i = 0; i < survey.routines.size(); ++i) {
    const Routine& routine = survey.routines[i];
    for (std::size_t step = 0; step < routine.readings.size(); ++step) {
      const et::Action& action = routine.action(step);
      const std::string_view name = action.form().name;
      const bool can_run = flow.can_run(i, step);
      if (name == "wm_endround" && can_run) return {.can_end = true};
      if (name == "wm_endround" && endings.stranded == nullptr) {
        endings.stranded = &action;
        endings.stranded_block = routine.block;
      }
      if (!can_run || action.words.empty()) continue;
      if (name == "wm_set_round_timelimit" && leading_float(action.words[0]) > 0) endings.has_time_limit = true;
      if (name == "wm_setwinner") (leading_int(action.words[0]) < 0 ? endings.plays_on : endings.names_winner) = true;
    }
  }
  return endings;
}

void check_round(const Inspection& inspection) {
  const auto& [survey, flow, start_up, findings] = inspection;
  const std::optional<std::size_t> manager = survey.script.find_block("game_manager");
  if (survey.has_map() && survey.of_class("script_multiplayer").empty()) {
    const Complaint complaint{warning, "no-game-manager",
                              "the map has no script_multiplayer to run the game_manager block"};
    return manager ? findings.at_line(survey.script.blocks[*manager].line, {}, complaint) : findings.at_map(complaint);
  }
  if (survey.has_map() && survey.script.file.empty()) {
    return findings.at_map(
        {warning, "round-cannot-end",
         fmt::format("there is no {}.script to end the round; if it is elsewhere, give it with --script",
                     survey.map.name())});
  }
  if (is_for_last_man_standing(survey.script) || (!survey.has_map() && !manager)) return;

  const Endings endings = endings_of(survey, flow);
  if (endings.can_end) return;
  const std::string_view outcome =
      endings.ends_in_time() ? "only the time limit ends the round" : "the round never ends";
  if (endings.stranded != nullptr) {
    return findings.at_line(
        endings.stranded->line, endings.stranded_block,
        {error, "round-cannot-end", fmt::format("nothing leads to any wm_endround, so {}", outcome)});
  }
  const Complaint complaint{warning, "round-cannot-end", fmt::format("no script has a wm_endround, so {}", outcome)};
  return manager ? findings.at_line(survey.script.blocks[*manager].line, manager, complaint)
                 : findings.at_map(complaint);
}

}  // namespace

void check_objectives(const Inspection& inspection) {
  const Survey& survey = inspection.survey;
  if (!survey.is_et()) return check_flag_pair(survey, inspection.findings);
  check_round(inspection);
  if (!survey.has_map()) return;
  check_carried(survey, inspection.findings);
  check_constructibles(survey, inspection.findings);
  check_dynamite_objectives(survey, inspection.findings);
}

}  // namespace gentity::check
