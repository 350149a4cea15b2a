// A comparison of two scripts as text for people, and as JSON.
#include <fmt/core.h>

#include <array>

#include "app/json_writer.hpp"
#include "engine/core/text.hpp"
#include "tools/check/check.hpp"
#include "tools/check/strings.hpp"
#include "tools/explore/comparison.hpp"

namespace gentity::explore {
namespace {

/// In the order of `Change::Kind`.
constexpr auto change_kind_names = std::to_array<std::string_view>({"added", "removed", "deed", "winner", "duration"});

std::string line_of(const Change& change) {
  if (change.line == 0) return "    " + change.text;
  return fmt::format("  {} {} (line {})", change.kind == Change::Kind::added ? '+' : '-', change.text, change.line);
}

}  // namespace

std::string as_text(const Comparison& comparison) {
  std::vector<std::string> lines{
      "", fmt::format("Against {} (+ runs only now, - ran only before):", comparison.old_script)};
  lines.insert(lines.end(), comparison.wins.begin(), comparison.wins.end());
  for (const Difference& difference : comparison.differences) {
    lines.push_back(difference.deeds.empty() ? "At the start:"
                                             : fmt::format("After {}:", joined(difference.deeds, ", then ")));
    for (const Change& change : difference.changes) lines.push_back(line_of(change));
  }
  for (const Diagnostic& finding : comparison.mended) {
    if (finding.severity != Severity::note)
      lines.push_back(fmt::format("No longer found: {} [{}]", finding.message, finding.rule));
  }
  const bool is_same = comparison.wins.empty() && comparison.differences.empty();
  lines.push_back(fmt::format("{} in {} states{}.",
                              is_same ? "Nothing played differently" : "The scripts were compared", comparison.states,
                              comparison.cut_short ? ", and then the time or the room ran out" : ""));
  std::string text;
  for (const std::string& line : lines) text += check::escaped_text(line) + '\n';
  return text;
}

std::string as_json(const Comparison& comparison) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("script", comparison.old_script).member("wins", comparison.wins);
  json.key("differences").begin_array();
  for (const Difference& difference : comparison.differences) {
    json.begin_object().member("deeds", difference.deeds).key("changes").begin_array();
    for (const Change& change : difference.changes) {
      json.begin_object()
          .member("kind", change_kind_names.at(static_cast<std::size_t>(change.kind)))
          .member("text", change.text);
      if (change.line != 0) json.member("file", change.file).member("line", change.line);
      json.end_object();
    }
    json.end_array().end_object();
  }
  json.end_array().key("mended").begin_array();
  for (const Diagnostic& finding : comparison.mended) {
    check::write_members(json.begin_object(), finding);
    json.end_object();
  }
  json.end_array().member("states", comparison.states).key("cut_short").raw(comparison.cut_short ? "true" : "false");
  json.end_object();
  return text;
}

}  // namespace gentity::explore
