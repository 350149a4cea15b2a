// `gentity check`: finds the faults of maps and scripts without playing them.
#include "tools/check/check.hpp"

#include <set>

#include "app/json_writer.hpp"
#include "cli/check_input.hpp"
#include "cli/commands.hpp"
#include "cli/input_list.hpp"
#include "cli/output.hpp"
#include "engine/core/text.hpp"
#include "tools/check/baseline.hpp"
#include "tools/check/reference/reference.hpp"
#include "tools/check/rules.hpp"
#include "tools/check/strings.hpp"

namespace gentity::cli {
namespace {

using check::Report;

struct CheckOptions {
  MapArguments map;
  std::vector<std::string> more;
  std::vector<std::string> mod_files;
  std::vector<KeyValue> settings;
  std::set<std::string> ignored;
  check::ReportTextOptions text;
  check::NodeFilter filter;
  std::optional<std::string> explained;
  std::optional<std::string> baseline;
  std::optional<std::string> out;
  bool strict = false;
  bool json = false;
  bool sarif = false;
  bool list_rules = false;
  bool script_reference = false;
  bool list_entities = false;
};

const check::LintRule& require_rule(const std::string& name) {
  if (const check::LintRule* rule = check::find_rule(name)) return *rule;
  const std::string hint = did_you_mean(name, check::rule_names());
  throw InputError(
      fmt::format("there is no rule {}{}", in_quotes(name), hint.empty() ? "; --list-rules lists them" : hint));
}

std::string describe_rules(const CheckOptions& options) {
  const std::span<const check::LintRule> rules =
      options.explained ? std::span<const check::LintRule>(&require_rule(lowercase(*options.explained)), 1)
                        : check::rules();
  std::string text;
  if (options.json) {
    JsonWriter json(text);
    json.begin_object().key("rules").begin_array();
    for (const check::LintRule& rule : rules) {
      json.begin_object().member("rule", rule.name).member("severity", to_string(rule.severity));
      json.member("summary", rule.summary).member("advice", rule.advice).end_object();
    }
    json.end_array().end_object();
    return text + '\n';
  }
  for (const check::LintRule& rule : rules) {
    text += options.explained
                ? fmt::format("{} ({})\n{}\n{}\n", rule.name, to_string(rule.severity), rule.summary, rule.advice)
                : fmt::format("{:<26}{:<9}{}\n", rule.name, to_string(rule.severity), rule.summary);
  }
  return text;
}

Report check_input(const MapArguments& input, const LevelOptions& level) {
  if (const auto script = lone_script(input))
    return check::check_script(script->text, script->name, script->edition, level);
  if (!input.name) return check::check_map(load_map(input), level);
  return check::check_map_file(*input.name, input.options, level);
}

ExitStatus run_check(const CheckOptions& options, const std::vector<Mod>& mods) {
  if (options.json && options.sarif) throw InputError("choose --json or --sarif, not both");
  if (options.script_reference && (options.json || options.sarif))
    throw InputError("--script-reference is Markdown only");
  if (options.list_rules || options.explained || options.script_reference) {
    write_result(options.script_reference ? check::script_reference() : describe_rules(options), options.out);
    return ExitStatus::done;
  }
  const LevelOptions level{.settings = options.settings, .mods = mods, .lua_mods = read_mods(options.mod_files)};
  const InputList inputs(options.map, options.more);
  if (options.list_entities || options.filter.is_given()) {
    if (inputs.single() == nullptr || options.sarif || options.baseline) {
      throw InputError("entities are listed for one map, as text or with --json");
    }
    const auto list = options.json ? check::entities_as_json : check::entities_as_text;
    write_result(list(entity_graph(*inputs.single(), level), options.filter), options.out);
    return ExitStatus::done;
  }

  // A mod may report under rules of its own.
  if (level.mods.empty() && level.lua_mods.empty()) std::ranges::for_each(options.ignored, require_rule);
  check::Baseline baseline = options.baseline ? check::Baseline::read(*options.baseline) : check::Baseline();
  std::vector<Report> reports;
  std::string text;
  bool failed = false;
  const bool all_usable = inputs.for_each([&](const MapArguments& input) {
    Report& report = reports.emplace_back(check_input(input, level));
    report.suppressed += std::erase_if(
        report.findings, [&](const Diagnostic& finding) { return options.ignored.contains(finding.rule); });
    report.in_baseline = baseline.remove_known(report.findings);
    failed = failed || report.count(Severity::error) > 0 || (options.strict && report.count(Severity::warning) > 0);
    text += as_text(report, options.text);
  });
  if (options.json) text = check::as_json(reports);
  if (options.sarif) text = check::as_sarif(reports);
  write_result(text, options.out);
  if (!all_usable) return ExitStatus::unusable;
  return failed ? ExitStatus::fault_found : ExitStatus::done;
}

}  // namespace

CommandFunction declare_check(Options& options) {
  const auto chosen = std::make_shared<CheckOptions>();
  CheckOptions& own = *chosen;
  add_map(options, own.map, fmt::format("{}; or a folder of them", check_input_help));
  options.words("MORE", "", "Further maps, scripts or folders; one map and one script are checked together", own.more);
  add_script(options, own.map.options);
  add_mods(options, own.mod_files);
  add_settings(options, own.settings);
  options.repeated("--ignore", "RULE", "Leave out the findings of these rules, separated by commas",
                   [&own](const std::string& list) {
                     for (const std::string_view rule : check::split(list, ", ")) own.ignored.insert(lowercase(rule));
                   });
  options.file("--baseline", "Leave out the findings that this result of an earlier --json has", own.baseline);
  options.flag("--strict", "Fail on warnings too", own.strict);
  options.flag("--notes", "Show the notes, which are otherwise only counted", own.text.notes);
  options.flag("--limits", "Show how near the map is to each limit of the stock game", own.text.limits);
  options.json(own.json);
  options.flag("--sarif", "Print SARIF 2.1.0, for code review tools", own.sarif);
  options.output("--out", OutputKind::check_report, "Where the result goes; by default standard output", own.out);
  options.flag("--list-rules", "List the rules instead", own.list_rules);
  options.word("--explain", "RULE", "Explain one rule instead", own.explained);
  options.flag("--script-reference", "Print W:ET's script events and actions instead, as Markdown",
               own.script_reference);
  options.flag("--list-entities", "List the map's entities instead", own.list_entities);
  add_filter(options, own.filter, "List");
  options.footer("The exit status is 1 if there is an error.");
  return [chosen](const std::vector<Mod>& mods) { return run_check(*chosen, mods); };
}

}  // namespace gentity::cli
