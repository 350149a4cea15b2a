// Lua's calls for entities that walk.
#include "gentity/walker.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

void declare_walker_calls(Api& api) {
  api.function({.name = "Entity:walk",
                .arguments = {{"velocity", "Units per second. Its height is ignored."}},
                .on = EntityFilter::mod_class,
                .binds = "walk",
                .help = "Walks from now on, sliding along walls, climbing steps and falling. With zero it stands."},
               walk);
  api.function({.name = "Entity:walk_toward",
                .arguments = {"goal", {"speed", "Units per second."}},
                .on = EntityFilter::mod_class,
                .binds = "walk_toward",
                .help = "Walks in a straight line to the goal, stops there, and gets `reached`."},
               walk_toward);
  api.function({.name = "Entity:leap",
                .arguments = {"velocity"},
                .on = EntityFilter::mod_class,
                .binds = "leap",
                .help = "Throws a walker into the air."},
               leap);
  api.function({.name = "Entity:touch_triggers",
                .on = EntityFilter::non_player,
                .binds = "touch_triggers",
                .help = "Calls the `touch` of each trigger that the entity is in. A walker does this by itself."},
               [](Level& level, Entity self) { touch_triggers(level, self); });
  api.property({.value = "ground?", .binds = "ground_of", .help = "What it stands on; nil in the air."}, ground_of);
}

}  // namespace gentity::lua
