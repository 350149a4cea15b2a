// W:ET's map classes. Where one differs from Quake 3's class of the same name, it replaces it.
#pragma once

#include "et/spawnflags.hpp"

namespace gentity::et {

/// Every class of this folder, and the shared classes that W:ET has.
void declare_map_classes(Registry& registry);

/// func_invisible_user, func_button, alarm_box.
void declare_switches(Registry& registry);
/// team_WOLF_checkpoint.
void declare_checkpoints(Registry& registry);
/// func_door, func_door_rotating.
void declare_doors(Registry& registry);
/// func_secret.
void declare_secret_doors(Registry& registry);
/// func_train, func_train_rotating, path_corner.
void declare_et_trains(Registry& registry);
/// func_static, func_leaky, func_rotating, misc_constructiblemarker.
void declare_fixtures(Registry& registry);
/// trigger_multiple, trigger_once, trigger_hurt, trigger_teleport, trigger_push.
void declare_et_triggers(Registry& registry);
/// trigger_heal, trigger_ammo and the cabinets.
void declare_supplies(Registry& registry);
/// target_relay, target_alarm, target_counter, target_lock, target_kill, target_score, target_remove_powerups.
void declare_targets(Registry& registry);
/// The three shooters, and the traps among the props.
void declare_hazards(Registry& registry);
/// Furniture.
void declare_props(Registry& registry);
/// misc_gamemodel, script_model_med, and the markers and cameras of the command map.
void declare_models(Registry& registry);
/// Lights, smoke, sparks, sounds and the like, which only clients notice.
void declare_scenery(Registry& registry);

// Steps that these classes share.

/// Without one the entity is left out, with a diagnostic, and this returns false.
bool require_script_name(Level& level, Entity self);

/// Has clients draw this model, if any, where the entity stands and as it faces.
void show_model(Level& level, Entity self, std::string_view model);

/// Links it as a solid box.
void make_solid(Level& level, Entity self, const Bounds& box);

/// Links a brush entity as a mover with nowhere to go.
void set_up_standing_mover(Level& level, Entity self);

void spawn_plain_trigger(Level& level, Entity self);

/// A think that reports a missing target.
void check_target(Level& level, Entity self);

/// A use that links an unlinked entity, and unlinks a linked one.
void toggle_presence(Level& level, Entity self, Entity other, Entity activator);

}  // namespace gentity::et
