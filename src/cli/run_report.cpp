#include "cli/run_report.hpp"

#include <fmt/format.h>

#include "app/game_names.hpp"
#include "app/json_writer.hpp"
#include "cli/summary.hpp"
#include "content/report.hpp"
#include "core/text.hpp"
#include "game/level_state.hpp"
#include "game/map_data.hpp"

namespace gentity::cli {
namespace {

using Census = std::map<std::string, int>;

constexpr std::size_t most_classes_listed = 8;

Census classes_in(const Map& map) {
  Census census;
  for (const MapEntity& entity : map.data().entities()) ++census[std::string(value_of(entity, "classname"))];
  return census;
}

void write_census(JsonWriter& json, const Census& census) {
  json.begin_object();
  for (const auto& [name, count] : census) json.member(name, count);
  json.end_object();
}

std::string list_of(const Census& census) {
  std::vector<std::string> items;
  for (const auto& [name, count] : census) items.push_back(fmt::format("{} ({})", in_quotes(name), count));
  return listed(items, most_classes_listed);
}

double to_thousandths(double value) { return std::round(value * 1000) / 1000; }

}  // namespace

std::string run_heading(const Level& level) {
  return fmt::format("{}: {} level with {}\n", printable(level.map().name()),
                     level.map().game() == GameKind::et ? "a W:ET" : "an OpenArena",
                     counted(level.entity_count(), "entity", "entities"));
}

std::string run_summary(const Level& level, const RunFigures& figures) {
  std::string text = summary_row(
      "Played", fmt::format("{} s in {}", seconds_of(level.now()), counted(figures.frames, "frame", "frames")));
  text += winner_row(level);
  text += summary_row("Entities", fmt::format("{} at the end, {} at most", fmt::group_digits(level.entity_count()),
                                              fmt::group_digits(figures.peak_entities)));
  text += summary_row("CPU", fmt::format("{:.1f} µs per frame, 99% within {:.1f} µs{}", figures.mean_us, figures.p99_us,
                                         level.logging() ? ", with the event log on" : ""));
  if (!level.unknown_classes().empty()) text += summary_row("Unknown", list_of(level.unknown_classes()));
  if (figures.warnings > 0) text += summary_row("Warnings", std::to_string(figures.warnings));
  return text + summary_row("Hash", hash_text(level));
}

std::string run_summary_json(const Level& level, const RunFigures& figures) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("map", level.map().name()).member("game", name_of(level.map().game()));
  json.member("seconds", seconds_of(level.now())).member("frames", figures.frames).member("hash", hash_text(level));
  json.member("entities", level.entity_count()).member("peak_entities", figures.peak_entities);
  json.member("mean_us", to_thousandths(figures.mean_us)).member("p99_us", to_thousandths(figures.p99_us));
  json.member("warnings", figures.warnings);
  if (const std::optional<Outcome> outcome = rules_of(level).outcome(level)) {
    json.member("winner", outcome->winner).member("won_by", outcome->reason);
    json.member("won_at", seconds_of(outcome->time));
  }
  write_census(json.key("unknown_classes"), level.unknown_classes());
  write_census(json.key("classes"), classes_in(level.map()));
  json.end_object();
  return text + '\n';
}

}  // namespace gentity::cli
