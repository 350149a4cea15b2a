// Points that only mark a place, and what is left over from editing and lighting.
#include "engine/level/classes/classes.hpp"

namespace gentity {

void declare_markers(Registry& registry) {
  registry.add("remove", remove_self);
  for (const char* name : {"info_notnull", "info_camp", "target_position", "misc_teleporter_dest"}) {
    registry.add({.name = name, .help = "A place and a direction for other entities to target."});
  }
  for (const char* name : {"info_null", "func_group", "light", "misc_model"}) {
    registry.add({.name = name, .help = "For the editor and compiler; gone before play begins.", .spawn = remove_self});
  }
}

}  // namespace gentity
