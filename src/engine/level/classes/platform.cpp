// Platforms and buttons: two-position movers that players work by standing on or bumping into them.
#include "engine/level/classes/classes.hpp"
#include "engine/level/movers/mover.hpp"

namespace gentity {
namespace {

constexpr Time platform_wait = 1000ms;

struct Platform {
  static constexpr std::string_view part_name = "platform";
  static constexpr std::uint32_t crusher = 4;

  float speed = 200;
  int damage = 2;
  float lip = 8;
  std::optional<float> height;
  Entity trigger;

  void declare(Fields& fields) {
    fields.key("speed", speed, "Units per second.");
    fields.key("dmg", damage, "Damage to a player who blocks it.");
    fields.key("lip", lip, "Units left showing when it is down.");
    fields.key("height", height, "How far it travels; by default its own height less the lip.");
    fields.state("trigger", trigger);
  }
};

struct PlatformTrigger {
  static constexpr std::string_view part_name = "platform_trigger";

  Entity platform;

  void declare(Fields& fields) { fields.state("platform", platform); }
};

struct Button {
  static constexpr std::string_view part_name = "button";

  Vec3 angles;
  float speed = 40;
  float wait = 1;
  float lip = 4;

  void declare(Fields& fields) {
    fields.key("angles", angles, "The way it is pressed; `angle` -1 is up and -2 is down.");
    fields.key("speed", speed, "Units per second.", Zero::is_default);
    fields.key("wait", wait, "Seconds that it stays in.", Zero::is_default);
    fields.key("lip", lip, "Units left showing when it is in.");
  }
};

void use_if_at_start(Level& level, Entity mover, Entity other, Entity player) {
  if (level.get<Mover>(mover).state == MoverState::at_start) level.use(mover, other, player);
}

/// The trigger lies well inside the lowered platform, so that the platform does not start under a player who is only
/// half on it.
Bounds trigger_zone(const Bounds& lowered) {
  constexpr float inset = 33;
  constexpr float headroom = 8;
  Bounds zone{lowered.mins + Vec3{inset, inset, 0}, lowered.maxs + Vec3{-inset, -inset, headroom}};
  for (int axis = 0; axis < 2; ++axis) {
    if (zone.maxs[axis] > zone.mins[axis]) continue;
    zone.mins[axis] = center(lowered)[axis];
    zone.maxs[axis] = zone.mins[axis] + 1;
  }
  return zone;
}

void spawn_platform(Level& level, Entity self) {
  auto& platform = level.get<Platform>(self);
  auto& mover = level.get<Mover>(self);
  const Bounds box = level.shared(self).box;
  mover.sounds.going = mover.sounds.returning = level.sound_index("sound/movers/plats/pt1_strt.wav");
  mover.sounds.arrived = level.sound_index("sound/movers/plats/pt1_end.wav");
  mover.end = level.shared(self).origin;
  mover.start = mover.end - Vec3{0, 0, platform.height.value_or(box.maxs.z - box.mins.z - platform.lip)};
  mover.wait = platform_wait;
  mover.damage = platform.damage;
  mover.crusher = (level.spawnflags(self) & Platform::crusher) != 0;
  set_up_mover(level, self, platform.speed);

  if (!level.targetname(self).empty()) return;
  platform.trigger = level.spawn("plat_trigger");
  if (!platform.trigger) return;
  level.get<PlatformTrigger>(platform.trigger).platform = self;
  SharedState& trigger = level.shared(platform.trigger);
  trigger.box = trigger_zone(box + mover.start);
  trigger.contents = contents::trigger;
  level.link(platform.trigger);
}

void remove_platform_trigger(Level& level, Entity self) { level.free(level.get<Platform>(self).trigger); }

void stand_on_platform(Level& level, Entity self, Entity player) {
  if (level.health(player) > 0 && level.get<Mover>(self).state == MoverState::at_end) level.think(self, platform_wait);
}

void touch_platform_trigger(Level& level, Entity self, Entity player) {
  use_if_at_start(level, level.get<PlatformTrigger>(self).platform, self, player);
}

void spawn_button(Level& level, Entity self) {
  const auto& button = level.get<Button>(self);
  auto& mover = level.get<Mover>(self);
  mover.sounds.going = level.sound_index("sound/movers/switches/butn2.wav");
  mover.start = level.shared(self).origin;
  mover.end = mover.start + slide_travel(level, self, button.angles, button.lip);
  mover.wait = from_seconds(button.wait);
  if (level.health(self) != 0) {
    level.set(self, Trait::damageable);
    level.on_touch(self, nullptr);
  }
  set_up_mover(level, self, button.speed);
}

void bump_button(Level& level, Entity self, Entity player) { use_if_at_start(level, self, player, player); }

}  // namespace

Entity platform_trigger(const Level& level, Entity entity) {
  const auto* platform = level.find<Platform>(entity);
  return platform != nullptr ? platform->trigger : Entity{};
}

Class button_class() {
  return {.name = "func_button",
          .help = "Moves in when bumped, or when shot if it has `health`, and fires its targets once it is in.",
          .shape = Shape::brush,
          .parts = {part<Button>, part<Mover>},
          .spawn = spawn_button,
          .reached = mover_reached,
          .touch = bump_button,
          .use = use_mover};
}

void declare_platforms_and_buttons(Registry& registry) {
  registry.add({.name = "func_plat",
                .help = "A lift, drawn raised. It starts lowered, and rises under a player or, if named, when used.",
                .shape = Shape::brush,
                .parts = {part<Platform>, part<Mover>},
                .spawnflags = {{Platform::crusher, "crusher", "Does not turn back when blocked."}},
                .spawn = spawn_platform,
                .free = remove_platform_trigger,
                .reached = mover_reached,
                .blocked = crush_or_reverse,
                .touch = stand_on_platform,
                .use = use_mover});
  registry.add({.name = "plat_trigger",
                .help = "Starts its platform when a player steps on.",
                .shape = Shape::runtime,
                .parts = {part<PlatformTrigger>},
                .touch = touch_platform_trigger});
  registry.add(button_class());
}

}  // namespace gentity
