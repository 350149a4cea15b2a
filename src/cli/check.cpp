// `gentity check`: finds the faults of maps and scripts without playing them.
#include "app/json_writer.hpp"
#include "check/report_forms.hpp"
#include "check/rule_book.hpp"
#include "check/words.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/subject.hpp"
#include "core/text.hpp"

namespace gentity::cli {
namespace {

using check::Report;
using check::Severity;

struct CheckOptions {
  MapChoice map;
  std::vector<std::string> more;
  std::vector<std::string> mod_files;
  std::vector<KeyValue> settings;
  std::set<std::string> ignored;
  check::TextOptions text;
  check::NodeFilter filter;
  std::optional<std::string> explained;
  std::optional<std::string> out;
  bool strict = false;
  bool json = false;
  bool sarif = false;
  bool list_rules = false;
  bool list_entities = false;
};

const check::Rule& require_rule(const std::string& name) {
  if (const check::Rule* rule = check::find_rule(name)) return *rule;
  const std::string hint = did_you_mean(name, check::rule_names());
  throw InputError(
      fmt::format("there is no rule {}{}", in_quotes(name), hint.empty() ? "; --list-rules lists them" : hint));
}

std::string describe_rules(const CheckOptions& options) {
  const std::span<const check::Rule> rules =
      options.explained ? std::span<const check::Rule>(&require_rule(lowercase(*options.explained)), 1)
                        : check::rules();
  std::string text;
  if (options.json) {
    JsonWriter json(text);
    json.begin_object().key("rules").begin_array();
    for (const check::Rule& rule : rules) {
      json.begin_object().member("rule", rule.name).member("severity", to_string(rule.severity));
      json.member("summary", rule.summary).member("advice", rule.advice).end_object();
    }
    json.end_array().end_object();
    return text + '\n';
  }
  for (const check::Rule& rule : rules) {
    text += options.explained
                ? fmt::format("{} ({})\n{}\n{}\n", rule.name, to_string(rule.severity), rule.summary, rule.advice)
                : fmt::format("{:<26}{:<9}{}\n", rule.name, to_string(rule.severity), rule.summary);
  }
  return text;
}

/// One for each file, except that a map and a script named together are checked together.
std::vector<MapChoice> subjects_of(const CheckOptions& options) {
  std::vector<MapChoice> subjects{options.map};
  for (const std::string& name : options.more) subjects.push_back({name, options.map.options});
  if (subjects.size() != 2 || !options.map.options.script.empty()) return subjects;
  const std::size_t script = is_script_file(*subjects[0].name) ? 0 : 1;
  MapChoice& map = subjects[1 - script];
  if (!is_script_file(*subjects[script].name) || is_script_file(*map.name)) return subjects;
  map.options.script = *subjects[script].name;
  return {map};
}

Report check_subject(const MapChoice& subject, const LevelOptions& level) {
  if (const auto script = lone_script(subject)) return check::check_script(script->text, script->name, level);
  if (!subject.name) return check::check_map(load_map(subject), level);
  return check::check_map_file(*subject.name, subject.options, level);
}

Status run_check(const CheckOptions& options, const std::vector<Mod>& mods) {
  if (options.json && options.sarif) throw InputError("choose --json or --sarif, not both");
  std::vector<std::string> inputs = files_read(options.map, options.mod_files);
  inputs.insert(inputs.end(), options.more.begin(), options.more.end());
  if (options.list_rules || options.explained) {
    deliver(describe_rules(options), options.out, inputs);
    return Status::done;
  }
  const LevelOptions level{.settings = options.settings, .mods = mods, .lua_mods = read_mods(options.mod_files)};
  const std::vector<MapChoice> subjects = subjects_of(options);
  if (options.list_entities || options.filter.is_given()) {
    if (subjects.size() > 1 || options.sarif)
      throw InputError("entities are listed for one map, as text or with --json");
    const auto list = options.json ? check::entities_as_json : check::entities_as_text;
    deliver(list(wiring_of(subjects.front(), level), options.filter), options.out, inputs);
    return Status::done;
  }

  // A mod may report under rules of its own.
  if (level.mods.empty() && level.lua_mods.empty()) std::ranges::for_each(options.ignored, require_rule);
  std::vector<Report> reports;
  std::string text;
  bool failed = false;
  for (const MapChoice& subject : subjects) {
    Report& report = reports.emplace_back(check_subject(subject, level));
    report.suppressed += std::erase_if(
        report.findings, [&](const check::Finding& finding) { return options.ignored.contains(finding.rule); });
    failed = failed || report.count(Severity::error) > 0 || (options.strict && report.count(Severity::warning) > 0);
    text += as_text(report, options.text);
  }
  if (options.json) text = check::as_json(reports);
  if (options.sarif) text = check::as_sarif(reports);
  deliver(text, options.out, inputs);
  return failed ? Status::fault_found : Status::done;
}

}  // namespace

Action declare_check(Options& options) {
  const auto chosen = std::make_shared<CheckOptions>();
  CheckOptions& own = *chosen;
  add_map(options, own.map, subject_help);
  options.words("MORE", "", "Further maps or scripts; one map and one script are checked together", own.more);
  add_script(options, own.map.options);
  add_mods(options, own.mod_files);
  add_settings(options, own.settings);
  options.repeated("--ignore", "RULE", "Leave out the findings of these rules, separated by commas",
                   [&own](const std::string& list) {
                     for (const std::string_view rule : check::split(list, ", ")) own.ignored.insert(lowercase(rule));
                   });
  options.flag("--strict", "Fail on warnings too", own.strict);
  options.flag("--notes", "Show the notes, which are otherwise only counted", own.text.notes);
  options.flag("--limits", "Show how near the map is to each limit of the stock game", own.text.limits);
  options.json(own.json);
  options.flag("--sarif", "Print SARIF 2.1.0, for code review tools", own.sarif);
  options.file("--out", "Where the result goes; by default standard output", own.out);
  options.flag("--list-rules", "List the rules instead", own.list_rules);
  options.word("--explain", "RULE", "Explain one rule instead", own.explained);
  options.flag("--list-entities", "List the map's entities instead", own.list_entities);
  add_filter(options, own.filter, "List");
  options.footer("The exit status is 1 if there is an error.");
  return [chosen](const std::vector<Mod>& mods) { return run_check(*chosen, mods); };
}

}  // namespace gentity::cli
