#include "arena/classes.hpp"

#include "arena/flags.hpp"
#include "arena/items.hpp"
#include "arena/locations.hpp"
#include "arena/match.hpp"
#include "arena/player.hpp"
#include "game/classes/classes.hpp"
#include "game/classes/trigger.hpp"
#include "game/movers/door.hpp"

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

struct Score {
  static constexpr std::string_view part_name = "score";

  int count = 1;

  void declare(Fields& fields) { fields.key("count", count, "The points.", Zero::is_default); }
};

void spawn_world(Level& level, Entity self) {
  match_of(level).type = static_cast<GameType>(arena_settings(level).game_type);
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

void touch_trigger(Level& level, Entity self, Entity player) {
  if (!wrong_team(level, self, player)) trip(level, self, player);
}

void use_trigger(Level& level, Entity self, Entity /*other*/, Entity activator) {
  touch_trigger(level, self, activator);
}

void give_items(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (activating_player(level, self, activator) == nullptr) return;
  const std::vector<Entity> targets = level.named(level.target(self));
  if (targets.empty()) level.warn(self, "missing-target", "targets no item");
  for (const Entity item : targets) {
    // One that has not settled yet cannot be taken.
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
  return_carried_flag(level, activator);
  player->powerups = {};
}

void score(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (activating_player(level, self, activator) == nullptr) return;
  add_score(level, activator, level.shared(self).origin, level.get<Score>(self).count);
}

template <Team team>
void spawn_obelisk(Level& level, Entity self) {
  if (game_type(level) != GameType::capture_the_flag) return level.free(self);
  NetState& net = level.net(self);
  net.type = EntityType::team;
  net.model_index = static_cast<int>(team);
  level.link(self);
}

void declare_shared_classes(Registry& registry) {
  for (const auto declare :
       {declare_markers, declare_platforms_and_buttons, declare_trains, declare_continuous_movers, declare_triggers,
        declare_jump_pads, declare_logic, declare_effects, declare_lasers, declare_portal_views}) {
    declare(registry);
  }
  Class door = door_class(registry);
  door.help += " Without a targetname or `health`, it opens for a player who comes near.";
  door.spawn = spawn_door;
  registry.add(std::move(door));

  Class trigger = multiple_trigger_class();
  trigger.spawnflags = team_spawnflags();
  trigger.touch = touch_trigger;
  trigger.use = use_trigger;
  registry.add(std::move(trigger));
}

void declare_other_modes(Registry& registry) {
  for (const char* name :
       {"item_botroam", "info_player_dd", "info_player_dd_red", "info_player_dd_blue", "domination_point"}) {
    registry.add({.name = name, .help = "For bots or other game types; inert in these."});
  }
  const std::string obelisk_help = "For other game types; in a flag match it is drawn, as a base.";
  registry.add({.name = "team_redobelisk", .help = obelisk_help, .spawn = spawn_obelisk<Team::red>});
  registry.add({.name = "team_blueobelisk", .help = obelisk_help, .spawn = spawn_obelisk<Team::blue>});
  registry.add(
      {.name = "team_neutralobelisk", .help = "For other game types; removed in these.", .spawn = remove_self});
}

}  // namespace

void declare_classes(Registry& registry) {
  declare_shared_classes(registry);
  declare_other_modes(registry);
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
  registry.add(
      {.name = "target_score", .help = "Adds to the activating player's score.", .parts = {part<Score>}, .use = score});
  declare_locations(registry);
}

}  // namespace gentity::arena
