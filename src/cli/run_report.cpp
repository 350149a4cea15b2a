#include "cli/run_report.hpp"

#include <fmt/format.h>

#include "app/json_writer.hpp"
#include "app/map_json.hpp"
#include "cli/summary.hpp"
#include "engine/content/report.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"

namespace gentity::cli {
namespace {

using ClassCounts = std::map<std::string, int>;

constexpr std::size_t most_classes_listed = 8;

ClassCounts classes_in(const Map& map) {
  ClassCounts counts;
  for (const MapEntity& entity : map.data().entities()) ++counts[std::string(value_of(entity, "classname"))];
  return counts;
}

void write_class_counts(JsonWriter& json, const ClassCounts& counts) {
  json.begin_object();
  for (const auto& [name, count] : counts) json.member(name, count);
  json.end_object();
}

std::string list_of(const ClassCounts& counts) {
  std::vector<std::string> items;
  for (const auto& [name, count] : counts) items.push_back(fmt::format("{} ({})", in_quotes(name), count));
  return listed(items, most_classes_listed);
}

double to_thousandths(double value) { return std::round(value * 1000) / 1000; }

}  // namespace

std::string run_heading(const Level& level) {
  const Map& map = level.map();
  const bool is_et = map.game() == GameKind::et;
  return fmt::format("{}: {} level with {}{}\n", printable(map.name()), is_et ? "a W:ET" : "an OpenArena",
                     counted(level.entity_count(), "entity", "entities"),
                     is_et ? fmt::format(", edition {}", name_of(map.edition())) : "");
}

std::string run_summary(const Level& level, const RunStats& stats) {
  std::string text = summary_row(
      "Played", fmt::format("{} s in {}", seconds_of(level.now()), counted(stats.frames, "frame", "frames")));
  text += winner_row(level);
  text += summary_row("Entities", fmt::format("{} at the end, {} at most", fmt::group_digits(level.entity_count()),
                                              fmt::group_digits(stats.peak_entities)));
  text += summary_row("CPU", fmt::format("{:.1f} µs per frame, 99% within {:.1f} µs{}", stats.mean_us, stats.p99_us,
                                         level.logging() ? ", with the event log on" : ""));
  if (!level.unknown_classes().empty()) text += summary_row("Unknown", list_of(level.unknown_classes()));
  if (stats.warnings > 0) text += summary_row("Warnings", std::to_string(stats.warnings));
  return text + summary_row("Hash", hash_text(level));
}

std::string run_summary_json(const Level& level, const RunStats& stats) {
  std::string text;
  JsonWriter json(text);
  write_map_members(json.begin_object(), level.map());
  json.member("seconds", seconds_of(level.now())).member("frames", stats.frames).member("hash", hash_text(level));
  json.member("entities", level.entity_count()).member("peak_entities", stats.peak_entities);
  json.member("mean_us", to_thousandths(stats.mean_us)).member("p99_us", to_thousandths(stats.p99_us));
  json.member("warnings", stats.warnings);
  if (const std::optional<GameOutcome> outcome = rules_of(level).outcome(level)) {
    json.member("winner", outcome->winner).member("won_by", outcome->reason);
    json.member("won_at", seconds_of(outcome->time));
  }
  if (const std::optional<GameOutcome> outcome = match_outcome(level)) json.member("match_winner", outcome->winner);
  write_class_counts(json.key("unknown_classes"), level.unknown_classes());
  write_class_counts(json.key("classes"), classes_in(level.map()));
  json.end_object();
  return text + '\n';
}

}  // namespace gentity::cli
