// What a level tells people: diagnostics and the event log.
#include "game/diagnostics.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "game/map_data.hpp"

namespace gentity {
namespace {

constexpr std::size_t most_diagnostics = 10'000;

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

}  // namespace

bool has_room_for_diagnostics(const LevelState& state) { return state.reports.diagnostics.size() < most_diagnostics; }

void warn_at(Level& level, int position, std::string_view rule, std::string message) {
  Diagnostic diagnostic{.rule = std::string(rule), .message = std::move(message)};
  if (position >= 0) {
    const MapData& map = level.map().data();
    const MapEntity& source = map.entities().at(position);
    diagnostic.message = fmt::format("entity {}: {}", source.index, diagnostic.message);
    diagnostic.file = map.content().entity_file;
    diagnostic.line = source.line;
    diagnostic.entity = source.index;
  }
  level.state().reports.diagnostics.push_back(std::move(diagnostic));
}

void Level::warn(Entity entity, std::string_view rule, std::string_view message) {
  if (!has_room_for_diagnostics(*state_)) return;
  const Record* found = records_->find(entity);
  const int position = found != nullptr ? found->map_index : -1;
  const std::string_view kind = found != nullptr ? classname(entity) : "";
  if (!state_->reports.seen.insert(fmt::format("{} {} {} {}", rule, position, kind, message)).second) return;
  warn_at(*this, position, rule,
          found != nullptr ? fmt::format("{}: {}", describe(*this, entity), message) : std::string(message));
}

std::span<const Diagnostic> Level::diagnostics() const { return state_->reports.diagnostics; }

const std::map<std::string, int>& Level::unknown_classes() const { return state_->reports.unknown_classes; }

bool Level::logging() const { return state_->journal.on(); }

void Level::log(std::string_view kind, Entity entity, std::string_view text) {
  if (!logging()) return;
  LogEvent event{.time = now(), .kind = kind, .text = text};
  if (alive(entity)) {
    event.entity = entity;
    event.classname = classname(entity);
    event.origin = visible_position(shared(entity));
  }
  state_->journal.add(event);
}

}  // namespace gentity
