// Checks what the game meets as it parses the script: braces, unknown words, and blocks that no entity has.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/script/language.hpp"
#include "tools/check/passes/passes.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

/// How many blocks the game skips over while it searches for the entities' blocks.
std::size_t blocks_passed(const MapIndex& index, const et::Script& script) {
  if (!index.has_map()) return script.blocks.size();
  std::size_t passed = 0;
  for (const MapEntityInfo& entity : index.entities) {
    if (entity.scriptname.empty() || entity.excluded) continue;
    passed = std::max(passed, script.find_block(entity.scriptname).value_or(script.blocks.size()));
  }
  return passed;
}

void check_braces(const MapIndex& index, FindingCollector& findings) {
  if (!index.repaired.found_faults()) return;
  const et::Script& written = et::script_of(index.written);
  const std::size_t passed = blocks_passed(index, written);
  const std::vector<et::ScriptBlock>& blocks = index.script.blocks;
  const auto report = [&](const Diagnostic& fault, bool harms_own_block) {
    const auto after = std::ranges::upper_bound(blocks, fault.line, {}, &et::ScriptBlock::line);
    const auto block = after != blocks.begin() ? std::optional<std::size_t>(after - blocks.begin() - 1) : std::nullopt;
    const bool is_read = !block || *block < passed || (index.is_used(*block) && harms_own_block);
    findings.at_line(fault.line, block,
                     make_finding(is_read && fault.fatal ? error : fault.severity, fault.rule, fault.message));
  };
  for (const Diagnostic& fault : index.repaired.faults) report(fault, true);
  for (const Diagnostic& fault : index.repaired.faults_when_skipped) report(fault, false);
}

/// Real scripts keep broken blocks that no entity has. Without the map, such a block is recognised by having no valid
/// action, and only unknown events that are not misspellings.
bool looks_abandoned(const et::ScriptBlock& block) {
  const auto works = [](const et::ScriptHandler& handler) { return !handler.actions.empty(); };
  const auto is_made_up = [](const et::EditionDiagnostic& diagnostic) {
    return diagnostic.rule == "script-unknown-event" && !diagnostic.message.ends_with('?');
  };
  return std::ranges::none_of(block.handlers, works) && std::ranges::all_of(block.diagnostics, is_made_up) &&
         !equal_ignoring_case(block.name, "game_manager");
}

/// Scripts that serve several versions of a map remove what belongs to the others, whether or not it is there.
bool only_removes(const et::ScriptBlock& block) {
  return std::ranges::all_of(block.handlers, [](const et::ScriptHandler& handler) {
    return std::ranges::all_of(handler.actions, [](const et::ScriptAction& each) {
      return is_one_of(each.definition().name, {"wait", "remove"});
    });
  });
}

void check_syntax(const MapIndex& index, FindingCollector& findings) {
  const std::vector<et::ScriptBlock>& blocks = index.script.blocks;
  const auto report = [&](const et::EditionDiagnostic& diagnostic, std::optional<std::size_t> block,
                          bool is_read_by_game, std::string_view why) {
    if (!diagnostic.editions(index.map.edition())) return;
    // After a NUL byte or with bare CR line ends, the game sees little of the script.
    const bool is_serious = diagnostic.fatal || is_one_of(diagnostic.rule, {"script-nul", "script-line-ends"});
    findings.at_line(diagnostic.line, block,
                     make_finding(is_serious && is_read_by_game ? error : warning, diagnostic.rule,
                                  diagnostic.message + std::string(is_serious && !is_read_by_game ? why : "")));
  };
  for (const et::EditionDiagnostic& diagnostic : index.script.diagnostics) report(diagnostic, {}, true, "");
  const std::size_t passed = blocks_passed(index, index.script);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const bool is_read = index.is_used(i) && (index.has_map() || !looks_abandoned(blocks[i]));
    for (const et::EditionDiagnostic& diagnostic : blocks[i].diagnostics)
      report(diagnostic, i, is_read, " (fatal once an entity has this block)");
    for (const et::EditionDiagnostic& diagnostic : blocks[i].diagnostics_when_skipped) {
      if (!findings.has(diagnostic.line, diagnostic.rule))
        report(diagnostic, i, i < passed, " (fatal once the game looks past this block)");
    }
  }
}

void check_blocks(const MapIndex& index, FindingCollector& findings) {
  std::set<std::string> block_names;
  for (const auto& [name, block] : index.script.first_of_name) block_names.insert(name);
  std::set<std::string> without_block;
  for (const MapEntityInfo& entity : index.entities) {
    if (entity.scriptname.empty() || entity.block || entity.excluded) continue;
    without_block.insert(entity.scriptname);
    if (const auto meant = index.find_typo(entity.scriptname, block_names)) {
      findings.at(entity, "scriptname",
                  make_finding(warning, "script-no-block",
                               fmt::format("the script has no block {}; did you mean {}?", in_quotes(entity.scriptname),
                                           *meant)),
                  entity.scriptname);
    }
  }
  const std::vector<std::string> candidates(without_block.begin(), without_block.end());
  const std::vector<et::ScriptBlock>& blocks = index.script.blocks;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const et::ScriptBlock& block = blocks[i];
    const std::size_t first = *index.script.find_block(block.name);
    if (first != i) {
      findings.at_line(block.line, first,
                       make_finding(warning, "script-duplicate-block",
                                    fmt::format("the game takes only the first block {}, on line {}",
                                                in_quotes(block.name), blocks[first].line)));
    } else if (!index.is_used(i) && !equal_ignoring_case(block.name, "game_manager")) {
      findings.at_line(block.line, {},
                       make_finding(only_removes(block) ? note : warning, "script-unused-block",
                                    fmt::format("no entity has the script name {}, so this block never runs{}",
                                                in_quotes(block.name), index.suggest(block.name, candidates))));
    }
  }
}

}  // namespace

void check_script_text(const CheckContext& context) {
  check_braces(context.index, context.findings);
  check_syntax(context.index, context.findings);
  check_blocks(context.index, context.findings);
}

}  // namespace gentity::check
