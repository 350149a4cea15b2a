#include "check/findings.hpp"

#include <fmt/core.h>

#include "check/rule_book.hpp"
#include "check/words.hpp"
#include "content/report.hpp"
#include "core/text.hpp"
#include "game/level_state.hpp"
#include "game/map_data.hpp"

namespace gentity::check {
namespace {

constexpr std::string_view ignore_key = "_gentity_ignore";
constexpr std::string_view ignore_comment = "gentity-ignore";
constexpr std::string_view for_whole_file = "-file";
constexpr std::size_t most_repeats_named = 8;

bool covers(const auto& rules, std::string_view rule) { return rules.contains(rule) || rules.contains("all"); }

bool covers(const auto& rules_by_place, const auto& place, std::string_view rule) {
  const auto found = rules_by_place.find(place);
  return found != rules_by_place.end() && covers(found->second, rule);
}

std::string pair_text(const KeyValue& pair) { return excerpt_of(fmt::format(R"("{}" "{}")", pair.key, pair.value)); }

}  // namespace

std::string describe(const Thing& thing) {
  std::string text = thing.classname.empty() ? "an entity" : excerpt_of(thing.classname);
  if (!thing.targetname.empty()) text += ' ' + in_quotes(thing.targetname);
  if (!thing.scriptname.empty()) text += fmt::format(" (script name {})", in_quotes(thing.scriptname));
  return thing.is({"worldspawn"}) ? text : text + " at " + to_string(thing.position);
}

std::string excerpt_of(std::string_view line) {
  constexpr std::size_t longest = 200;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
  return std::string(line.substr(0, longest)) + (line.size() > longest ? "..." : "");
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  }
  return lines;
}

Findings::Findings(const Survey& survey)
    : survey_(survey), script_lines_(lines_of(survey.written.data().script->file().bytes)) {
  read_suppressions();
}

void Findings::read_suppressions() {
  for (const Thing& thing : survey_.things) {
    const std::string_view list = value_of(*thing.source, ignore_key);
    if (list.empty()) continue;
    RuleNames rules = rules_listed(list, [&](Complaint complaint) { at(thing, ignore_key, std::move(complaint)); });
    (thing.index() == 0 ? ignored_everywhere_ : ignored_for_thing_[thing.number]).merge(rules);
  }
  for (int line = 1; line <= std::ssize(script_lines_); ++line) {
    const std::string text = lowercase(script_lines_[line - 1]);
    const std::size_t comment = text.find("//");
    const std::size_t mark = text.find(ignore_comment, comment);
    if (mark == std::string::npos) continue;
    std::string_view list = std::string_view(text).substr(mark + ignore_comment.size());
    const bool is_for_file = list.starts_with(for_whole_file);
    if (is_for_file) list.remove_prefix(for_whole_file.size());
    RuleNames rules = rules_listed(list, [&](Complaint complaint) { at_line(line, {}, std::move(complaint)); });
    const bool stands_alone = text.find_first_not_of(" \t") == comment;
    (is_for_file ? ignored_in_script_ : ignored_at_line_[stands_alone ? line + 1 : line]).merge(rules);
  }
}

/// A reason may follow the names, in parentheses.
Findings::RuleNames Findings::rules_listed(std::string_view text,
                                           const std::function<void(Complaint)>& complain) const {
  const std::string list = lowercase(text.substr(0, text.find('(')));
  const Setup& setup = survey_.blank.state().setup;
  const bool mods_may_add_rules = !setup.mods.empty() || !setup.lua_mods.empty();
  RuleNames rules;
  for (const std::string_view name : split(list, " \t\r,:")) {
    rules.emplace(name);
    if (name == "all" || find_rule(name) != nullptr || mods_may_add_rules) continue;
    complain({Severity::warning, "unknown-rule",
              fmt::format("there is no rule {}{}", in_quotes(name), survey_.suggest(name, rule_names()))});
  }
  if (rules.empty()) complain({Severity::warning, "unknown-rule", "name the rules to ignore, or write 'all'"});
  return rules;
}

std::string Findings::script_text_at(int line) const {
  return line >= 1 && line <= std::ssize(script_lines_) ? excerpt_of(script_lines_[line - 1]) : std::string();
}

void Findings::at(const Thing& thing, std::string_view key, Complaint complaint) {
  const std::vector<KeyValue>& pairs = thing.source->pairs;
  for (const std::string_view wanted : {key, std::string_view("classname")}) {
    for (std::size_t i = pairs.size(); i-- > 0;) {
      if (equal_ignoring_case(pairs[i].key, wanted)) return at_pair(thing, i, std::move(complaint));
    }
  }
  if (!pairs.empty()) return at_pair(thing, 0, std::move(complaint));
  place(thing, thing.source->line, "{", std::move(complaint));
}

void Findings::at_pair(const Thing& thing, std::size_t pair, Complaint complaint) {
  const MapEntity& source = *thing.source;
  // The compiler has added it, from an origin brush for example.
  if (pair >= source.pair_lines.size() && source.line != 0) return place(thing, source.line, "{", std::move(complaint));
  const int line = pair < source.pair_lines.size() ? source.pair_lines[pair] : 0;
  place(thing, line, pair_text(source.pairs[pair]), std::move(complaint));
}

void Findings::place(const Thing& thing, int line, std::string excerpt, Complaint complaint) {
  at_things_.emplace(thing.number, complaint.rule);
  const std::string subject = thing.created ? "the created " : fmt::format("entity {}: ", thing.source->index);
  keep({.severity = complaint.severity,
        .rule = std::string(complaint.rule),
        .message = fmt::format("{}{}: {}", subject, describe(thing), complaint.message),
        .file = thing.created ? survey_.script.file : survey_.entity_file(),
        .line = line,
        .entity = thing.index(),
        .excerpt = thing.created ? script_text_at(line) : std::move(excerpt)},
       std::move(complaint.repeat), &thing);
}

void Findings::at_map(Complaint complaint) {
  if (!survey_.has_map()) return at_line(1, {}, std::move(complaint));
  const Thing& world = survey_.things.front();
  keep({complaint.severity, std::string(complaint.rule), std::move(complaint.message), survey_.entity_file(),
        world.line_of("classname"), 0, pair_text({"classname", std::string(value_of(*world.source, "classname"))})},
       {}, &world);
}

void Findings::at_line(int script_line, std::optional<std::size_t> block, Complaint complaint) {
  at_lines_.emplace(script_line, complaint.rule);
  const bool has_bearer = block && !survey_.bearers(*block).empty();
  keep({complaint.severity, std::string(complaint.rule), std::move(complaint.message), survey_.script.file, script_line,
        has_bearer ? survey_.bearers(*block).front()->index() : std::nullopt, script_text_at(script_line)},
       std::move(complaint.repeat), nullptr);
}

void Findings::add(Severity severity, const Diagnostic& diagnostic) {
  const bool is_in_script = diagnostic.file == survey_.script.file;
  keep({severity, diagnostic.rule, diagnostic.message, diagnostic.file, diagnostic.line, diagnostic.entity,
        is_in_script ? script_text_at(diagnostic.line) : std::string()},
       {}, nullptr);
}

void Findings::keep(Finding finding, std::string repeat, const Thing* thing) {
  const std::string& rule = finding.rule;
  const bool is_in_script = finding.file == survey_.script.file;
  if (covers(ignored_everywhere_, rule) || (thing != nullptr && covers(ignored_for_thing_, thing->number, rule)) ||
      (is_in_script && (covers(ignored_in_script_, rule) || covers(ignored_at_line_, finding.line, rule)))) {
    ++suppressed_;
    return;
  }
  if (finding.severity == Severity::error) repeat.clear();
  drafts_.push_back({std::move(finding), std::move(repeat)});
}

bool Findings::has(const Thing& thing, std::string_view rule) const {
  return at_things_.contains({thing.number, std::string(rule)});
}

bool Findings::has(int script_line, std::string_view rule) const {
  return at_lines_.contains({script_line, std::string(rule)});
}

Report Findings::finish() && {
  const auto order = [&](const Draft& draft) {
    const Finding& f = draft.finding;
    return std::tuple(f.file != survey_.entity_file(), std::string_view(f.file), f.line, f.entity,
                      std::string_view(f.rule), std::string_view(f.message));
  };
  std::ranges::sort(drafts_, {}, order);
  drafts_.erase(std::ranges::unique(drafts_, {}, order).begin(), drafts_.end());

  Report report{.name = survey_.has_map() ? survey_.map.name() : survey_.script.file, .suppressed = suppressed_};
  std::map<std::tuple<std::string, std::string, Severity, std::string>, std::size_t> firsts;
  std::map<std::size_t, std::vector<std::string>> repeats;
  for (Draft& draft : drafts_) {
    Finding& finding = draft.finding;
    if (!draft.repeat.empty()) {
      const auto [first, is_new] = firsts.try_emplace(
          {finding.file, finding.rule, finding.severity, lowercase(draft.repeat)}, report.findings.size());
      if (!is_new) {
        const bool by_line = finding.file == survey_.script.file;
        repeats[first->second].push_back(std::to_string(by_line ? finding.line : finding.entity.value_or(0)));
        continue;
      }
    }
    report.findings.push_back(std::move(finding));
  }
  for (const auto& [position, places] : repeats) {
    Finding& first = report.findings[position];
    const bool by_line = first.file == survey_.script.file;
    const char* what = places.size() == 1 ? (by_line ? "line" : "entity") : (by_line ? "lines" : "entities");
    first.message += fmt::format(" (likewise {} {})", what, listed(places, most_repeats_named));
  }
  return report;
}

}  // namespace gentity::check
