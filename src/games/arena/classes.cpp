#include "games/arena/classes.hpp"

#include "engine/core/outbox.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movers/door.hpp"
#include "games/arena/items.hpp"
#include "games/arena/locations.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/team_items.hpp"

namespace gentity::arena {
namespace {

struct WorldKeys {
  static constexpr std::string_view part_name = "world";

  std::string message;
  std::string music;
  float gravity = 800;

  void declare(Fields& fields) {
    fields.key("message", message, "The title shown while the map loads.");
    fields.key("music", music, "The track to play.");
    fields.key("gravity", gravity, "The map's `g_gravity`.");
  }
};

struct TargetScore {
  static constexpr std::string_view part_name = "score";

  int count = 1;

  void declare(Fields& fields) { fields.key("count", count, "The points.", Zero::is_default); }
};

void spawn_world(Level& level, Entity self) {
  const auto& keys = level.get<WorldKeys>(self);
  Outbox& outbox = outbox_of(level);
  outbox.set_configstring(configstring::game_version, "baseoa-1");
  outbox.set_configstring(configstring::start_time, std::to_string(level.now().count()));
  outbox.set_configstring(configstring::map_title, keys.message);
  outbox.set_configstring(configstring::music, keys.music);
  level.sound_index(frying_sound);
}

void spawn_door(Level& level, Entity self) {
  const int moving = level.sound_index("sound/movers/doors/dr1_strt.wav");
  level.get<Mover>(self).sounds = {moving, moving, level.sound_index("sound/movers/doors/dr1_end.wav")};
  set_up_door(level, self, true);
}

void give_items(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (activating_player(level, self, activator) == nullptr) return;
  const std::vector<Entity> targets = level.named(level.target(self));
  if (targets.empty()) level.warn(self, "missing-target", "targets no item");
  for (const Entity item : targets) {
    // An item that has not yet dropped to the floor cannot be taken.
    const NetState* net = level.find_net(item);
    if (net == nullptr || net->type != EntityType::item) continue;
    take_item(level, item, activator);
    if (!level.alive(item)) continue;
    level.cancel_think(item);
    level.unlink(item);
  }
}

void remove_powerups(Level& level, Entity self, Entity /*other*/, Entity activator) {
  PlayerState* player = activating_player(level, self, activator);
  if (player == nullptr) return;
  release_team_item(level, activator, Release::send_home);
  player->powerups = {};
}

void score(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (activating_player(level, self, activator) == nullptr) return;
  add_score(level, activator, level.shared(self).origin, level.get<TargetScore>(self).count);
}

void spawn_obelisk(Level& level, Entity self) {
  const auto& spawn = game_type(level).team_items.spawn;
  spawn ? spawn(level, self) : level.free(self);
}

void declare_obelisk_classes(Registry& registry) {
  const auto add = [&](const char* name, const char* help) {
    registry.add({.name = name,
                  .help = help,
                  .spawnflags = {{1, "suspended", "What players shoot or touch of it does not drop to the floor."}},
                  .spawn = spawn_obelisk});
  };
  const char* team_help = "A team's obelisk in overload and harvester, and its flag's stand in a flag match.";
  add("team_redobelisk", team_help);
  add("team_blueobelisk", team_help);
  add("team_neutralobelisk", "Where harvester's skulls appear, and the flag's stand in one flag.");
}

}  // namespace

void declare_classes(Registry& registry) {
  declare_quake_classes(registry, spawn_door);
  declare_obelisk_classes(registry);
  registry.add(
      {.name = "item_botroam", .help = "A place for the original game's bots to visit. It does nothing here."});
  registry.add({.name = "worldspawn",
                .help = "The map itself, and always its first entity.",
                .shape = Shape::runtime,
                .parts = {part<WorldKeys>, part<Match>},
                .spawn = spawn_world});
  registry.add(
      {.name = "target_give", .help = "Gives the activating player the items that it targets.", .use = give_items});
  registry.add({.name = "target_remove_powerups",
                .help = "Takes the activating player's powerups, and sends their flag home.",
                .use = remove_powerups});
  registry.add({.name = "target_score",
                .help = "Adds to the activating player's score.",
                .parts = {part<TargetScore>},
                .use = score});
  declare_locations(registry);
}

}  // namespace gentity::arena
