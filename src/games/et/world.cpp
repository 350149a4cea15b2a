#include "games/et/world.hpp"

#include "engine/level/classes/classes.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/weapons/fire_support.hpp"

namespace gentity::et {
namespace {

constexpr Time start_up_length = 2000ms;

struct WorldKeys {
  static constexpr std::string_view part_name = "et_world";

  std::string message;
  std::string music;
  int layers = 0;
  float gravity = 800;
  std::optional<Vec3> top_left;
  std::optional<Vec3> bottom_right;

  void declare(Fields& fields) {
    fields.key("message", message, "The map's title.");
    fields.key("music", music, "The file that clients play.");
    fields.key("cclayers", layers, "How many layers the command map has; 0 for a flat one.");
    fields.key("gravity", gravity, "The default for `g_gravity`.");
    fields.key("mapcoordsmins", top_left, "The x and y of the top left corner of the trace map.");
    fields.key("mapcoordsmaxs", bottom_right, "The x and y of its bottom right corner.");
  }
};

void spawn_start_up_slot(Level& level, Entity self) { level.think(self, start_up_length); }

}  // namespace

void declare_world(Registry& registry) {
  registry.add({.name = "worldspawn",
                .help = "The map itself. It must be the first entity.",
                .shape = Shape::runtime,
                .parts = {part<WorldKeys>, part<PushNeedsContact>, part<SpawnLists>, part<FireSupport>},
                .spawnflags = {{1, "no_gt_wolf", "The map is not meant for the objective game."},
                               {2, "no_stopwatch", "It is not meant for Stopwatch."},
                               {4, "no_checkpoint", "It is not meant for the checkpoint game."},
                               {8, "no_lms", "It is not meant for Last Man Standing."}}});
  registry.add({.name = "start_up_timer",
                .help = "Holds the slot of the original's own timer, for the first two seconds.",
                .shape = Shape::runtime,
                .spawn = spawn_start_up_slot,
                .think = remove_self});
}

void publish_world(Level& level) {
  const auto& keys = level.get<WorldKeys>(world_entity);
  set_configstring(level, configstring::music, as_path(keys.music));
  set_configstring(level, configstring::title, as_info_value(keys.message));
}

bool map_has_layers(const Level& level) { return level.get<WorldKeys>(world_entity).layers != 0; }

void reserve_start_up_slot(Level& level) { level.spawn("start_up_timer"); }

}  // namespace gentity::et
