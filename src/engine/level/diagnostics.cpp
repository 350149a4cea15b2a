// What a level tells people: diagnostics and the event log.
#include "engine/level/diagnostics.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/map_data.hpp"

namespace gentity {
namespace {

/// A brush entity's origin is usually (0 0 0), far from where it is drawn.
Vec3 visible_position(const SharedState& shared) {
  return shared.brush_model != 0 ? shared.origin + center(shared.box) : shared.origin;
}

std::string describe(const Level& level, Entity entity) {
  std::string text(level.classname(entity));
  if (!level.targetname(entity).empty()) text += ' ' + in_quotes(level.targetname(entity));
  if (!level.target(entity).empty()) text += fmt::format(" (target {})", in_quotes(level.target(entity)));
  return text + " at " + to_string(visible_position(level.shared(entity)));
}

/// `position` is the entity's index in the map's entity list, or -1 if it is not from the map.
Diagnostic diagnostic_at(const Level& level, int position, std::string_view rule, std::string message) {
  if (position < 0) return {.rule = std::string(rule), .message = std::move(message)};
  const MapData& map = level.map().data();
  const MapEntity& source = map.entities().at(position);
  return {.rule = std::string(rule),
          .message = fmt::format("entity {}: {}", source.index, message),
          .file = map.content().entity_file,
          .line = source.line,
          .entity = source.index};
}

/// Returns the new diagnostic, or null if it is a repeat or the log is full.
Diagnostic* add_warning(Level& level, Entity entity, std::string_view rule, std::string_view message) {
  DiagnosticLog& log = diagnostic_log_of(level);
  if (!log.has_room()) return nullptr;
  const Record* found = find_record(level, entity);
  const int position = found != nullptr ? found->map_index : -1;
  const std::string_view classname = found != nullptr ? level.classname(entity) : "";
  const auto* created = level.find<CreatedByScript>(entity);
  const int place = created != nullptr ? created->line : position;
  Diagnostic* added = log.add_once(fmt::format("{} {} {} {}", rule, place, classname, message));
  if (added == nullptr) return nullptr;
  const std::string subject = found != nullptr ? describe(level, entity) + ": " : "";
  *added = diagnostic_at(level, position, rule, subject + std::string(message));
  if (created != nullptr) {
    added->file = level.map().data().script->file().name;
    added->line = created->line;
  }
  return added;
}

}  // namespace

DiagnosticLog& diagnostic_log_of(Level& level) { return level_state(level).reports; }

void warn_at(Level& level, int position, std::string_view rule, std::string message) {
  diagnostic_log_of(level).diagnostics.push_back(diagnostic_at(level, position, rule, std::move(message)));
}

void Level::warn(Entity entity, std::string_view rule, std::string_view message) {
  add_warning(*this, entity, rule, message);
}

void warn_fatal(Level& level, Entity entity, std::string_view rule, std::string_view message) {
  if (Diagnostic* added = add_warning(level, entity, rule, message)) added->fatal = true;
}

std::span<const Diagnostic> Level::diagnostics() const { return state_->reports.diagnostics; }

const std::map<std::string, int>& Level::unknown_classes() const { return state_->reports.unknown_classes; }

bool Level::logging() const { return state_->event_logger.on(); }

void Level::log(std::string_view kind, Entity entity, std::string_view text, int line) {
  if (!logging()) return;
  LogEvent event{.time = now(), .kind = kind, .text = text, .line = line};
  if (alive(entity)) {
    event.entity = entity;
    event.classname = classname(entity);
    event.origin = visible_position(shared(entity));
  }
  state_->event_logger.add(event);
}

}  // namespace gentity
