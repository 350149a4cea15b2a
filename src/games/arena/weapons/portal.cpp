#include "games/arena/weapons/portal.hpp"

#include <utility>

#include "engine/level/classes/classes.hpp"
#include "engine/level/damage.hpp"
#include "games/arena/items.hpp"
#include "games/arena/player.hpp"
#include "games/arena/spawning.hpp"
#include "games/arena/team_items.hpp"
#include "gentity/figures.hpp"

namespace gentity::arena {
namespace {

struct PortalFigures {
  static constexpr std::string_view figures_name = "portal";

  int health = 200;
  Time duration = 120s;
  Time opening_delay = 1s;

  void declare(FigureList& list) {
    list.item("holdable_portal");
    list.add("health", health, "The health of each end.", {.least = 1});
    list.add("duration", duration, "How long each end lasts, in ms.");
    list.add("opening_delay", opening_delay, "From placing the entrance until it works, in ms.");
  }
};

struct PortalEntrance {
  static constexpr std::string_view part_name = "portal_entrance";

  Entity exit;
  std::optional<Vec3> exit_origin;  ///< Where the exit was when this was dropped.

  void declare(Fields& fields) {
    fields.state("exit", exit);
    fields.state("exit_origin", exit_origin);
  }
};

void portal_die(Level& level, Entity self, const Hit& /*hit*/) { level.free(self); }

void enter_portal(Level& level, Entity self, Entity player) {
  if (client_of(level, player) == nullptr || level.health(player) <= 0) return;
  release_team_item(level, player, Release::drop);
  const auto& entrance = level.get<PortalEntrance>(self);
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

void open_portal(Level& level, Entity self) {
  level.on_touch(self, enter_portal);
  level.think(self, remove_self, figures<PortalFigures>(level).duration);
}

/// Spawns one end of a portal, as large as the player. Like a corpse, it stops shots but not players. Returns null at
/// the entity limit.
Entity drop_end(Level& level, Entity player, Symbol classname, std::string_view model, Contents extra_contents) {
  const Entity end = level.spawn(classname, level.net(player).pos.base);
  if (!level.alive(end)) return {};
  level.net(end).model_index = level.model_index(model);
  SharedState& shared = level.shared(end);
  shared.box = level.shared(player).box;
  shared.contents = contents::corpse | extra_contents;
  level.set_health(end, figures<PortalFigures>(level).health);
  level.set(end, Trait::damageable);
  level.link(end);
  return end;
}

Entity drop_exit(Level& level, Entity player) {
  level.get<Client>(player).state.holdable_item = item_index(ItemKind::holdable, holdable::portal);
  const Entity exit = drop_end(level, player, "hi_portal destination", "models/powerups/teleporter/tele_exit.md3", 0);
  if (!exit) return {};
  level.net(exit).angles = level.net(player).apos.base;
  level.think(exit, figures<PortalFigures>(level).duration);
  return exit;
}

void drop_entrance(Level& level, Entity player, Entity exit) {
  const Entity self =
      drop_end(level, player, "hi_portal source", "models/powerups/teleporter/tele_enter.md3", contents::trigger);
  if (!self) return;
  auto& entrance = level.get<PortalEntrance>(self);
  entrance.exit = exit;
  if (level.alive(exit)) entrance.exit_origin = level.shared(exit).origin;
  level.think(self, figures<PortalFigures>(level).opening_delay);
}

}  // namespace

void declare_portals(Registry& registry) {
  declare_figures<PortalFigures>(registry);
  registry.add("hi_portal source.enter", enter_portal);
  registry.add({.name = "hi_portal destination",
                .help = "The exit of a player's portal. It lasts 2 minutes, and can be shot down.",
                .shape = Shape::runtime,
                .think = remove_self,
                .die = portal_die});
  registry.add({.name = "hi_portal source",
                .help = "The entrance of a player's portal. If the exit is gone, it kills whoever enters.",
                .shape = Shape::runtime,
                .parts = {part<PortalEntrance>},
                .think = open_portal,
                .die = portal_die});
}

void use_portal(Level& level, Entity player) {
  Entity& exit = level.get<PlayerLife>(player).portal_exit;
  if (exit) {
    drop_entrance(level, player, std::exchange(exit, {}));
  } else {
    exit = drop_exit(level, player);
  }
}

}  // namespace gentity::arena
