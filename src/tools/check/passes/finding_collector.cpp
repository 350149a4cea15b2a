#include "tools/check/passes/finding_collector.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "tools/check/rules.hpp"
#include "tools/check/strings.hpp"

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

std::string describe(const MapEntityInfo& entity) {
  std::string text = entity.classname.empty() ? "an entity" : excerpt_of(entity.classname);
  if (!entity.targetname.empty()) text += ' ' + in_quotes(entity.targetname);
  if (!entity.scriptname.empty()) text += fmt::format(" (script name {})", in_quotes(entity.scriptname));
  return entity.is({"worldspawn"}) ? text : text + " at " + to_string(entity.position);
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

FindingCollector::FindingCollector(const MapIndex& index)
    : index_(index), script_lines_(lines_of(index.written.data().script->file().bytes)) {
  read_suppressions();
}

void FindingCollector::read_suppressions() {
  for (const MapEntityInfo& entity : index_.entities) {
    const std::string_view list = value_of(*entity.source, ignore_key);
    if (list.empty()) continue;
    RuleNames rules = parse_rule_list(list, [&](Diagnostic finding) { at(entity, ignore_key, std::move(finding)); });
    (entity.index() == 0 ? ignored_everywhere_ : ignored_for_entity_[entity.number]).merge(rules);
  }
  for (int line = 1; line <= std::ssize(script_lines_); ++line) {
    const std::string text = lowercase(script_lines_[line - 1]);
    const std::size_t comment = text.find("//");
    const std::size_t mark = text.find(ignore_comment, comment);
    if (mark == std::string::npos) continue;
    std::string_view list = std::string_view(text).substr(mark + ignore_comment.size());
    const bool is_for_file = list.starts_with(for_whole_file);
    if (is_for_file) list.remove_prefix(for_whole_file.size());
    RuleNames rules = parse_rule_list(list, [&](Diagnostic finding) { at_line(line, {}, std::move(finding)); });
    const bool stands_alone = text.find_first_not_of(" \t") == comment;
    (is_for_file ? ignored_in_script_ : ignored_at_line_[stands_alone ? line + 1 : line]).merge(rules);
  }
}

/// Parses the rule names of an ignore comment or key. A reason in parentheses may follow them.
FindingCollector::RuleNames FindingCollector::parse_rule_list(std::string_view text,
                                                              const std::function<void(Diagnostic)>& complain) const {
  const std::string list = lowercase(text.substr(0, text.find('(')));
  const bool mods_may_add_rules = !cpp_mods_of(index_.blank).empty() || !lua_mods_of(index_.blank).empty();
  RuleNames rules;
  for (const std::string_view name : split(list, " \t\r,:")) {
    rules.emplace(name);
    if (name == "all" || find_rule(name) != nullptr || mods_may_add_rules) continue;
    complain(make_finding(Severity::warning, "unknown-rule",
                          fmt::format("there is no rule {}{}", in_quotes(name), index_.suggest(name, rule_names()))));
  }
  if (rules.empty())
    complain(make_finding(Severity::warning, "unknown-rule", "name the rules to ignore, or write 'all'"));
  return rules;
}

std::string FindingCollector::script_text_at(int line) const {
  return line >= 1 && line <= std::ssize(script_lines_) ? excerpt_of(script_lines_[line - 1]) : std::string();
}

void FindingCollector::at(const MapEntityInfo& entity, std::string_view key, Diagnostic finding, std::string group) {
  const std::vector<KeyValue>& pairs = entity.source->pairs;
  for (const std::string_view wanted : {key, std::string_view("classname")}) {
    for (std::size_t i = pairs.size(); i-- > 0;) {
      if (equal_ignoring_case(pairs[i].key, wanted)) return at_pair(entity, i, std::move(finding), std::move(group));
    }
  }
  if (!pairs.empty()) return at_pair(entity, 0, std::move(finding), std::move(group));
  add_at_entity(entity, entity.source->line, "{", std::move(finding), std::move(group));
}

void FindingCollector::at_pair(const MapEntityInfo& entity, std::size_t pair, Diagnostic finding, std::string group) {
  const MapEntity& source = *entity.source;
  // A pair with no line was added by the compiler, from an origin brush for example.
  if (pair >= source.pair_lines.size() && source.line != 0)
    return add_at_entity(entity, source.line, "{", std::move(finding), std::move(group));
  const int line = pair < source.pair_lines.size() ? source.pair_lines[pair] : 0;
  add_at_entity(entity, line, pair_text(source.pairs[pair]), std::move(finding), std::move(group));
}

void FindingCollector::add_at_entity(const MapEntityInfo& entity, int line, std::string excerpt, Diagnostic finding,
                                     std::string group) {
  at_entities_.emplace(entity.number, finding.rule);
  const std::string subject = entity.created ? "the created " : fmt::format("entity {}: ", entity.source->index);
  finding.message = fmt::format("{}{}: {}", subject, describe(entity), finding.message);
  finding.file = entity.created ? index_.script.file : index_.entity_file();
  finding.line = line;
  finding.entity = entity.index();
  finding.excerpt = entity.created ? script_text_at(line) : std::move(excerpt);
  add_unless_suppressed(std::move(finding), std::move(group), &entity);
}

void FindingCollector::at_map(Diagnostic finding) {
  if (!index_.has_map()) return at_line(1, {}, std::move(finding));
  const MapEntityInfo& world = index_.entities.front();
  finding.file = index_.entity_file();
  finding.line = world.line_of("classname");
  finding.entity = 0;
  finding.excerpt = pair_text({"classname", std::string(value_of(*world.source, "classname"))});
  add_unless_suppressed(std::move(finding), {}, &world);
}

void FindingCollector::at_line(int script_line, std::optional<std::size_t> block, Diagnostic finding,
                               std::string group) {
  at_lines_.emplace(script_line, finding.rule);
  finding.file = index_.script.file;
  finding.line = script_line;
  if (block && !index_.entities_with_block(*block).empty())
    finding.entity = index_.entities_with_block(*block).front()->index();
  finding.excerpt = script_text_at(script_line);
  add_unless_suppressed(std::move(finding), std::move(group), nullptr);
}

void FindingCollector::add(Severity severity, Diagnostic diagnostic) {
  diagnostic.severity = severity;
  diagnostic.excerpt = diagnostic.file == index_.script.file ? script_text_at(diagnostic.line) : std::string();
  add_unless_suppressed(std::move(diagnostic), {}, nullptr);
}

void FindingCollector::add_unless_suppressed(Diagnostic finding, std::string group, const MapEntityInfo* entity) {
  const std::string& rule = finding.rule;
  const bool is_in_script = finding.file == index_.script.file;
  if (covers(ignored_everywhere_, rule) || (entity != nullptr && covers(ignored_for_entity_, entity->number, rule)) ||
      (is_in_script && (covers(ignored_in_script_, rule) || covers(ignored_at_line_, finding.line, rule)))) {
    ++suppressed_;
    return;
  }
  if (finding.severity == Severity::error) {
    group.clear();
    errors_.emplace(rule, finding.file, finding.line, finding.entity);
  }
  pending_.push_back({std::move(finding), std::move(group)});
}

bool FindingCollector::has(const MapEntityInfo& entity, std::string_view rule) const {
  return at_entities_.contains({entity.number, std::string(rule)});
}

bool FindingCollector::has(int script_line, std::string_view rule) const {
  return at_lines_.contains({script_line, std::string(rule)});
}

bool FindingCollector::has_error_like(const Diagnostic& finding) const {
  return errors_.contains({finding.rule, finding.file, finding.line, finding.entity});
}

Report FindingCollector::finish() && {
  const auto order = [&](const PendingFinding& pending) {
    const Diagnostic& f = pending.finding;
    return std::tuple(f.file != index_.entity_file(), std::string_view(f.file), f.line, f.entity,
                      std::string_view(f.rule), std::string_view(f.message));
  };
  std::ranges::sort(pending_, {}, order);
  pending_.erase(std::ranges::unique(pending_, {}, order).begin(), pending_.end());

  Report report{.name = index_.has_map() ? index_.map.name() : index_.script.file, .suppressed = suppressed_};
  std::map<std::tuple<std::string, std::string, Severity, std::string>, std::size_t> firsts;
  std::map<std::size_t, std::vector<std::string>> repeats;
  for (PendingFinding& pending : pending_) {
    Diagnostic& finding = pending.finding;
    if (!pending.group.empty()) {
      const auto [first, is_new] = firsts.try_emplace(
          {finding.file, finding.rule, finding.severity, lowercase(pending.group)}, report.findings.size());
      if (!is_new) {
        const bool by_line = finding.file == index_.script.file;
        repeats[first->second].push_back(std::to_string(by_line ? finding.line : finding.entity.value_or(0)));
        continue;
      }
    }
    report.findings.push_back(std::move(finding));
  }
  for (const auto& [position, places] : repeats) {
    Diagnostic& first = report.findings[position];
    const bool by_line = first.file == index_.script.file;
    const char* what = places.size() == 1 ? (by_line ? "line" : "entity") : (by_line ? "lines" : "entities");
    first.message += fmt::format(" (likewise {} {})", what, listed(places, most_repeats_named));
  }
  return report;
}

}  // namespace gentity::check
