#include "tools/inspector/event_documents.hpp"

#include <algorithm>
#include <utility>

#include "app/event_lines.hpp"

namespace gentity::inspector {
namespace {

constexpr std::size_t most_causes = 500;

void write_members(JsonWriter& json, const RecordedEvent& event, bool is_poke = false) {
  write_event_members(json, event.view());
  json.member("frame", event.frame);
  const EventImportance importance = is_poke ? EventImportance::headline : importance_of(event);
  json.member("importance", importance_names.at(static_cast<std::size_t>(importance)));
  if (is_poke) json.key("poke").raw("true");
  if (event.entity) json.member("generation", event.entity.generation).member("name", event.name);
  if (!event.input.empty()) json.member("input", event.input);
}

/// The event with the highest weight in a column is the one that is shown.
int weight_of(const RecordedEvent& event, EventImportance importance) {
  if (importance == EventImportance::notable) return event.kind == "explode" || event.kind == "die" ? 2 : 1;
  if (event.kind == "round_end") return 5;
  return event.kind == "announce" ? 4 : 3;
}

void write_sample(JsonWriter& json, const FrameSample& sample) {
  json.begin_object().member("t", sample.time).member("cost_us", sample.cost_us);
  json.member("entities", sample.entities).end_object();
}

struct TimelineColumn {
  std::vector<const RecordedEvent*> pokes;
  const RecordedEvent* mark = nullptr;
  int weight = 0;
  std::optional<FrameSample> peak;
};

}  // namespace

void write_event(JsonWriter& json, const RecordedEvent& event) {
  write_members(json.begin_object(), event);
  json.end_object();
}

std::string events_document(std::span<const RecordedEvent* const> events, const EventHistory& history) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("events").begin_array();
  for (const RecordedEvent* event : events) write_event(json, *event);
  json.end_array().member("forgotten", history.forgotten()).end_object();
  return text;
}

std::string causes_document(const replay::CauseChain& chain) {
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

std::string timeline_document(const FrameHistory& history, Time from, Time to, std::size_t column_count,
                              std::int64_t present_frame) {
  std::vector<TimelineColumn> columns(column_count);
  const auto column_at = [&](Time time) -> TimelineColumn* {
    if (time < from || time > to) return nullptr;
    const double share = static_cast<double>((time - from).count()) / static_cast<double>((to - from).count() + 1);
    return &columns.at(std::min(static_cast<std::size_t>(share * column_count), column_count - 1));
  };
  for (const RecordedEvent& poke : history.pokes()) {
    if (TimelineColumn* column = column_at(poke.time)) column->pokes.push_back(&poke);
  }
  for (const EventImportance importance : {EventImportance::headline, EventImportance::notable}) {
    for (const RecordedEvent& event : history.events().of(importance)) {
      TimelineColumn* column = column_at(event.time);
      const int weight = weight_of(event, importance);
      if (column == nullptr || weight <= column->weight) continue;
      if (std::ranges::binary_search(column->pokes, event.id, {}, &RecordedEvent::id)) continue;
      column->mark = &event;
      column->weight = weight;
    }
  }
  for (const FrameSample& sample : history.samples()) {
    TimelineColumn* column = column_at(sample.time);
    if (column == nullptr) continue;
    const FrameSample peak = column->peak.value_or(sample);
    column->peak = {peak.time, std::max(peak.cost_us, sample.cost_us), std::max(peak.entities, sample.entities)};
  }

  std::string text;
  JsonWriter json(text);
  json.begin_object().member("from", from).member("to", to).key("marks").begin_array();
  for (const TimelineColumn& column : columns) {
    if (column.mark != nullptr) write_event(json, *column.mark);
    for (const RecordedEvent* poke : column.pokes) {
      write_members(json.begin_object(), *poke, /*is_poke=*/true);
      json.end_object();
    }
  }
  json.end_array().key("samples").begin_array();
  for (const TimelineColumn& column : columns) {
    if (column.peak) write_sample(json, *column.peak);
  }
  json.end_array();
  if (const FrameSample* present = history.sample_of(present_frame)) write_sample(json.key("present"), *present);
  json.end_object();
  return text;
}

}  // namespace gentity::inspector
