// Cabinets, and the triggers around them that hand out health and ammunition to either team.
#include "engine/collision/space.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/client.hpp"
#include "engine/level/firing.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/classes/item_table.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/player.hpp"
#include "games/et/players/rank.hpp"

namespace gentity::et {
namespace {

constexpr Bounds cabinet_box{{-20, -20, 0}, {20, 20, 60}};
constexpr Time serving_interval = 1000ms;

/// The supply of a `trigger_heal` or `trigger_ammo`. The remaining stock is the entity's health, as in the original.
struct SupplyTrigger {
  int ration = 0;
  int capacity = 0;
  Time closed_until{};
  Entity cabinet;

  void declare_state(Fields& fields) {
    fields.state("closed_until", closed_until);
    fields.state("cabinet", cabinet);
  }
};

struct HealTrigger : SupplyTrigger {
  static constexpr std::string_view part_name = "health_store";
  static constexpr Time refill_period = 10s;

  HealTrigger() : SupplyTrigger{.ration = 20} {}
  void declare(Fields& fields) {
    fields.key("healrate", ration, "Health for each player each second. The stock regains as much every 10 s.");
    fields.key("healtotal", capacity, "The full stock; 0 is endless.");
    declare_state(fields);
  }
};

struct AmmoTrigger : SupplyTrigger {
  static constexpr std::string_view part_name = "ammo_store";
  static constexpr Time refill_period = 60s;

  AmmoTrigger() : SupplyTrigger{.ration = 1} {}
  void declare(Fields& fields) {
    fields.key("ammorate", ration, "Clips for each player each second. The stock regains as many every minute.");
    fields.key("ammototal", capacity, "The full stock; 0 is endless.");
    declare_state(fields);
  }
};

struct SupplyCabinet {
  static constexpr std::string_view part_name = "cabinet";

  int stock = 0;  ///< With `capacity`, this decides how many packs the shelves show.
  int capacity = 0;

  void declare(Fields& fields) {
    fields.state("stock", stock);
    fields.state("capacity", capacity);
  }
};

int available_ration(const Level& level, Entity self, const SupplyTrigger& supply) {
  return supply.capacity != 0 ? std::min(supply.ration, level.health(self)) : supply.ration;
}

void show_stock(Level& level, Entity self, const SupplyTrigger& supply) {
  constexpr int endless = -9999;
  auto* cabinet = level.find<SupplyCabinet>(supply.cabinet);
  if (cabinet == nullptr) return;
  *cabinet = {level.health(self), supply.capacity};
  auto& extras = level.add<NetExtras>(supply.cabinet);
  extras.fire_start = supply.capacity != 0 ? cabinet->stock : endless;
  extras.fire_end = supply.capacity != 0 ? cabinet->capacity : endless;
}

void change_stock(Level& level, Entity self, const SupplyTrigger& supply, std::int64_t change) {
  if (supply.capacity > 0) {
    level.set_health(self, static_cast<int>(std::clamp<std::int64_t>(level.health(self) + change, 0, supply.capacity)));
  }
  show_stock(level, self, supply);
}

/// The living players inside the trigger, best score first. Empty within a second of the last serving.
std::vector<Entity> players_to_serve(Level& level, Entity self, SupplyTrigger& supply) {
  std::vector<Entity> queue;
  if (!is_in_play(level, self) || level.now() < supply.closed_until) return queue;
  supply.closed_until = level.now() + serving_interval;
  for (const Entity player : players_by_rank(level)) {
    const Bounds body = level.shared(player).box + player_state_of(level, player).origin;
    if (is_standing(level, player) && space_of(level).in_contact(body, level.shared(self))) queue.push_back(player);
  }
  return queue;
}

void serve_health(Level& level, Entity self, Entity /*player*/) {
  SupplyTrigger& supply = level.get<HealTrigger>(self);
  for (const Entity player : players_to_serve(level, self, supply)) {
    const int limit =
        cabinets_heal_medics_further(level) ? health_limit(level, player) : player_state_of(level, player).max_health;
    const int amount = std::min(available_ration(level, self, supply), limit - level.health(player));
    if (amount <= 0 || !heal(level, player, amount)) continue;
    change_stock(level, self, supply, -amount);
    level.add_event(player, Event::item_pickup, sent_item_number("item_health_cabinet"));
  }
}

void serve_ammo(Level& level, Entity self, Entity /*player*/) {
  SupplyTrigger& supply = level.get<AmmoTrigger>(self);
  for (const Entity player : players_to_serve(level, self, supply)) {
    if (supply.ration <= 0 || available_ration(level, self, supply) < supply.ration) return;
    if (!give_ammo(level, player, supply.ration)) continue;
    change_stock(level, self, supply, -supply.ration);
    level.add_event(player, Event::item_pickup, sent_item_number("weapon_magicammo"));
  }
}

template <class Supply>
void refill(Level& level, Entity self) {
  const SupplyTrigger& supply = level.get<Supply>(self);
  change_stock(level, self, supply, supply.ration);
  level.think(self, Supply::refill_period);
}

template <class Supply>
void find_cabinet(Level& level, Entity self) {
  SupplyTrigger& supply = level.get<Supply>(self);
  supply.cabinet = required_target(level, self);
  show_stock(level, self, supply);
  if (supply.capacity != 0) level.think(self, refill<Supply>, stock_frame_time);
}

template <class Supply>
void spawn_supply_trigger(Level& level, Entity self) {
  const SupplyTrigger& supply = level.get<Supply>(self);
  set_up_trigger(level, self);
  level.set_health(self, supply.capacity);
  if (!level.target(self).empty()) return level.think(self, stock_frame_time);
  if (supply.capacity != 0) level.think(self, refill<Supply>, Supply::refill_period);
}

template <class Supply>
void declare_supply_trigger(Registry& registry, const std::string& name, std::string help, Touch serve) {
  registry.add(name + ".refill", refill<Supply>);
  registry.add({.name = name,
                .help = std::move(help) + " It may target a cabinet, which shows its stock.",
                .shape = Shape::brush,
                .parts = {part<Supply>},
                .spawn = spawn_supply_trigger<Supply>,
                .think = find_cabinet<Supply>,
                .touch = serve});
}

template <EntityType type>
void spawn_cabinet(Level& level, Entity self) {
  show_model(level, self, "");
  level.net(self).type = type;
  make_solid(level, self, cabinet_box);
}

}  // namespace

void declare_supplies(Registry& registry) {
  declare_supply_trigger<HealTrigger>(registry, "trigger_heal", "Heals the players inside.", serve_health);
  declare_supply_trigger<AmmoTrigger>(registry, "trigger_ammo", "Gives the players inside ammunition.", serve_ammo);
  for (const auto& [name, spawn] : {std::pair("misc_cabinet_health", &spawn_cabinet<EntityType::health_cabinet>),
                                    {"misc_cabinet_supply", &spawn_cabinet<EntityType::ammo_cabinet>}}) {
    registry.add({.name = name,
                  .help = "Solid shelves that show the stock of the trigger that targets them.",
                  .parts = {part<SupplyCabinet>},
                  .spawn = spawn});
  }
}

}  // namespace gentity::et
