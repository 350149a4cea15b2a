// What the game meets as it reads the script: braces, unknown words, and blocks that no entity has.
#include <fmt/core.h>

#include "check/passes.hpp"
#include "check/words.hpp"
#include "core/text.hpp"
#include "et/script/runner.hpp"

namespace gentity::check {
namespace {

using enum Severity;

/// How many blocks the game looks past, in its search for those of the entities.
std::size_t blocks_passed(const Survey& survey, const et::Script& script) {
  if (!survey.has_map()) return script.blocks.size();
  std::size_t passed = 0;
  for (const Thing& thing : survey.things) {
    if (thing.scriptname.empty() || thing.left_out) continue;
    passed = std::max(passed, script.find_block(thing.scriptname).value_or(script.blocks.size()));
  }
  return passed;
}

void check_slips(const Survey& survey, Findings& findings) {
  if (survey.mended.slips.empty()) return;
  const et::Script& written = et::script_of(survey.written);
  const std::size_t passed = blocks_passed(survey, written);
  const std::vector<et::Block>& blocks = survey.script.blocks;
  for (const Slip& slip : survey.mended.slips) {
    const auto after = std::ranges::upper_bound(blocks, slip.line, {}, &et::Block::line);
    const auto block = after != blocks.begin() ? std::optional<std::size_t>(after - blocks.begin() - 1) : std::nullopt;
    const bool is_read = !block || survey.is_used(*block) || *block < passed;
    findings.at_line(slip.line, block, {is_read && !slip.harmless ? error : warning, slip.rule, slip.message});
  }
}

/// A block that no entity has may hold anything, and real scripts keep such wrecks. Without the map, the sign of one is
/// that nothing in it works, and its unknown words are no misspellings.
bool looks_abandoned(const et::Block& block) {
  const auto works = [](const et::Handler& handler) { return !handler.actions.empty(); };
  const auto is_made_up = [](const et::Flaw& flaw) {
    return flaw.rule == "script-unknown-event" && !flaw.message.ends_with('?');
  };
  return std::ranges::none_of(block.handlers, works) && std::ranges::all_of(block.flaws, is_made_up) &&
         !equal_ignoring_case(block.name, "game_manager");
}

/// Scripts that serve several versions of a map remove what belongs to the others, whether or not it is there.
bool only_removes(const et::Block& block) {
  return std::ranges::all_of(block.handlers, [](const et::Handler& handler) {
    return std::ranges::all_of(handler.actions,
                               [](const et::Action& each) { return is_one_of(each.form().name, {"wait", "remove"}); });
  });
}

void check_flaws(const Survey& survey, Findings& findings) {
  const std::vector<et::Block>& blocks = survey.script.blocks;
  const auto tell = [&](const et::Flaw& flaw, std::optional<std::size_t> block, bool stops_game, std::string_view why) {
    findings.at_line(flaw.line, block,
                     {stops_game ? error : warning, flaw.rule, flaw.message + std::string(stops_game ? "" : why)});
  };
  for (const et::Flaw& flaw : survey.script.flaws) {
    tell(flaw, {}, is_one_of(flaw.rule, {"script-syntax", "script-nul", "script-line-ends"}), "");
  }
  const std::size_t passed = blocks_passed(survey, survey.script);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const bool is_read = survey.is_used(i) && (survey.has_map() || !looks_abandoned(blocks[i]));
    for (const et::Flaw& flaw : blocks[i].flaws) tell(flaw, i, is_read, " (fatal once an entity has this block)");
    for (const et::Flaw& flaw : blocks[i].flaws_on_way_on) {
      if (!findings.has(flaw.line, flaw.rule))
        tell(flaw, i, i < passed, " (fatal once the game looks past this block)");
    }
  }
}

void check_blocks(const Survey& survey, Findings& findings) {
  std::set<std::string> block_names;
  for (const auto& [name, block] : survey.script.first_of_name) block_names.insert(name);
  std::set<std::string> without_block;
  for (const Thing& thing : survey.things) {
    if (thing.scriptname.empty() || thing.block || thing.left_out) continue;
    without_block.insert(thing.scriptname);
    if (const auto meant = survey.mistyped(thing.scriptname, block_names)) {
      findings.at(thing, "scriptname",
                  {warning, "script-no-block",
                   fmt::format("the script has no block {}; did you mean {}?", in_quotes(thing.scriptname), *meant),
                   thing.scriptname});
    }
  }
  const std::vector<std::string> candidates(without_block.begin(), without_block.end());
  const std::vector<et::Block>& blocks = survey.script.blocks;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const et::Block& block = blocks[i];
    const std::size_t first = *survey.script.find_block(block.name);
    if (first != i) {
      findings.at_line(block.line, first,
                       {warning, "script-duplicate-block",
                        fmt::format("the game takes only the first block {}, on line {}", in_quotes(block.name),
                                    blocks[first].line)});
    } else if (!survey.is_used(i) && !equal_ignoring_case(block.name, "game_manager")) {
      findings.at_line(block.line, {},
                       {only_removes(block) ? note : warning, "script-unused-block",
                        fmt::format("no entity has the script name {}, so this block never runs{}",
                                    in_quotes(block.name), survey.suggest(block.name, candidates))});
    }
  }
}

}  // namespace

void check_script_text(const Inspection& inspection) {
  check_slips(inspection.survey, inspection.findings);
  check_flaws(inspection.survey, inspection.findings);
  check_blocks(inspection.survey, inspection.findings);
}

}  // namespace gentity::check
