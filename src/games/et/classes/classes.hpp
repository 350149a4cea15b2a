// W:ET's map classes. Where one differs from Quake 3's class of the same name, it replaces it.
#pragma once

#include "games/et/spawnflags.hpp"

namespace gentity::et {

/// Declares the classes of this folder that the edition has, and the engine's classes that W:ET uses.
void declare_map_classes(Registry& registry, Edition edition);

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
void declare_et_triggers(Registry& registry, Edition edition);
/// trigger_heal, trigger_ammo and the cabinets.
void declare_supplies(Registry& registry);
/// target_relay, target_alarm, target_counter, target_lock, target_kill, target_score, target_remove_powerups.
void declare_targets(Registry& registry, Edition edition);
/// The three shooters, and the traps among the props.
void declare_hazards(Registry& registry, Edition edition);
/// Furniture.
void declare_props(Registry& registry);
/// misc_gamemodel, script_model_med, and the markers and cameras of the command map.
void declare_models(Registry& registry);

// Only clients notice what the classes of these three do.

/// corona, dlight, misc_beam.
void declare_lights(Registry& registry, Edition edition);
/// Smoke, dust, sparks and snow.
void declare_particles(Registry& registry);
/// Sounds, fog, rumbling, the sky portal, and the markers that widen what is seen.
void declare_ambience(Registry& registry);

// Helpers that these classes share.

/// If the entity has no script name, reports that, frees it and returns false.
bool require_script_name(Level& level, Entity self);

/// Whether the entity has no script name, targetname or spawnflags, so that nothing in play can change it.
bool is_fixed_scenery(const Level& level, Entity self);

/// Makes clients draw this model, which may be empty, at the entity's origin and angles.
void show_model(Level& level, Entity self, std::string_view model);

/// Places an entity that has no model, and links it.
void show_scenery(Level& level, Entity self);
void show_scenery_if(Level& level, Entity self, bool on);

/// Links the entity as a solid box.
void make_solid(Level& level, Entity self, const Bounds& box);

/// Links a brush entity as a mover whose start and end are both its origin.
void set_up_standing_mover(Level& level, Entity self);

void spawn_plain_trigger(Level& level, Entity self);

/// A use callback that links an unlinked entity, and unlinks a linked one.
void toggle_presence(Level& level, Entity self, Entity other, Entity activator);

}  // namespace gentity::et
