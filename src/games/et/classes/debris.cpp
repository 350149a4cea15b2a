#include "games/et/classes/debris.hpp"

#include "engine/core/text.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/shown/lists.hpp"
#include "games/et/shown/popups.hpp"

namespace gentity::et {
namespace {

/// The game has room for no more.
constexpr std::size_t most_debris = 256;

struct FuncDebris {
  static constexpr std::string_view part_name = "debris";

  float speed = 800;

  void declare(Fields& fields) { fields.key("speed", speed, "How fast it flies toward its target."); }
};

void spawn_debris(Level& level, Entity self) {
  std::vector<DebrisPiece>& pieces = shown_lists(level).debris;
  if (level.targetname(self).empty()) {
    warn_fatal(level, self, "missing-key", "needs 'targetname'");
  } else if (pieces.size() < most_debris) {
    pieces.push_back({.name = std::string(level.targetname(self)),
                      .target = std::string(level.target(self)),
                      .model = level.shared(self).brush_model,
                      .speed = level.get<FuncDebris>(self).speed,
                      .origin = level.shared(self).origin});
  }
  level.free(self);
}

}  // namespace

void declare_debris(Registry& registry) {
  registry.add({.name = "func_debris",
                .help = "Brushes that clients throw for a script's `spawnrubble`. It is gone before play begins.",
                .shape = Shape::brush,
                .parts = {part<FuncDebris>},
                .spawn = spawn_debris});
}

void aim_debris(Level& level) {
  for (DebrisPiece& piece : shown_lists(level).debris) {
    const Entity target = first_named(level, piece.target);
    if (target) piece.velocity = normalized(level.shared(target).origin - piece.origin) * piece.speed;
  }
}

void throw_debris(Level& level, std::string_view name) {
  for (const DebrisPiece& piece : shown_lists(level).debris) {
    if (!equal_ignoring_case(piece.name, name)) continue;
    // Without an origin brush a piece is at the map's origin, and so in nobody's view.
    const Entity thrown = event_for_all(level, Event::debris, 0, piece.origin);
    if (!thrown) return;
    level.net(thrown).model_index = piece.model;
    level.net(thrown).origin2 = piece.velocity;
  }
}

}  // namespace gentity::et
