#include "et/classes/classes.hpp"

#include "et/classes/carried.hpp"
#include "et/classes/items.hpp"
#include "et/classes/spawn_spots.hpp"
#include "et/script/events.hpp"
#include "game/classes/classes.hpp"
#include "game/classes/trigger.hpp"
#include "game/firing.hpp"
#include "game/movers/mover.hpp"

namespace gentity::et {
namespace {

/// One with a name stays until other classes have had time to aim at it.
void spawn_null(Level& level, Entity self) {
  if (level.targetname(self).empty()) return level.free(self);
  level.think(self, 2 * settling_frame);
}

void declare_et_markers(Registry& registry) {
  registry.add({.name = "info_notnull_big", .help = "A place and a direction for other entities to target."});
  for (const char* name : {"info_null", "func_group"}) {
    registry.add({.name = name,
                  .help = "For the editor and compiler; gone before play begins.",
                  .spawn = spawn_null,
                  .think = remove_self});
  }
  for (const char* name : {"lightJunior", "misc_light_surface", "target_location", "target_autosave", "ai_marker"}) {
    registry.add({.name = name, .help = "Of no use in play; the game removes it as it loads.", .spawn = remove_self});
  }
  for (const char* name : {"bot_landminespot_spot", "bot_sniper_spot", "bot_attractor", "bot_seek_cover_spot",
                           "bot_seek_cover_sequence", "bot_axis_seek_cover_spot", "bot_jump_source", "bot_jump_dest",
                           "bot_landmine_area", "trigger_aidoor", "test_gas"}) {
    registry.add({.name = name, .help = "Left over from single play and its bots: it only takes a slot."});
  }
}

}  // namespace

void declare_map_classes(Registry& registry) {
  declare_markers(registry);
  declare_continuous_movers(registry);
  declare_platforms_and_buttons(registry);
  declare_trains(registry);
  declare_triggers(registry);
  declare_jump_pads(registry);
  declare_logic(registry);
  declare_effects(registry);
  declare_lasers(registry);
  declare_portal_views(registry);

  declare_et_markers(registry);
  declare_spawn_spots(registry);
  declare_doors(registry);
  declare_fixtures(registry);
  declare_et_triggers(registry);
  declare_targets(registry);
  declare_checkpoints(registry);
  declare_carried_objectives(registry);
  declare_items(registry);
  declare_supplies(registry);
  declare_switches(registry);
  declare_secret_doors(registry);
  declare_et_trains(registry);
  declare_hazards(registry);
  declare_props(registry);
  declare_models(registry);
  declare_scenery(registry);
}

bool require_script_name(Level& level, Entity self) {
  if (!script_name(level, self).empty()) return true;
  level.warn(self, "missing-key", "needs a `scriptname`, and is left out");
  level.free(self);
  return false;
}

void show_model(Level& level, Entity self, std::string_view model) {
  const SharedState& shared = level.shared(self);
  NetState& net = level.net(self);
  net.model_index = level.model_index(model);
  net.pos.base = net.origin = shared.origin;
  net.apos.base = net.angles = shared.angles;
}

void make_solid(Level& level, Entity self, const Bounds& box) {
  SharedState& shared = level.shared(self);
  shared.box = box;
  shared.contents = contents::solid;
  level.link(self);
}

void set_up_standing_mover(Level& level, Entity self) {
  auto& mover = level.get<Mover>(self);
  mover.start = mover.end = level.shared(self).origin;
  set_up_mover(level, self, 0);
}

void spawn_plain_trigger(Level& level, Entity self) { set_up_trigger(level, self); }

void check_target(Level& level, Entity self) { first_target(level, self); }

void toggle_presence(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  if (level.shared(self).link.linked) return level.unlink(self);
  level.link(self);
}

}  // namespace gentity::et
