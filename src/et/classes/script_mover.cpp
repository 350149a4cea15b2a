// The brush entity that a map's script drives. Left alone it stands still, blocks, and can be destroyed.
#include "et/classes/classes.hpp"
#include "et/common_keys.hpp"
#include "et/damage.hpp"
#include "et/team.hpp"
#include "game/classes/classes.hpp"
#include "game/movers/mover.hpp"

namespace gentity::et {
namespace {

struct ScriptMover {
  static constexpr std::string_view part_name = "script_mover";
  static constexpr std::uint32_t starts_hidden = 1;
  static constexpr std::uint32_t solid = 2;
  static constexpr std::uint32_t resurrectable = 8;
  static constexpr std::uint32_t allied = 32;
  static constexpr std::uint32_t of_the_axis = 64;

  int full_health = 0;

  void declare(Fields& fields) { fields.key("health", full_health, "With 0 it cannot be damaged."); }
};

bool has_flag(const Level& level, Entity self, std::uint32_t flag) { return (level.spawnflags(self) & flag) != 0; }

void take_solidity(Level& level, Entity self) {
  level.shared(self).contents = has_flag(level, self, ScriptMover::solid) ? contents::solid : 0;
  level.link(self);
}

void spawn_script_mover(Level& level, Entity self) {
  if (level.find<ScriptName>(self) == nullptr) {
    level.warn(self, "missing-key", "needs a `scriptname`, and is left out");
    return level.free(self);
  }
  set_up_standing_mover(level, self);
  if (has_flag(level, self, ScriptMover::starts_hidden)) return level.unlink(self);

  level.set(self, Trait::damageable, level.health(self) != 0);
  level.get<Allegiance>(self).team = has_flag(level, self, ScriptMover::allied)        ? allies
                                     : has_flag(level, self, ScriptMover::of_the_axis) ? axis
                                                                                       : Team::free;
  level.think(self, settling_frame);
}

void use_script_mover(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  if (has_flag(level, self, ScriptMover::starts_hidden)) return take_solidity(level, self);
  if (has_flag(level, self, ScriptMover::resurrectable)) {
    level.set_health(self, level.get<ScriptMover>(self).full_health);
    level.set(self, Trait::damageable, level.health(self) != 0);
  }
}

void break_down(Level& level, Entity self, const Hit& /*hit*/) {
  if (!has_flag(level, self, ScriptMover::resurrectable)) return level.free(self);
  level.set(self, Trait::damageable, false);
}

}  // namespace

void declare_script_movers(Registry& registry) {
  registry.add({.name = "script_mover",
                .help = "Moves only as its script says. It needs a `scriptname`.",
                .shape = Shape::brush,
                .parts = {part<ScriptMover>, part<Mover>, part<Allegiance>},
                .spawnflags = {{ScriptMover::starts_hidden, "triggerspawn", "Absent until used."},
                               {ScriptMover::solid, "solid", "Blocks players and shots."},
                               {explosives_only, "explosivedamageonly", "Only the enemy's explosives harm it."},
                               {ScriptMover::resurrectable, "resurectable", "Stays when destroyed; a use repairs it."},
                               {ScriptMover::allied, "allied", "Belongs to the Allies."},
                               {ScriptMover::of_the_axis, "axis", "Belongs to the Axis."}},
                .spawn = spawn_script_mover,
                .think = take_solidity,
                .use = use_script_mover,
                .die = break_down});
}

}  // namespace gentity::et
