// Read-only questions about objectives, triggers and scripts. Tools ask these instead of reading the classes' parts.
#pragma once

#include "games/et/script/accumulators.hpp"
#include "gentity/et/script.hpp"

namespace gentity::et {

struct ScriptAction;
struct ScriptBlock;
struct ScriptHandler;

/// The objective's name as players see it, which is the trigger's `track`.
std::string_view objective_name(const Level& level, Entity trigger);

/// The name of the objective that has this entity or trigger, with its article, as in "the Main Gate". Empty for any
/// other entity, and in another game.
std::string objective_title(const Level& level, Entity entity);

/// Whether the trigger has that team's spawnflag. It can have both.
bool is_defended_by(const Level& level, Entity trigger, Team team);

/// The trigger that made a `func_explosive` an objective; null for anything else.
Entity objective_trigger_of(const Level& level, Entity entity);

/// False for an objective whose stand is empty, and true for any other entity.
bool is_on_stand(const Level& level, Entity objective);

/// The players who carry this objective and its dropped copies, in slot order.
std::vector<Entity> carriers_and_dropped_copies(const Level& level, Entity objective);

/// Whether the entity is a `trigger_multiple` that is in play, and whose filters let this player set it off by touch.
bool admits(const Level& level, Entity trigger, Entity player);

/// Whether a `trigger_multiple` admits only some of a team's players, such as a class or an objective's carrier.
bool filters_within_team(const Level& level, Entity trigger);

/// The damage that a `trigger_hurt` deals in a second while it is on; 0 for any other entity.
float hurt_rate(const Level& level, Entity entity);

/// False for a `trigger_hurt` or a `func_invisible_user` that is switched off.
bool is_switched_on(const Level& level, Entity entity);

/// Why the hit would do the target no harm, as a clause such as "the round is over". Empty if it would do some.
std::string_view why_harmless(const Level& level, Entity target, const Hit& hit);

/// Whether the entity is dynamite, a satchel or a landmine.
bool is_charge(const Level& level, Entity entity);

/// How far an entity's script has run. The pointers are into the map's script.
struct ScriptStatus {
  const ScriptBlock* block = nullptr;      ///< Null if the entity has no block.
  const ScriptHandler* handler = nullptr;  ///< This and `action` are null unless an action is blocking a handler.
  const ScriptAction* action = nullptr;
  Accumulators accumulators{};
};

ScriptStatus script_status(const Level& level, Entity entity);

/// The values of `globalaccum`. They are all 0 in a level of another game.
Accumulators global_accumulators(const Level& level);

}  // namespace gentity::et
