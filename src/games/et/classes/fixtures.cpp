// Solid brush entities that stay in their place.
#include "engine/level/classes/classes.hpp"
#include "engine/level/firing.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/damage.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/shown/materials.hpp"

namespace gentity::et {
namespace {

struct FuncStatic {
  static constexpr std::string_view part_name = "static";
  static constexpr std::uint32_t starts_hidden = 1;
  static constexpr std::uint32_t feels_pain = 2;
  static constexpr std::uint32_t sheds_chips = 4;
  static constexpr int endless_health = 9999;

  float delay = 1;
  int chips = 4;
  Time next_pain_time{};

  void declare(Fields& fields) {
    fields.key("delay", delay, "Seconds between firings when it is hurt, plus 0.5 to 1.5.", Zero::is_default);
    fields.key("count", chips, "How many chips a hit knocks off.", Zero::is_default);
    fields.state("numb_until", next_pain_time);
  }
};

struct FuncRotating {
  static constexpr std::string_view part_name = "rotor";
  static constexpr std::uint32_t starts_on = 1;
  static constexpr std::uint32_t starts_hidden = 2;
  static constexpr std::uint32_t about_x = 4;
  static constexpr std::uint32_t about_y = 8;

  float speed = 100;

  void declare(Fields& fields) { fields.key("speed", speed, "Degrees per second.", Zero::is_default); }
};

struct ConstructibleMarker {
  static constexpr std::string_view part_name = "crates";

  std::string model2;
  std::string skin;
  std::string description;

  void declare(Fields& fields) {
    fields.key("model2", model2, "The model to draw.");
    fields.key("skin", skin, "That model's skin.");
    fields.key("description", description, "What a player who looks at it is told.");
  }
};

void spawn_static(Level& level, Entity self) {
  set_up_standing_mover(level, self);
  if (has_flag(level, self, FuncStatic::starts_hidden)) level.unlink(self);
  if (has_flag(level, self, FuncStatic::feels_pain | FuncStatic::sheds_chips)) {
    level.add<Prop>(self);
    level.set_health(self, FuncStatic::endless_health);
  }
  level.set(self, Trait::damageable, level.health(self) != 0);
}

void fire_when_hurt(Level& level, Entity self, const Hit& hit) {
  constexpr Time least_extra = 500ms;
  constexpr std::size_t extra_spread_ms = 1000;
  auto& fixture = level.get<FuncStatic>(self);
  if (has_flag(level, self, FuncStatic::sheds_chips)) {
    return throw_shards(level, hit.point, Material::stone, fixture.chips);
  }
  if (!has_flag(level, self, FuncStatic::feels_pain) || level.now() < fixture.next_pain_time) return;
  fixture.next_pain_time =
      level.now() + from_seconds(fixture.delay) + least_extra + Time(level.random().pick(extra_spread_ms));
  level.fire_targets(self, {});
}

void start_turning(Level& level, Entity self) {
  const std::uint32_t flags = level.spawnflags(self);
  const int angle = (flags & FuncRotating::about_x) != 0 ? 2 : (flags & FuncRotating::about_y) != 0 ? 0 : 1;
  Trajectory& turning = level.net(self).apos;
  turning.type = TrajectoryType::linear;
  turning.delta[angle] = level.get<FuncRotating>(self).speed;
}

void spawn_rotating(Level& level, Entity self) {
  set_up_standing_mover(level, self);
  if (has_flag(level, self, FuncRotating::starts_hidden)) return level.unlink(self);
  if (has_flag(level, self, FuncRotating::starts_on)) start_turning(level, self);
}

void use_rotating(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  start_turning(level, self);
  level.link(self);
}

void check_marker_target(Level& level, Entity self) { required_target(level, self); }

void spawn_constructible_marker(Level& level, Entity self) {
  level.net(self).type = EntityType::constructible_marker;
  publish_name(level, configstring::construction_names, self, level.get<ConstructibleMarker>(self).description);
  level.net(self).model_index2 = level.model_index(level.get<ConstructibleMarker>(self).model2);
  level.link(self);
  level.think(self, stock_frame_time);
}

}  // namespace

void declare_fixtures(Registry& registry) {
  registry.add(part<Prop>);
  registry.add({.name = "func_static",
                .help = "Solid, and stays put. A use removes it or brings it back.",
                .shape = Shape::brush,
                .parts = {part<FuncStatic>, part<Mover>},
                .spawnflags = {{FuncStatic::starts_hidden, "start_invis", "Absent until used."},
                               {FuncStatic::feels_pain, "pain",
                                "Has 9999 health, and fires its targets with no activator when hurt."},
                               {FuncStatic::sheds_chips, "paineffect",
                                "Has 9999 health, sheds chips where it is hit, and never fires."}},
                .spawn = spawn_static,
                .use = toggle_presence,
                .pain = fire_when_hurt});
  registry.add({.name = "func_rotating",
                .help = "Turns about its origin once it is used, by default about the vertical. It waits if blocked.",
                .shape = Shape::brush,
                .parts = {part<FuncRotating>, part<Mover>},
                .spawnflags = {{FuncRotating::starts_on, "start_on", "Turns from the level's start."},
                               {FuncRotating::starts_hidden, "start_invis", "Absent until used."},
                               {FuncRotating::about_x, "x_axis", "Turns about x."},
                               {FuncRotating::about_y, "y_axis", "Turns about y."}},
                .spawn = spawn_rotating,
                .use = use_rotating});
  registry.add({.name = "misc_constructiblemarker",
                .help = "The solid pile of crates that shows where something can be built.",
                .shape = Shape::brush,
                .parts = {part<ConstructibleMarker>},
                .spawn = spawn_constructible_marker,
                .think = check_marker_target});
  registry.add({.name = "func_leaky",
                .help = "Solid, and stays put. Clients show a jet where a bullet hits it.",
                .shape = Shape::brush,
                .parts = {part<Mover>},
                .spawn = set_up_standing_mover});
}

}  // namespace gentity::et
