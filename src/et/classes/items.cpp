#include "et/classes/items.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "et/classes/item_table.hpp"
#include "et/entity_state.hpp"
#include "et/player.hpp"
#include "et/team.hpp"
#include "game/callbacks.hpp"
#include "game/classes/classes.hpp"
#include "game/items.hpp"
#include "game/physics.hpp"
#include "game/tuning.hpp"
#include "game/turn.hpp"

namespace gentity::et {
namespace {

constexpr Bounds pickup_box{{-10, -10, 0}, {10, 10, 10}};
constexpr Contents item_contents = 0x100;
constexpr std::uint32_t spins = 2;
constexpr int never_returns = -1;
constexpr float sinking_speed = 5;
constexpr Time sinking_time = 4000ms;

struct Spawner {
  static constexpr std::string_view part_name = "spawner";

  std::string item;

  void declare(Fields& fields) { fields.key("spawnitem", item, "The item's title, such as Med Health, or classname."); }
};

const ItemType* find_type(const auto& matches) {
  const auto found = std::ranges::find_if(item_types(), matches);
  return found != item_types().end() ? &*found : nullptr;
}

const ItemType& type_named(std::string_view classname) {
  return *find_type([&](const ItemType& each) { return each.classname == classname; });
}

int index_of(const ItemType& type) { return static_cast<int>(&type - item_types().data()); }

const ItemType& type_of(const Level& level, Entity self) {
  const auto index = static_cast<std::size_t>(level.get<Item>(self).index);
  return item_types()[std::min(index, item_types().size() - 1)];
}

int usual_amount(const Level& level, const ItemType& type) {
  return tuned(level, index_of(type), Figure::amount, type.amount);
}

void appear(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) { reveal_pickup(level, self); }

void settle(Level& level, Entity self) {
  const bool in_sight = settle_item(level, self, pickup_box);
  if (!level.alive(self)) return;
  level.get<Physics>(self).clip_mask = mask::solid;
  level.net(self).model_index2 = level.model_index(level.get<Pickup>(self).model);
  level.net(self).apos.base = level.shared(self).angles;
  level.on_use(self, appear);
  if (in_sight) reveal_pickup(level, self);
}

void wait_for_floors(Level& level, Entity self) { level.think(self, 2 * settling_frame); }

void spawn_item(Level& level, Entity self) {
  level.get<Item>(self).index = index_of(type_named(level.classname(self)));
  wait_for_floors(level, self);
}

bool hand_over(Level& level, Entity self, Entity player, bool swaps) {
  const ItemType& type = type_of(level, self);
  const Item& item = level.get<Item>(self);
  // A dropped weapon may be empty.
  const int amount = item.count != 0 || item.dropped ? item.count : usual_amount(level, type);
  switch (type.kind) {
    case ItemKind::health: return heal(level, player, amount);
    case ItemKind::ammo_pack: return give_ammo(level, player, amount);
    case ItemKind::weapon: return pick_up_weapon(level, player, type.weapon, amount, swaps);
    default: return false;
  }
}

void reward_supplier(Level& level, Entity self, Entity player) {
  const Entity supplier = level.get<Pickup>(self).dropper;
  const ItemKind kind = type_of(level, self).kind;
  if (kind == ItemKind::weapon || supplier == player || !team_mates(level, supplier, player)) return;
  add_score(level, supplier, 1);
  add_skill_points(level, supplier, kind == ItemKind::health ? Skill::first_aid : Skill::signals, 1);
}

void take(Level& level, Entity self, Entity player, bool swaps) {
  if (!is_standing(level, player) || !hand_over(level, self, player, swaps)) return;
  level.log("pickup", player, level.classname(self));
  reward_supplier(level, self, player);
  play_pickup_sound(level, self, player);
  level.fire_targets(self, player);
  if (!level.alive(self)) return;
  const int seconds = tuned(level, level.get<Item>(self).index, Figure::respawn, never_returns);
  if (const auto delay = retire_item(level, self, seconds)) level.think(self, reveal_pickup, *delay);
}

void touch_item(Level& level, Entity self, Entity player) {
  if (is_in_play(level, self)) take(level, self, player, false);
}

bool is_item(const Level& level, Entity entity) {
  return level.find<Pickup>(entity) != nullptr && type_of(level, entity).classname == level.classname(entity);
}

void sink(Level& level, Entity self) {
  set_motion(level, self, Motion::none);
  level.net(self).pos = {.type = TrajectoryType::linear,
                         .time = level.now(),
                         .base = level.shared(self).origin,
                         .delta = {0, 0, -sinking_speed}};
  level.think(self, remove_self, sinking_time);
}

Entity drop_item(Level& level, const ItemType& type, const Drop& drop, int amount) {
  const Entity item = level.spawn(type.classname, drop.from);
  if (!level.alive(item)) return {};
  throw_pickup(level, item, drop.velocity);
  level.get<Item>(item).count = amount;
  level.get<Pickup>(item).dropper = drop.dropper;
  level.think(item, type.kind == ItemKind::weapon ? remove_self : sink, dropped_item_life);
  return item;
}

void use_spawner(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  level.think(self, settling_frame);
}

void produce(Level& level, Entity self) { drop_named_item(level, self, level.get<Spawner>(self).item); }

void give_targets(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (activating_player(level, self, activator) == nullptr) return;
  for (const Entity target : level.named(level.target(self))) {
    if (!is_item(level, target)) continue;
    take(level, target, activator, true);
    // It is there only to be given, and can be given again.
    if (level.alive(target)) level.cancel_think(target);
  }
}

std::string help_for(const ItemType& type) {
  switch (type.kind) {
    case ItemKind::health: return fmt::format("Gives {} health to a player who needs it.", type.amount);
    case ItemKind::ammo_pack: return fmt::format("Gives a player {} of each clip or grenade.", type.amount);
    case ItemKind::weapon:
      return fmt::format("A weapon ({}): ammunition for one who has it, and a swap by the activate key.",
                         name_of(type.weapon));
    default: return "An item that nobody can take.";
  }
}

}  // namespace

void Pickup::declare(Fields& fields) {
  fields.key("model", model, "A model in place of its own.");
  fields.key("noise", noise, "A sound in place of its own, when it is taken.");
  fields.state("dropper", dropper);
}

Class pickup_class(std::string name, std::string help) {
  Class pickup = item_class(std::move(name), std::move(help));
  pickup.parts.push_back(part<Pickup>);
  pickup.spawnflags.push_back({spins, "spin", "Clients show it turning."});
  pickup.spawn = wait_for_floors;
  pickup.think = settle;
  return pickup;
}

void reveal_pickup(Level& level, Entity self) {
  reveal_item(level, self);
  level.shared(self).contents |= item_contents;
  level.link(self);
}

void throw_pickup(Level& level, Entity self, Vec3 velocity) {
  level.cancel_think(self);
  throw_item(level, self, velocity, pickup_box);
  level.get<Physics>(self).clip_mask = mask::solid | contents::missile_clip;
  reveal_pickup(level, self);
}

void play_pickup_sound(Level& level, Entity self, Entity player) {
  const std::string& noise = level.get<Pickup>(self).noise;
  if (noise.empty()) return level.add_event(player, Event::item_pickup, level.get<Item>(self).index);
  level.add_event(player, Event::general_sound, level.sound_index(noise));
}

bool reach_for(Level& level, Entity entity, Entity player) {
  if (level.find<Pickup>(entity) == nullptr || level.shared(entity).contents == 0) return false;
  if (is_item(level, entity)) {
    take(level, entity, player, true);
  } else {
    call(level, Callback::touch, entity, player);
  }
  return true;
}

Entity drop_health_pack(Level& level, const Drop& drop) {
  const ItemType& pack = type_named("item_health");
  return drop_item(level, pack, drop, usual_amount(level, pack));
}

Entity drop_ammo_pack(Level& level, const Drop& drop, int units) {
  const ItemType& pack = type_named(units > 1 ? "weapon_magicammo2" : "weapon_magicammo");
  return drop_item(level, pack, drop, tuned(level, index_of(pack), Figure::amount, units));
}

Entity drop_weapon(Level& level, const Drop& drop, Weapon weapon, int rounds) {
  const ItemType* type =
      find_type([&](const ItemType& each) { return each.kind == ItemKind::weapon && each.weapon == weapon; });
  return type != nullptr ? drop_item(level, *type, drop, rounds) : Entity{};
}

Entity drop_named_item(Level& level, Entity source, std::string_view name) {
  const ItemType* type = find_type([&](const ItemType& each) {
    return !name.empty() && (equal_ignoring_case(each.title, name) || each.classname == name);
  });
  if (type != nullptr)
    return drop_item(level, *type, {.from = level.shared(source).origin}, usual_amount(level, *type));
  level.warn(source, "unknown-item", fmt::format("`spawnitem` {} names no item", in_quotes(name)));
  return {};
}

void declare_items(Registry& registry) {
  registry.add("pickup.appear", appear);
  registry.add("pickup.reveal", reveal_pickup);
  registry.add("pickup.sink", sink);
  for (const ItemType& type : item_types()) {
    Class item = pickup_class(std::string(type.classname), help_for(type));
    item.spawn = spawn_item;
    item.touch = touch_item;
    registry.add(std::move(item));
  }
  registry.add({.name = "misc_spawner",
                .help = "Drops an item, 100 ms after each use.",
                .parts = {part<Spawner>},
                .think = produce,
                .use = use_spawner});
  registry.add(
      {.name = "target_give", .help = "Gives the activating player the items that it targets.", .use = give_targets});
}

}  // namespace gentity::et
