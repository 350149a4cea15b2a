// W:ET's map classes. Where one differs from Quake 3's class of the same name, it replaces it.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// All of the below, and the shared classes that W:ET has.
void declare_map_classes(Registry& registry);

/// func_door, func_door_rotating.
void declare_doors(Registry& registry);
/// func_explosive, target_explosion, target_effect.
void declare_explosives(Registry& registry);
/// func_static, func_rotating, misc_constructiblemarker.
void declare_fixtures(Registry& registry);
/// script_mover.
void declare_script_movers(Registry& registry);
/// trigger_multiple, trigger_once, trigger_hurt, trigger_teleport, trigger_push.
void declare_et_triggers(Registry& registry);
/// target_relay, target_alarm, target_counter, target_lock, target_kill.
void declare_targets(Registry& registry);

/// Whether it is a `func_explosive`.
bool is_breakable(const Level& level, Entity entity);

/// Links a brush entity as a mover with nowhere to go.
void set_up_standing_mover(Level& level, Entity self);

/// A use that links an unlinked entity, and unlinks a linked one.
void toggle_presence(Level& level, Entity self, Entity other, Entity activator);

}  // namespace gentity::et
