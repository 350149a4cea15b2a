#include "arena/weapons/portal.hpp"

#include <utility>

#include "arena/flags.hpp"
#include "arena/items.hpp"
#include "arena/player.hpp"
#include "arena/spawning.hpp"
#include "game/classes/classes.hpp"
#include "game/damage.hpp"

namespace gentity::arena {
namespace {

constexpr int portal_health = 200;
constexpr Time portal_lifetime = 120s;
constexpr Time opening_delay = 1s;

struct Entrance {
  static constexpr std::string_view part_name = "portal_entrance";

  Entity exit;
  std::optional<Vec3> exit_origin;  ///< Where the exit was when this was dropped.

  void declare(Fields& fields) {
    fields.state("exit", exit);
    fields.state("exit_origin", exit_origin);
  }
};

void collapse(Level& level, Entity self, const Hit& /*hit*/) { level.free(self); }

void enter(Level& level, Entity self, Entity player) {
  if (client_of(level, player) == nullptr || level.health(player) <= 0) return;
  drop_carried_flag(level, player);
  const auto& entrance = level.get<Entrance>(self);
  if (level.alive(entrance.exit)) {
    return teleport_player(level, player, level.shared(entrance.exit).origin, level.net(entrance.exit).angles);
  }
  if (entrance.exit_origin) teleport_player(level, player, *entrance.exit_origin, {});
  level.damage(player, {.amount = lethal_damage,
                        .attacker = player,
                        .inflictor = player,
                        .means = Means::telefrag,
                        .flags = damage_flag::no_protection});
}

void open(Level& level, Entity self) {
  level.on_touch(self, enter);
  level.think(self, remove_self, portal_lifetime);
}

/// The size of the player. Shots hit it and players walk through it, as with a corpse. Null at the level's cap.
Entity drop_end(Level& level, Entity player, Symbol classname, std::string_view model, Contents extra_contents) {
  const Entity end = level.spawn(classname, level.net(player).pos.base);
  if (!level.alive(end)) return {};
  level.net(end).model_index = level.model_index(model);
  SharedState& shared = level.shared(end);
  shared.box = level.shared(player).box;
  shared.contents = contents::corpse | extra_contents;
  level.set_health(end, portal_health);
  level.set(end, Trait::damageable);
  level.link(end);
  return end;
}

Entity drop_exit(Level& level, Entity player) {
  level.get<Client>(player).state.holdable_item = item_index(ItemKind::holdable, holdable::portal);
  const Entity exit = drop_end(level, player, "hi_portal destination", "models/powerups/teleporter/tele_exit.md3", 0);
  if (!exit) return {};
  level.net(exit).angles = level.net(player).apos.base;
  level.think(exit, portal_lifetime);
  return exit;
}

void drop_entrance(Level& level, Entity player, Entity exit) {
  const Entity self =
      drop_end(level, player, "hi_portal source", "models/powerups/teleporter/tele_enter.md3", contents::trigger);
  if (!self) return;
  auto& entrance = level.get<Entrance>(self);
  entrance.exit = exit;
  if (level.alive(exit)) entrance.exit_origin = level.shared(exit).origin;
  level.think(self, opening_delay);
}

}  // namespace

void declare_portals(Registry& registry) {
  registry.add("hi_portal source.enter", enter);
  registry.add({.name = "hi_portal destination",
                .help = "The exit of a player's portal. It lasts 2 minutes, and can be shot down.",
                .shape = Shape::runtime,
                .think = remove_self,
                .die = collapse});
  registry.add({.name = "hi_portal source",
                .help = "The entrance of a player's portal. If the exit is gone, it kills whoever enters.",
                .shape = Shape::runtime,
                .parts = {part<Entrance>},
                .think = open,
                .die = collapse});
}

void use_portal(Level& level, Entity player) {
  Entity& exit = level.get<Life>(player).portal_exit;
  if (exit) {
    drop_entrance(level, player, std::exchange(exit, {}));
  } else {
    exit = drop_exit(level, player);
  }
}

}  // namespace gentity::arena
