// The map classes that are not one game's own. Each game declares the ones it has.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// The original's FRAMETIME: the delay that its classes take for one frame, whatever the frame rate.
inline constexpr Time stock_frame_time = 100ms;

inline constexpr std::string_view jump_pad_sound = "sound/world/jumppad.wav";

/// func_plat, func_button.
void declare_platforms_and_buttons(Registry& registry);
/// func_train, path_corner.
void declare_trains(Registry& registry);
/// func_static, func_rotating, func_bobbing, func_pendulum.
void declare_continuous_movers(Registry& registry);
/// trigger_always, trigger_teleport, trigger_hurt.
void declare_triggers(Registry& registry);
/// trigger_push, target_push.
void declare_jump_pads(Registry& registry);
/// target_relay, target_delay, func_timer.
void declare_logic(Registry& registry);
/// target_kill, target_print, target_teleporter, target_speaker.
void declare_effects(Registry& registry);
/// target_laser.
void declare_lasers(Registry& registry);
/// misc_portal_surface, misc_portal_camera.
void declare_portal_views(Registry& registry);
/// Points that only mark a place, and what is left over from editing and lighting.
void declare_markers(Registry& registry);

/// All of the above, and `func_door` and `trigger_multiple` as Quake 3 has them. `spawn_door` calls `set_up_door`.
void declare_quake_classes(Registry& registry, Think spawn_door);

/// A spawn function or think that removes the entity.
void remove_self(Level& level, Entity self);

/// The activator's player state. Null, with a diagnostic about `self`, if the activator is not a player.
PlayerState* activating_player(Level& level, Entity self, Entity activator);
/// As `activating_player`, for a class that crashes the original game when it has no activator at all.
PlayerState* required_player(Level& level, Entity self, Entity activator);

/// Sends a player, or any other body, to one of the entity's targets.
void teleport_to_target(Level& level, Entity self, Entity traveller);

/// Spawnflags 1 and 2, which keep an entity for the red or the blue team.
std::vector<Spawnflag> team_spawnflags();

/// Whether the entity's `team_spawnflags` shut this activator out. Only a player can be shut out.
bool wrong_team(const Level& level, Entity self, Entity activator);

/// `wait` seconds, give or take up to `spread`. It draws a random number even if the spread is 0, as the original does.
Time varied_wait(Level& level, float wait, float spread);

/// Returns `spread`, or `wait - 100` with a diagnostic if it is not below `wait`. The original means to subtract 100 ms
/// there, but the keys are seconds.
float bounded_spread(Level& level, Entity self, float wait, float spread);

// These classes are values, so that a game can change them before it declares them.
Class button_class();
Class speaker_class();
/// A speaker's `spawn`. A `noise` that holds neither `.wav` nor the other ending gets `.wav`.
void set_up_speaker(Level& level, Entity self, std::string_view other_ending = ".wav");

/// Links a brush entity as a trigger. With `sent_as` it is sent to clients, which predict that kind.
void set_up_trigger(Level& level, Entity self, std::optional<EntityType> sent_as = {});

/// `trigger_multiple` with no `touch` or `use`: each game filters activators its own way, then calls
/// `fire_multiple_trigger`.
Class multiple_trigger_class();

/// Fires a `trigger_multiple`, unless it is still waiting.
void fire_multiple_trigger(Level& level, Entity self, Entity activator);

// What the navigation graph needs to know of these classes.

/// The damage that a `trigger_hurt` deals in a second; 0 for any other entity.
float hurt_rate(const Level& level, Entity entity);
/// The seconds that a `target_delay` takes on average; 0 for any other entity.
float delay_of(const Level& level, Entity entity);
/// The seconds before a `trigger_multiple` can fire again; 0 for any other entity.
float rearm_time(const Level& level, Entity entity);
/// The trigger that starts a `func_plat`; null if the entity has none.
Entity platform_trigger(const Level& level, Entity entity);

}  // namespace gentity
