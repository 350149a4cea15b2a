#include "games/arena/items.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/client.hpp"
#include "engine/level/item_figures.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/settings.hpp"
#include "engine/level/spawn.hpp"
#include "games/arena/load_out.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_rules.hpp"
#include "games/arena/pickup.hpp"
#include "games/arena/player.hpp"
#include "games/arena/team_items.hpp"

namespace gentity::arena {
namespace {

constexpr std::string_view powerup_sound = "sound/items/poweruprespawn.wav";
constexpr Time dropped_item_lasts = 30s;

struct Powerup {
  static constexpr std::string_view part_name = "powerup";

  bool quiet = false;

  void declare(Fields& fields) { fields.key("noglobalsound", quiet, "With 1, it is not heard across the whole map."); }
};

const ItemType& type_of(const Level& level, Entity item) { return item_types()[level.get<Item>(item).index]; }

bool is_quiet(const Level& level, Entity item) {
  const auto* powerup = level.find<Powerup>(item);
  return powerup != nullptr && powerup->quiet;
}

void use_item(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) { bring_item_back(level, self); }

/// An item that a load-out replaces keeps its slot and its place, as in the stock game, but has no callbacks.
void settle_unseen(Level& level, Entity self) {
  const bool would_appear = settle_item(level, self);
  if (!level.alive(self)) return;
  level.net(self).flags |= entity_flag::no_draw;
  level.shared(self).server_flags |= server_flag::no_client;
  if (would_appear) level.link(self);
}

void finish_spawning_item(Level& level, Entity self) {
  if (hides_item(level, level.get<Item>(self).index)) return settle_unseen(level, self);
  const ItemType& type = type_of(level, self);
  level.on_touch(self, take_item);
  level.on_use(self, use_item);
  if (!settle_item(level, self)) return;

  if (type.kind != ItemKind::powerup) {
    // Maps leave the neutral flag in for every game type, though only one flag has a use for it.
    const bool is_neutral_flag = type.kind == ItemKind::team && type.tag == powerup::neutral_flag;
    const bool is_unused = is_neutral_flag ? game_type(level).shown_as != stock_one_flag
                                           : type.kind == ItemKind::rune && !game_type(level).allows_runes;
    if (is_unused) level.net(self).flags |= entity_flag::no_draw;
    return level.link(self);
  }
  level.net(self).flags |= entity_flag::no_draw;
  level.shared(self).contents = 0;
  level.think(self, bring_item_back, varied_wait(level, 45, 15));
}

void spawn_item(Level& level, Entity self) {
  const int index = level.get<Item>(self).index = item_index(level.classname(self));
  const ItemType& type = item_types()[index];
  if (clients_need_item(level, index)) register_item(level, index);
  const bool disabled = leading_int(given_setting(level, fmt::format("disable_{}", type.classname)).value_or("")) != 0;
  if (disabled || (type.kind == ItemKind::rune && !arena_settings(level).runes)) return;

  if (type.kind == ItemKind::powerup) level.sound_index(powerup_sound);
  if (type.kind == ItemKind::rune) level.net(self).generic1 = level.spawnflags(self);
  // The item drops to the floor two frames later, when the movers that it may land on are in place.
  level.think(self, 2 * stock_frame_time);
  if (type.kind == ItemKind::team) call_team_item_hook(level, &TeamItemHooks::spawn, self);
}

void announce_pickup(Level& level, Entity item, Entity player) {
  const ItemType& type = type_of(level, item);
  const int index = level.get<Item>(item).index;
  // The game type logs a team item's line itself, before the lines about its taking.
  if (type.kind != ItemKind::team) outbox_of(level).print(fmt::format("Item: {} {}", player.slot, type.classname));
  level.log("pickup", player, type.classname);
  if (type.kind == ItemKind::powerup) {
    level.add_event(player, Event::item_pickup, index);
  } else {
    player_state_of(level, player).events.raise(Event::item_pickup, index);
  }
  if (type.kind != ItemKind::powerup && type.kind != ItemKind::team) return;

  const Entity news = level.temp_entity(level.net(item).pos.base, Event::global_item_pickup, index);
  if (!news) return;
  const bool quiet = is_quiet(level, item);
  level.shared(news).server_flags = quiet ? server_flag::single_client : server_flag::broadcast;
  level.shared(news).single_client = quiet ? player.slot : 0;
}

std::string help_for(const ItemType& type) {
  switch (type.kind) {
    case ItemKind::weapon: return fmt::format("A weapon, with {} rounds.", type.amount);
    case ItemKind::ammo: return fmt::format("{} rounds.", type.amount);
    case ItemKind::armor: return fmt::format("{} armor.", type.amount);
    case ItemKind::health: return fmt::format("{} health.", type.amount);
    case ItemKind::powerup: return fmt::format("A powerup that lasts {} seconds.", type.amount);
    case ItemKind::holdable: return "Carried until it is used.";
    case ItemKind::rune: return "A powerup that lasts until death. It appears only with `g_runes` 1.";
    default: return "The objective of a team game.";
  }
}

}  // namespace

void declare_items(Registry& registry) {
  ItemFigures tunable;
  for (const ItemType& type : item_types()) {
    const bool is_fixed = type.kind == ItemKind::team || type.kind == ItemKind::rune;
    tunable.rows.push_back({is_fixed ? "" : type.classname, type.kind != ItemKind::holdable});
  }
  declare_figures(registry, std::move(tunable));
  registry.add("item.settle", finish_spawning_item);
  registry.add("item.respawn", bring_item_back);
  registry.add("item.take", take_item);
  registry.add("item.use", use_item);
  for (const ItemType& type : item_types().subspan(1)) {
    Class item = item_class(std::string(type.classname), help_for(type));
    item.spawn = spawn_item;
    item.think = finish_spawning_item;
    if (type.kind == ItemKind::powerup) item.parts.push_back(part<Powerup>);
    if (type.kind == ItemKind::rune) {
      item.spawnflags.push_back({rune_for_red, "red_only", "Only for the red team."});
      item.spawnflags.push_back({rune_for_blue, "blue_only", "Only for the blue team."});
    }
    registry.add(std::move(item));
  }
}

void register_item(Level& level, int index) {
  Outbox& outbox = outbox_of(level);
  std::string wanted(outbox.configstring(configstring::items));
  wanted.resize(item_types().size(), '0');
  wanted.at(index) = '1';
  outbox.set_configstring(configstring::items, std::move(wanted));
}

bool is_team_item(const Level& level, Entity entity) {
  return level.find<Item>(entity) != nullptr && type_of(level, entity).kind == ItemKind::team;
}

void take_item(Level& level, Entity item, Entity player) {
  if (level.player_state(player) == nullptr || level.health(player) < 1) return;
  // A `target_give` gets here without the callback.
  if (const Item& lying = level.get<Item>(item); !lying.dropped && hides_item(level, lying.index)) return;
  const std::optional<int> usual_seconds = pick_up(level, item, player);
  if (!usual_seconds || !level.alive(item)) return;
  announce_pickup(level, item, player);
  const int seconds = item_figures(level, level.get<Item>(item).index).respawn.value_or(*usual_seconds);
  // The stock game takes a respawn time of 0 to mean that the item stays.
  if (seconds == 0) return;
  level.fire_targets(item, player);
  if (!level.alive(item)) return;
  if (const std::optional<Time> delay = retire_item(level, item, seconds)) level.think(item, bring_item_back, *delay);
}

void bring_item_back(Level& level, Entity item) {
  const ItemType& own_type = type_of(level, item);
  if (own_type.kind == ItemKind::powerup && own_type.tag == powerup::quad && arena_settings(level).quad_factor <= 1)
    return;
  const Entity shown = show_item(level, item);
  const ItemType& type = type_of(level, shown);
  const bool kamikaze = type.kind == ItemKind::holdable && type.tag == holdable::kamikaze;
  if (type.kind != ItemKind::powerup && !kamikaze) return;
  const Entity sound =
      level.temp_entity(level.net(shown).pos.base, is_quiet(level, shown) ? Event::general_sound : Event::global_sound,
                        level.sound_index(kamikaze ? "sound/items/kamikazerespawn.wav" : powerup_sound));
  if (sound) level.shared(sound).server_flags = server_flag::broadcast;
}

Entity make_loose_item(Level& level, int index, Vec3 origin, Vec3 velocity) {
  const Entity item = spawn_unfinished(level, item_types()[index].classname, origin);
  if (!level.alive(item)) return {};
  throw_item(level, item, velocity);
  level.on_touch(item, take_item);
  level.think(item, remove_self, dropped_item_lasts);
  if (item_types()[index].kind == ItemKind::team) call_team_item_hook(level, &TeamItemHooks::drop, item);
  return level.alive(item) ? item : Entity{};
}

Entity make_placed_item(Level& level, int index, Vec3 origin) {
  const Entity item = level.spawn(item_types()[index].classname, origin);
  if (level.alive(item) && level.find<Item>(item) != nullptr) finish_spawning_item(level, item);
  return level.alive(item) ? item : Entity{};
}

Entity drop_item(Level& level, Entity player, int index, float yaw) {
  const NetState& thrower = level.net(player);
  Vec3 velocity = axes_of({0, thrower.apos.base.y + yaw, thrower.apos.base.z}).forward * 150;
  velocity.z += static_cast<float>(200 + 50 * level.random().spread());
  return make_loose_item(level, index, thrower.pos.base, velocity);
}

}  // namespace gentity::arena
