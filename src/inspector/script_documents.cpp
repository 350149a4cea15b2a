#include "inspector/script_documents.hpp"

#include "et/script/runner.hpp"
#include "game/level_state.hpp"
#include "inspector/entity_summary.hpp"
#include "replay/causes.hpp"

namespace gentity::inspector {
namespace {

constexpr std::size_t most_scripted = 4096;

void write_lines(JsonWriter& json, const History& history, std::int64_t frame) {
  struct Runs {
    std::size_t count = 0;
    std::uint64_t latest = 0;
  };
  std::map<int, Runs> lines;
  for (const RecordedEvent& event : history.of(Importance::step)) {
    if (event.frame > frame) break;
    if (event.kind != "script" && event.kind != "action") continue;
    Runs& runs = lines[replay::script_line(event)];
    runs = {runs.count + 1, event.id};
  }
  json.key("lines").begin_array();
  for (const auto& [line, runs] : lines) {
    json.begin_object().member("line", line).member("runs", runs.count).member("event", runs.latest).end_object();
  }
  json.end_array();
}

}  // namespace

bool has_script_block(const Level& level, Entity entity) {
  const auto* own = level.find<et::Scripted>(entity);
  return own != nullptr && own->block >= 0;
}

void write_script_progress(JsonWriter& json, const Level& level, Entity entity) {
  const auto& own = level.get<et::Scripted>(entity);
  const et::Block& block = et::script_of(level.map()).blocks.at(own.block);
  json.member("block", block.name).member("block_line", block.line).member("accumulators", own.accumulators);
  if (own.progress.handler < 0) return;
  const et::Handler& handler = block.handlers.at(own.progress.handler);
  if (own.progress.action >= std::ssize(handler.actions)) return;
  const et::Action& action = handler.actions.at(own.progress.action);
  const auto with_arguments = [](std::string_view word, const std::string& rest) {
    return std::string(word) + (rest.empty() ? "" : " ") + rest;
  };
  json.member("handler", with_arguments(to_string(handler.event), handler.parameter)).member("line", action.line);
  json.member("action", with_arguments(action.form().name, action.text));
}

std::string progress_document(const Level& level, const History& history) {
  const auto* world = level.find<et::ScriptWorld>(world_entity);
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("accumulators", world != nullptr ? world->accumulators : et::Accumulators{});
  json.key("entities").begin_array();
  std::size_t count = 0;
  for_each_entity(level, [&](Entity entity) {
    if (!has_script_block(level, entity) || ++count > most_scripted) return;
    write_summary(json.begin_object(), level, entity);
    write_script_progress(json, level, entity);
    json.end_object();
  });
  json.end_array().member("total", count);
  write_lines(json, history, clock_of(level).frames);
  json.end_object();
  return text;
}

}  // namespace gentity::inspector
