// Jump pads, which throw a player so that the flight peaks at their target.
#include <utility>

#include "engine/core/direction.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/client.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/settings.hpp"
#include "gentity/walker.hpp"

namespace gentity {
namespace {

struct TargetPush {
  static constexpr std::string_view part_name = "pusher";
  static constexpr std::uint32_t sounds_like_a_pad = 1;

  float speed = 1000;
  Vec3 velocity;
  int sound = 0;

  void declare(Fields& fields) {
    fields.key("speed", speed, "Units per second along `angles`, if it has no target.", Zero::is_default);
    fields.state("velocity", velocity);
    fields.state("sound", sound);
  }
};

/// A part of a pushed player, which keeps the sound of `target_push` from repeating too soon.
struct WindSound {
  static constexpr std::string_view part_name = "wind_sound";

  Time quiet_until{};

  void declare(Fields& fields) { fields.state("quiet_until", quiet_until); }
};

/// The velocity whose flight peaks at the entity's target. With no target above it, the entity is removed.
std::optional<Vec3> launch_velocity(Level& level, Entity self, Vec3 from) {
  if (const Entity apex = level.pick_target(self)) {
    const Vec3 offset = level.shared(apex).origin - from;
    const float gravity = settings_of(level).gravity;
    const auto seconds = static_cast<float>(std::sqrt(offset.z / (0.5 * gravity)));
    if (seconds > 0 && std::isfinite(seconds)) {
      const Vec3 across{offset.x, offset.y, 0};
      return normalized(across) * (length(across) / seconds) + Vec3{0, 0, seconds * gravity};
    }
    level.warn(self, "unreachable-target", "its target is not above it, so it is removed");
  }
  level.free(self);
  return std::nullopt;
}

void spawn_pad(Level& level, Entity self) {
  level.sound_index(jump_pad_sound);
  set_up_trigger(level, self, EntityType::push_trigger);
  level.think(self, stock_frame_time);
}

void aim_pad(Level& level, Entity self) {
  if (const auto velocity = launch_velocity(level, self, center(level.shared(self).link.bounds)))
    level.net(self).origin2 = *velocity;
}

void step_on_pad(Level& level, Entity self, Entity player) {
  if (Walker* walker = level.find<Walker>(player)) walker->velocity = level.net(self).origin2;
  if (level.player_state(player) == nullptr) return;
  PlayerState& state = player_state_of(level, player);
  if (!rules_of(level).can_be_launched(state)) return;
  state.velocity = level.net(self).origin2;
  if (state.jump_pad != self) {
    const bool steep = std::fabs(state.velocity.z) >= length({state.velocity.x, state.velocity.y, 0});
    state.events.raise(Event::jump_pad, steep ? 1 : 0);
  }
  state.jump_pad = self;
  state.jump_pad_move = state.move_count;
}

void spawn_pusher(Level& level, Entity self) {
  auto& pusher = level.get<TargetPush>(self);
  pusher.velocity = move_direction(std::exchange(level.shared(self).angles, {})) * pusher.speed;
  const bool like_a_pad = (level.spawnflags(self) & TargetPush::sounds_like_a_pad) != 0;
  pusher.sound = level.sound_index(like_a_pad ? jump_pad_sound : "sound/misc/windfly.wav");
  if (!level.target(self).empty()) level.think(self, stock_frame_time);
}

void aim_pusher(Level& level, Entity self) {
  if (const auto velocity = launch_velocity(level, self, level.shared(self).origin))
    level.get<TargetPush>(self).velocity = *velocity;
}

void push_activator(Level& level, Entity self, Entity /*other*/, Entity activator) {
  PlayerState* player = required_player(level, self, activator);
  if (player == nullptr || !rules_of(level).can_be_launched(*player)) return;
  const auto& pusher = level.get<TargetPush>(self);
  player->velocity = pusher.velocity;
  if (Time& quiet_until = level.add<WindSound>(activator).quiet_until; quiet_until < level.now()) {
    quiet_until = level.now() + 1500ms;
    level.temp_entity(level.shared(activator).origin, Event::general_sound, pusher.sound);
  }
}

}  // namespace

void declare_jump_pads(Registry& registry) {
  registry.add(part<WindSound>);
  registry.add({.name = "trigger_push",
                .help = "A jump pad. Its target is the top of the flight.",
                .shape = Shape::brush,
                .spawn = spawn_pad,
                .think = aim_pad,
                .touch = step_on_pad});
  registry.add(
      {.name = "target_push",
       .help = "Throws the activating player along its angles, or up to its target. Clients do not predict it.",
       .parts = {part<TargetPush>},
       .spawnflags = {{TargetPush::sounds_like_a_pad, "bouncepad", "Plays a jump pad's sound instead of wind."}},
       .spawn = spawn_pusher,
       .think = aim_pusher,
       .use = push_activator});
}

}  // namespace gentity
