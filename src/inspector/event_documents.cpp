#include "inspector/event_documents.hpp"

#include <algorithm>
#include <utility>

#include "app/event_lines.hpp"

namespace gentity::inspector {
namespace {

constexpr std::size_t most_causes = 500;

void write_members(JsonWriter& json, const RecordedEvent& event) {
  write_event_members(json, event.view());
  json.member("frame", event.frame);
  json.member("importance", importance_names.at(static_cast<std::size_t>(importance_of(event))));
  if (event.entity) json.member("generation", event.entity.generation).member("name", event.name);
  if (!event.input.empty()) json.member("input", event.input);
  if (const int line = replay::script_line(event); line != 0) json.member("line", line);
}

/// Which of the events in one column stands for them all.
int weight_of(const RecordedEvent& event, Importance importance) {
  if (importance == Importance::notable) return event.kind == "explode" || event.kind == "die" ? 2 : 1;
  if (event.kind == "round_end") return 6;
  if (event.kind == "poke") return 5;
  return event.kind == "announce" ? 4 : 3;
}

struct Column {
  const RecordedEvent* mark = nullptr;
  int weight = 0;
  std::optional<FrameSample> peak;
};

}  // namespace

void write_event(JsonWriter& json, const RecordedEvent& event) {
  write_members(json.begin_object(), event);
  json.end_object();
}

std::string events_document(std::span<const RecordedEvent* const> events, const History& history) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("events").begin_array();
  for (const RecordedEvent* event : events) write_event(json, *event);
  json.end_array().member("forgotten", history.forgotten()).end_object();
  return text;
}

std::string causes_document(const replay::Chain& chain) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("root", to_string(chain.root)).key("causes").begin_array();
  std::size_t left_out = 0;
  for (std::size_t i = 0; i < chain.causes.size(); ++i) {
    left_out += chain.causes[i].left_out;
    if (i >= most_causes / 2 && i + most_causes / 2 < chain.causes.size()) {
      ++left_out;
      continue;
    }
    write_members(json.begin_object(), chain.causes[i].event);
    json.member("left_out", std::exchange(left_out, 0)).end_object();
  }
  json.end_array().end_object();
  return text;
}

std::string timeline_document(const Chronicle& chronicle, Time from, Time to, std::size_t column_count) {
  std::vector<Column> columns(column_count);
  const auto column_at = [&](Time time) -> Column* {
    if (time < from || time > to) return nullptr;
    const double share = static_cast<double>((time - from).count()) / static_cast<double>((to - from).count() + 1);
    return &columns.at(std::min(static_cast<std::size_t>(share * column_count), column_count - 1));
  };
  for (const Importance importance : {Importance::headline, Importance::notable}) {
    for (const RecordedEvent& event : chronicle.history().of(importance)) {
      Column* column = column_at(event.time);
      const int weight = weight_of(event, importance);
      if (column != nullptr && weight > column->weight) *column = {&event, weight};
    }
  }
  for (const FrameSample& sample : chronicle.samples()) {
    Column* column = column_at(sample.time);
    if (column == nullptr) continue;
    const FrameSample peak = column->peak.value_or(sample);
    column->peak = {peak.time, std::max(peak.cost_us, sample.cost_us), std::max(peak.entities, sample.entities)};
  }

  std::string text;
  JsonWriter json(text);
  json.begin_object().member("from", from).member("to", to).key("marks").begin_array();
  for (const Column& column : columns) {
    if (column.mark != nullptr) write_event(json, *column.mark);
  }
  json.end_array().key("samples").begin_array();
  for (const Column& column : columns) {
    if (!column.peak) continue;
    json.begin_object().member("t", column.peak->time).member("cost_us", column.peak->cost_us);
    json.member("entities", column.peak->entities).end_object();
  }
  json.end_array().end_object();
  return text;
}

}  // namespace gentity::inspector
