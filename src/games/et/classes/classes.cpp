#include "games/et/classes/classes.hpp"

#include "engine/level/classes/classes.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/classes/debris.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/events.hpp"
#include "games/et/shown/lists.hpp"

namespace gentity::et {
namespace {

/// An `info_null` with a targetname stays until other entities have had time to aim at it.
void spawn_null(Level& level, Entity self) {
  if (level.targetname(self).empty()) return level.free(self);
  level.think(self, 2 * stock_frame_time);
}

Class unused_class(const char* name) {
  return {.name = name, .help = "Of no use in play; the game removes it as it loads.", .spawn = remove_self};
}

void declare_et_markers(Registry& registry) {
  registry.add({.name = "info_notnull_big", .help = "A place and a direction for other entities to target."});
  for (const char* name : {"info_null", "func_group"}) {
    registry.add({.name = name,
                  .help = "For the editor and compiler; gone before play begins.",
                  .spawn = spawn_null,
                  .think = remove_self});
  }
  for (const char* name : {"lightJunior", "misc_light_surface", "target_location"}) registry.add(unused_class(name));
}

void declare_leftovers(Registry& registry) {
  for (const char* name : {"target_autosave", "ai_marker"}) registry.add(unused_class(name));
  for (const char* name : {"bot_landminespot_spot", "bot_sniper_spot", "bot_attractor", "bot_seek_cover_spot",
                           "bot_seek_cover_sequence", "bot_axis_seek_cover_spot", "bot_jump_source", "bot_jump_dest",
                           "bot_landmine_area", "trigger_aidoor", "test_gas"}) {
    registry.add({.name = name, .help = "Left over from single play and its bots: it only takes a slot."});
  }
}

}  // namespace

void declare_map_classes(Registry& registry, Edition edition) {
  declare_shown(registry);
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
  if (has_leftover_classes(edition)) declare_leftovers(registry);
  declare_spawn_spots(registry, edition);
  declare_doors(registry);
  declare_fixtures(registry);
  declare_et_triggers(registry, edition);
  declare_targets(registry, edition);
  declare_checkpoints(registry);
  declare_carried_objectives(registry);
  declare_items(registry, edition);
  declare_supplies(registry);
  declare_switches(registry);
  declare_secret_doors(registry);
  declare_et_trains(registry);
  declare_hazards(registry, edition);
  declare_props(registry);
  declare_models(registry);
  declare_debris(registry);
  declare_lights(registry, edition);
  declare_particles(registry);
  declare_ambience(registry);
}

bool require_script_name(Level& level, Entity self) {
  if (!script_name(level, self).empty()) return true;
  warn_fatal(level, self, "missing-key", "needs a `scriptname`, and is left out");
  level.free(self);
  return false;
}

bool is_fixed_scenery(const Level& level, Entity self) {
  return level.find<ScriptName>(self) == nullptr && level.targetname(self).empty() && level.spawnflags(self) == 0;
}

void show_model(Level& level, Entity self, std::string_view model) {
  const SharedState& shared = level.shared(self);
  NetState& net = level.net(self);
  net.model_index = level.model_index(model);
  net.pos.base = net.origin = shared.origin;
  net.apos.base = net.angles = shared.angles;
}

void show_scenery_if(Level& level, Entity self, bool on) {
  show_model(level, self, "");
  if (on) level.link(self);
}

void show_scenery(Level& level, Entity self) { show_scenery_if(level, self, true); }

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

void toggle_presence(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  if (level.shared(self).link.linked) return level.unlink(self);
  level.link(self);
}

}  // namespace gentity::et
