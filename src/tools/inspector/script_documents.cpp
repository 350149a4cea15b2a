#include "tools/inspector/script_documents.hpp"

#include "engine/level/level_access.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/language.hpp"
#include "tools/inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

constexpr std::size_t most_scripted = 4096;

void write_lines(JsonWriter& json, const EventHistory& events, std::int64_t frame) {
  struct Runs {
    std::size_t count = 0;
    std::uint64_t latest = 0;
  };
  std::map<int, Runs> lines;
  for (const RecordedEvent& event : events.of(EventImportance::step)) {
    if (event.frame > frame) break;
    if (event.kind != "script" && event.kind != "action") continue;
    Runs& runs = lines[event.line];
    runs = {runs.count + 1, event.id};
  }
  json.key("lines").begin_array();
  for (const auto& [line, runs] : lines) {
    json.begin_object().member("line", line).member("runs", runs.count).member("event", runs.latest).end_object();
  }
  json.end_array();
}

}  // namespace

bool has_script_block(const Level& level, Entity entity) { return et::script_status(level, entity).block != nullptr; }

void write_script_progress(JsonWriter& json, const Level& level, Entity entity) {
  const auto [block, handler, action, accumulators] = et::script_status(level, entity);
  json.member("block", block->name).member("block_line", block->line).member("accumulators", accumulators);
  if (action == nullptr) return;
  const auto with_arguments = [](std::string_view word, const std::string& rest) {
    return std::string(word) + (rest.empty() ? "" : " ") + rest;
  };
  json.member("handler", with_arguments(to_string(handler->event), handler->parameter)).member("line", action->line);
  json.member("action", with_arguments(action->definition().name, action->text));
}

std::string progress_document(const Level& level, const EventHistory& events) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("accumulators", et::global_accumulators(level));
  json.key("entities").begin_array();
  std::size_t count = 0;
  for_each_entity(level, [&](Entity entity) {
    if (!has_script_block(level, entity) || ++count > most_scripted) return;
    write_summary(json.begin_object(), level, entity);
    write_script_progress(json, level, entity);
    json.end_object();
  });
  json.end_array().member("total", count);
  write_lines(json, events, clock_of(level).frames);
  json.end_object();
  return text;
}

}  // namespace gentity::inspector
