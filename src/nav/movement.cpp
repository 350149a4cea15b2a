#include "nav/movement.hpp"

#include "engine/collision/space.hpp"
#include "engine/level/client.hpp"
#include "engine/level/settings.hpp"
#include "games/arena/command.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/player_move.hpp"
#include "games/arena/settings.hpp"
#include "games/et/player.hpp"
#include "games/et/weapons/handling.hpp"

namespace gentity::nav {

const Bounds& Movement::box(bool crouched) const {
  if (game == GameKind::et) return crouched ? et::crouched_box : et::standing_box;
  return crouched ? arena::ducked_box : arena::standing_box;
}

float Movement::eye_height() const {
  return game == GameKind::et ? et::standing_view_height : arena::standing_view_height;
}

float Movement::running_share() const { return game == GameKind::et ? et::running_share : 1; }

bool Movement::is_fatal_fall(float height) const {
  return game == GameKind::et && 2 * static_cast<float>(gravity) * height * 0.0001F > et::fatal_severity;
}

void Movement::declare(Fields& fields) {
  fields.state("game", game);
  fields.state("gravity", gravity);
  fields.state("speed", speed);
  fields.state("dmflags", dmflags);
  fields.state("fixed_slice_ms", fixed_slice_ms);
  fields.state("round_velocity", round_velocity);
  fields.state("edition", edition);
  fields.state("et_settings", et_settings);
  if (also_solid != 0) fields.state("also_solid", also_solid);
}

Movement movement_of(const Level& level, Travellers travellers) {
  const Settings& settings = settings_of(level);
  Movement movement{.game = level.map().game(), .gravity = to_int(settings.gravity), .speed = to_int(settings.speed)};
  if (movement.game == GameKind::et) {
    const et::MoveSettings& own = et::move_settings(level);
    movement.edition = level.map().edition();
    movement.et_settings = {.fixed_physics = own.fixed_physics, .fixed_physics_fps = own.fixed_physics_fps};
    return movement;
  }
  const arena::ArenaMoveOptions options = arena::move_options(level, {}, mask::player_solid);
  movement.gravity = to_int(settings.gravity * arena::arena_settings(level).gravity_modifier);
  movement.dmflags = options.dmflags & (arena::dmflag::no_strafe_jumping | arena::dmflag::no_falling_damage);
  movement.fixed_slice_ms = options.shared.fixed_slice_ms;
  movement.round_velocity = options.shared.round_velocity;
  // On a map with no such brushes, bots and people share a graph.
  if (travellers == Travellers::bots) movement.also_solid = space_of(level).world().model_contents(0) & arena::bot_clip;
  return movement;
}

Body body_of(const Level& level, Entity player, Time now) {
  const auto& client = level.get<Client>(player);
  Body body{.state = client.state,
            .time = now,
            .box = level.shared(player).box,
            .water_level = client.water_level,
            .water_type = client.water_type};
  // The game sets these two only at a player's first command.
  if (body.state.speed == 0) {
    const Movement movement = movement_of(level);
    body.state.speed = movement.speed;
    body.state.gravity = movement.gravity;
  }
  if (level.map().game() == GameKind::et) {
    body.stance = level.get<et::Stance>(player);
    body.speed_scale = et::weapon_speed_scale(level, player, {});
  } else {
    body.flies = arena::has(body.state, arena::powerup::flight);
  }
  return body;
}

void move_body(const CollisionSpace& space, const Movement& movement, Body& body, const Command& command) {
  const MoveOptions options{.mask = mask::player_solid | movement.also_solid,
                            .fixed_slice_ms = movement.fixed_slice_ms,
                            .round_velocity = movement.round_velocity};
  body.time = command.time;
  MoveResult moved;
  if (movement.game == GameKind::et) {
    et::HeldWeapon held;
    held.grip.speed_scale = body.speed_scale;
    const et::EtMoveResult result = et::move_player(
        space, body.state, body.stance, held, command,
        {.shared = options, .edition = movement.edition, .settings = movement.et_settings, .animated = false});
    moved = result.shared;
    body.damage += static_cast<float>(result.fall_damage);
  } else {
    Command rounded = command;
    if (const Time slice{movement.fixed_slice_ms}; slice != 0ms)
      rounded.time = (command.time + slice - 1ms) / slice * slice;
    const EventRing& events = body.state.events;
    const int first_event = events.sequence;
    moved = arena::move_player(space, body.state, rounded, {.shared = options, .dmflags = movement.dmflags});
    for (int number = std::max(first_event, events.sequence - 2); number < events.sequence; ++number) {
      if ((movement.dmflags & arena::dmflag::no_falling_damage) != 0) break;
      body.damage += static_cast<float>(arena::fall_damage(events.event(number)));
    }
  }
  body.box = moved.box;
  body.water_level = moved.water_level;
  body.water_type = moved.water_type;
}

}  // namespace gentity::nav
