#include "games/et/classes/items.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/hook_table.hpp"
#include "engine/level/item_figures.hpp"
#include "engine/level/items.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/physics.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/spawn.hpp"
#include "engine/level/turn.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/classes/item_table.hpp"
#include "games/et/commands/player_info.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/log.hpp"
#include "games/et/players/rewards.hpp"
#include "games/et/spawnflags.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr Contents item_contents = 0x100;
constexpr std::uint32_t spins = 2;
constexpr int never_returns = -1;
constexpr float sinking_speed = 5;
constexpr Time sinking_time = 4000ms;

struct ItemSpawner {
  static constexpr std::string_view part_name = "spawner";

  std::string item;

  void declare(Fields& fields) { fields.key("spawnitem", item, "The item's title, such as Med Health, or classname."); }
};

const ItemType* find_item_type(const auto& matches) {
  const auto found = std::ranges::find_if(item_types(), matches);
  return found != item_types().end() ? &*found : nullptr;
}

const ItemType& item_type_named(std::string_view classname) {
  return *find_item_type([&](const ItemType& each) { return each.classname == classname; });
}

int index_of(const ItemType& type) { return static_cast<int>(&type - item_types().data()); }

const ItemType& item_type_of(const Level& level, Entity self) {
  const auto index = static_cast<std::size_t>(level.get<Item>(self).index);
  return item_types()[std::min(index, item_types().size() - 1)];
}

int default_amount(const Level& level, const ItemType& type) {
  return item_figures(level, index_of(type)).amount.value_or(type.amount);
}

void use_pickup(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) { reveal_pickup(level, self); }

void drop_to_floor(Level& level, Entity self) {
  const bool in_sight = settle_item(level, self, pickup_box);
  if (!level.alive(self)) return;
  level.get<PhysicsObject>(self).clip_mask = mask::solid;
  show_pickup(level, self);
  level.net(self).apos.base = level.shared(self).angles;
  level.on_use(self, use_pickup);
  if (in_sight) reveal_pickup(level, self);
}

void schedule_drop_to_floor(Level& level, Entity self) { level.think(self, 2 * stock_frame_time); }

void spawn_item(Level& level, Entity self) {
  level.get<Item>(self).index = index_of(item_type_named(level.classname(self)));
  schedule_drop_to_floor(level, self);
}

bool give_item_to(Level& level, Entity self, Entity player, bool swaps) {
  const ItemType& type = item_type_of(level, self);
  const Item& item = level.get<Item>(self);
  // A map's item with no `count` is empty, unless a mod has set its amount.
  const int amount = item.count != 0 || item.dropped ? item.count : item_figures(level, item.index).amount.value_or(0);
  switch (type.kind) {
    case ItemKind::health: return heal(level, player, default_amount(level, type));
    case ItemKind::ammo_pack: return give_ammo(level, player, amount);
    case ItemKind::weapon: return pick_up_weapon(level, player, type.weapon, amount, swaps);
    default: return false;
  }
}

bool wants_item(const Level& level, Entity self, Entity player, bool swaps) {
  const ItemType& type = item_type_of(level, self);
  switch (type.kind) {
    case ItemKind::health: return level.health(player) < health_limit(level, player);
    case ItemKind::ammo_pack: return needs_ammo(level, player);
    case ItemKind::weapon: return wants_weapon(level, player, type.weapon, swaps);
    default: return false;
  }
}

void reward_supplier(Level& level, Entity self, Entity player) {
  const Entity supplier = level.get<PickupKeys>(self).dropper;
  const ItemKind kind = item_type_of(level, self).kind;
  if (kind == ItemKind::weapon) return;
  log_deed(level, kind == ItemKind::health ? "Health_Pack" : "Ammo_Pack", supplier, player);
  reward_pack(level, supplier, player, kind == ItemKind::health ? Weapon::health_pack : Weapon::ammo_pack);
}

void pick_up_item(Level& level, Entity self, Entity player, bool swaps) {
  if (!is_standing(level, player)) return;
  if (is_hooked<hook::Pickup>(level) &&
      !(wants_item(level, self, player, swaps) && allows_pickup(level, self, player))) {
    return;
  }
  if (!give_item_to(level, self, player, swaps)) return;
  level.log("pickup", player, level.classname(self));
  log_item(level, player, level.classname(self));
  reward_supplier(level, self, player);
  play_pickup_sound(level, self, player);
  level.fire_targets(self, player);
  if (!level.alive(self)) return;
  const int seconds = item_figures(level, level.get<Item>(self).index).respawn.value_or(never_returns);
  const std::optional<Time> delay = retire_item(level, self, seconds);
  // `wait` and `random` only vary the time that a mod has set.
  if (delay && seconds != never_returns) level.think(self, reveal_pickup, *delay);
}

constexpr PerEdition<Bounds> thrown_item_box{.v2_60 = pickup_box, .legacy = {{-10, -10, 0}, {10, 10, 20}}};

void touch_item(Level& level, Entity self, Entity player) {
  const PlayerState* state = level.player_state(player);
  if (state == nullptr) return;
  const Vec3 offset = state->origin - net_of(level, self).pos.position(level.now());
  const float reach = rules_of(level).constants.item_reach.maxs.x;
  if (items_have_round_reach(level) && offset.x * offset.x + offset.y * offset.y > reach * reach) return;
  // A client that prefers not to pick up by touch still takes packs so.
  const bool is_weapon = item_type_of(level, self).kind == ItemKind::weapon;
  if (is_weapon && !preferences_of(level, player).picks_up) return;
  if (is_in_play(level, self)) pick_up_item(level, self, player, false);
}

bool is_item(const Level& level, Entity entity) {
  return level.find<PickupKeys>(entity) != nullptr && item_type_of(level, entity).classname == level.classname(entity);
}

void sink(Level& level, Entity self) {
  set_motion(level, self, MotionKind::none);
  level.net(self).pos = {.type = TrajectoryType::linear,
                         .time = level.now(),
                         .base = level.shared(self).origin,
                         .delta = {0, 0, -sinking_speed}};
  level.think(self, remove_self, sinking_time);
}

Entity drop_item(Level& level, const ItemType& type, const ItemDrop& drop, int amount) {
  const Entity item = spawn_unfinished(level, type.classname, drop.from);
  if (!level.alive(item)) return {};
  throw_pickup(level, item, drop.velocity);
  level.get<Item>(item).count = amount;
  level.get<PickupKeys>(item).dropper = drop.dropper;
  level.net(item).time = level.now() + dropped_item_life;
  if (type.kind == ItemKind::ammo_pack) level.add<NetExtras>(item).density = amount;
  if (const PlayerState* dropper = level.player_state(drop.dropper)) {
    level.net(item).apos.base.y = std::trunc(dropper->view_angles.y);
  }
  level.think(item, type.kind == ItemKind::weapon ? remove_self : sink, dropped_item_life);
  return item;
}

void use_spawner(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  level.think(self, stock_frame_time);
}

void spawn_spawner_item(Level& level, Entity self) { drop_named_item(level, self, level.get<ItemSpawner>(self).item); }

void hide_targets(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (required_player(level, self, activator) == nullptr) return;
  for (const Entity target : level.named(level.target(self))) {
    if (level.find<PickupKeys>(target) != nullptr) level.unlink(target);
  }
}

std::string help_for(const ItemType& type) {
  constexpr std::string_view no_return = "Only a use brings it back, whatever `wait` says.";
  switch (type.kind) {
    case ItemKind::health:
      return fmt::format("Gives {} health to a player who needs it, whatever `count` says. {}", type.amount, no_return);
    case ItemKind::ammo_pack:
      return fmt::format("Gives a player `count` of each clip or grenade, by default none. {}", no_return);
    case ItemKind::weapon:
      return fmt::format(
          "A weapon ({}) with `count` rounds, by default none: ammunition for one who has it, and a "
          "swap by the activate key. {}",
          name_of(type.weapon), no_return);
    default: return "An item that nobody can take.";
  }
}

}  // namespace

void PickupKeys::declare(Fields& fields) {
  fields.key("model", model, "A model in place of its own.");
  fields.key("noise", noise, "A sound in place of its own, when it is taken.");
  fields.state("dropper", dropper);
}

Class pickup_class(std::string name, std::string help) {
  Class pickup = item_class(std::move(name), std::move(help));
  pickup.parts.push_back(part<PickupKeys>);
  pickup.spawnflags.push_back({spins, "spin", "Clients show it turning."});
  pickup.spawn = schedule_drop_to_floor;
  pickup.think = drop_to_floor;
  return pickup;
}

void show_pickup(Level& level, Entity self) {
  NetState& net = level.net(self);
  net.model_index = sent_item_number(level.classname(self));
  net.model_index2 = level.model_index(level.get<PickupKeys>(self).model);
  if (has_flag(level, self, spins)) net.flags |= entity_flag::spinning;
  if (level.get<Item>(self).dropped) level.add<NetExtras>(self).other_number2 = 1;
}

void reveal_pickup(Level& level, Entity self) {
  reveal_item(level, self);
  level.shared(self).contents |= item_contents;
  level.link(self);
}

void throw_pickup(Level& level, Entity self, Vec3 velocity) {
  level.cancel_think(self);
  throw_item(level, self, velocity, thrown_item_box(level));
  show_pickup(level, self);
  level.get<PhysicsObject>(self).clip_mask = mask::solid | contents::missile_clip;
  level.get<PhysicsObject>(self).bounce = thrown_item_bounce(level);
  reveal_pickup(level, self);
}

void play_pickup_sound(Level& level, Entity self, Entity player) {
  const std::string& noise = level.get<PickupKeys>(self).noise;
  const int item = sent_item_number(level.classname(self));
  level.add_event(player, noise.empty() ? Event::item_pickup : Event::item_pickup_quiet, item);
  if (noise.empty()) return;
  level.add_event(player, Event::general_sound, level.sound_index(noise));
}

bool pick_up_by_activate_key(Level& level, Entity entity, Entity player) {
  if (level.find<PickupKeys>(entity) == nullptr || level.shared(entity).contents == 0) return false;
  if (is_item(level, entity)) {
    pick_up_item(level, entity, player, true);
  } else {
    call(level, Callback::touch, entity, player);
  }
  return true;
}

Entity drop_health_pack(Level& level, const ItemDrop& drop) {
  const ItemType& pack = item_type_named("item_health");
  return drop_item(level, pack, drop, default_amount(level, pack));
}

Entity drop_ammo_pack(Level& level, const ItemDrop& drop, int units) {
  const ItemType& pack = item_type_named(units > 1 ? "weapon_magicammo2" : "weapon_magicammo");
  return drop_item(level, pack, drop, item_figures(level, index_of(pack)).amount.value_or(units));
}

Entity drop_weapon(Level& level, const ItemDrop& drop, Weapon weapon, int rounds) {
  const ItemType* type =
      find_item_type([&](const ItemType& each) { return each.kind == ItemKind::weapon && each.weapon == weapon; });
  return type != nullptr ? drop_item(level, *type, drop, rounds) : Entity{};
}

Entity drop_named_item(Level& level, Entity source, std::string_view name) {
  const ItemType* type =
      find_item_type([&](const ItemType& each) { return each.answers_to(name, level.map().edition()); });
  if (type != nullptr)
    return drop_item(level, *type, {.from = level.shared(source).origin}, default_amount(level, *type));
  level.warn(source, "unknown-item", fmt::format("`spawnitem` {} names no item", in_quotes(name)));
  return {};
}

void declare_items(Registry& registry, Edition edition) {
  ItemFigures tunable;
  for (const ItemType& type : item_types())
    tunable.rows.push_back({type.kind != ItemKind::ornament && type.exists_in(edition) ? type.classname : ""});
  declare_figures(registry, std::move(tunable));
  registry.add("pickup.appear", use_pickup);
  registry.add("pickup.reveal", reveal_pickup);
  registry.add("pickup.sink", sink);
  for (const ItemType& type : item_types()) {
    if (!type.exists_in(edition)) continue;
    Class item = pickup_class(std::string(type.classname), help_for(type));
    item.spawn = spawn_item;
    item.touch = touch_item;
    registry.add(std::move(item));
  }
  registry.add({.name = "misc_spawner",
                .help = "Drops an item, 100 ms after each use.",
                .parts = {part<ItemSpawner>},
                .think = spawn_spawner_item,
                .use = use_spawner});
  registry.add({.name = "target_give",
                .help = "Hides the items that it targets when a player uses it. In W:ET it gives nothing.",
                .use = hide_targets});
}

}  // namespace gentity::et
