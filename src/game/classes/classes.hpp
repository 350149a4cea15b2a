// The map classes that are not one game's own. Each game declares the ones it has.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// The delay that the original's classes call "a frame", whatever the frame rate.
inline constexpr Time settling_frame = 100ms;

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

/// A spawn function or think that removes the entity.
void remove_self(Level& level, Entity self);

/// The activator's player state. Null, with a diagnostic about `self`, if the activator is not a player.
PlayerState* activating_player(Level& level, Entity self, Entity activator);

/// Sends a player to one of the entity's targets.
void teleport_to_target(Level& level, Entity self, Entity player);

/// Spawnflags 1 and 2, which keep an entity for the red or the blue team.
std::vector<Spawnflag> team_spawnflags();

/// Whether those shut this activator out. Only players can be.
bool wrong_team(const Level& level, Entity self, Entity activator);

/// `wait` seconds, give or take up to `spread`. It draws a random number even if the spread is 0, as the original does.
Time varied_wait(Level& level, float wait, float spread);

/// The original means to keep a spread below its wait, but takes 100 for milliseconds where the keys are seconds.
float bounded_spread(Level& level, Entity self, float wait, float spread);

}  // namespace gentity
