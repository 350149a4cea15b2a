// Cabinets, and the triggers around them that hand out health and ammunition to either team.
#include "et/classes/classes.hpp"
#include "et/entity_state.hpp"
#include "et/player.hpp"
#include "game/classes/classes.hpp"
#include "game/classes/trigger.hpp"
#include "game/client.hpp"
#include "game/firing.hpp"
#include "game/lookup.hpp"

namespace gentity::et {
namespace {

constexpr Bounds cabinet_box{{-20, -20, 0}, {20, 20, 60}};
constexpr Time serving_interval = 1000ms;

/// What is left is the entity's health, as in the original.
struct Store {
  int ration = 0;
  int capacity = 0;
  Time closed_until{};
  Entity cabinet;

  void declare_state(Fields& fields) {
    fields.state("closed_until", closed_until);
    fields.state("cabinet", cabinet);
  }
};

struct HealthStore : Store {
  static constexpr std::string_view part_name = "health_store";
  static constexpr Time refill_period = 10s;

  HealthStore() : Store{.ration = 20} {}
  void declare(Fields& fields) {
    fields.key("healrate", ration, "Health for each player each second. The stock regains as much every 10 s.");
    fields.key("healtotal", capacity, "The full stock; 0 is endless.");
    declare_state(fields);
  }
};

struct AmmoStore : Store {
  static constexpr std::string_view part_name = "ammo_store";
  static constexpr Time refill_period = 60s;

  AmmoStore() : Store{.ration = 1} {}
  void declare(Fields& fields) {
    fields.key("ammorate", ration, "Clips for each player each second. The stock regains as many every minute.");
    fields.key("ammototal", capacity, "The full stock; 0 is endless.");
    declare_state(fields);
  }
};

struct Cabinet {
  static constexpr std::string_view part_name = "cabinet";

  int stock = 0;  ///< These two decide how many packs its shelves show.
  int capacity = 0;

  void declare(Fields& fields) {
    fields.state("stock", stock);
    fields.state("capacity", capacity);
  }
};

int on_offer(const Level& level, Entity self, const Store& store) {
  return store.capacity != 0 ? std::min(store.ration, level.health(self)) : store.ration;
}

void change_stock(Level& level, Entity self, const Store& store, std::int64_t change) {
  if (store.capacity > 0) {
    level.set_health(self, static_cast<int>(std::clamp<std::int64_t>(level.health(self) + change, 0, store.capacity)));
  }
  if (auto* cabinet = level.find<Cabinet>(store.cabinet)) *cabinet = {level.health(self), store.capacity};
}

/// The living players inside, best score first; nobody within a second of the last serving.
std::vector<Entity> queue_at(Level& level, Entity self, Store& store) {
  std::vector<Entity> queue;
  if (!is_in_play(level, self) || level.now() < store.closed_until) return queue;
  store.closed_until = level.now() + serving_interval;
  for_each_player(level, [&](Entity player, const Client& client) {
    const Bounds body = level.shared(player).box + client.state.origin;
    if (is_standing(level, player) && level.state().space.in_contact(body, level.shared(self))) queue.push_back(player);
  });
  std::ranges::sort(queue, {}, [&](Entity player) {
    return std::pair(-std::int64_t{player_state_of(level, player).standing.score}, player.slot);
  });
  return queue;
}

void serve_health(Level& level, Entity self, Entity /*player*/) {
  Store& store = level.get<HealthStore>(self);
  for (const Entity player : queue_at(level, self, store)) {
    const int amount = std::min(on_offer(level, self, store), health_limit(level, player) - level.health(player));
    if (amount > 0 && heal(level, player, amount)) change_stock(level, self, store, -amount);
  }
}

void serve_ammo(Level& level, Entity self, Entity /*player*/) {
  Store& store = level.get<AmmoStore>(self);
  for (const Entity player : queue_at(level, self, store)) {
    if (store.ration <= 0 || on_offer(level, self, store) < store.ration) return;
    if (give_ammo(level, player, store.ration)) change_stock(level, self, store, -store.ration);
  }
}

template <class Kind>
void refill(Level& level, Entity self) {
  const Store& store = level.get<Kind>(self);
  change_stock(level, self, store, store.ration);
  level.think(self, Kind::refill_period);
}

template <class Kind>
void find_cabinet(Level& level, Entity self) {
  Store& store = level.get<Kind>(self);
  store.cabinet = first_target(level, self);
  if (store.capacity != 0) level.think(self, refill<Kind>, settling_frame);
}

template <class Kind>
void spawn_store(Level& level, Entity self) {
  const Store& store = level.get<Kind>(self);
  set_up_trigger(level, self);
  level.set_health(self, store.capacity);
  if (!level.target(self).empty()) return level.think(self, settling_frame);
  if (store.capacity != 0) level.think(self, refill<Kind>, Kind::refill_period);
}

template <class Kind>
void declare_store(Registry& registry, const std::string& name, std::string help, Touch serve) {
  registry.add(name + ".refill", refill<Kind>);
  registry.add({.name = name,
                .help = std::move(help) + " It may target a cabinet, which shows its stock.",
                .shape = Shape::brush,
                .parts = {part<Kind>},
                .spawn = spawn_store<Kind>,
                .think = find_cabinet<Kind>,
                .touch = serve});
}

void spawn_cabinet(Level& level, Entity self) {
  show_model(level, self, "");
  make_solid(level, self, cabinet_box);
}

}  // namespace

void declare_supplies(Registry& registry) {
  declare_store<HealthStore>(registry, "trigger_heal", "Heals the players inside.", serve_health);
  declare_store<AmmoStore>(registry, "trigger_ammo", "Gives the players inside ammunition.", serve_ammo);
  for (const char* name : {"misc_cabinet_health", "misc_cabinet_supply"}) {
    registry.add({.name = name,
                  .help = "Solid shelves that show the stock of the trigger that targets them.",
                  .parts = {part<Cabinet>},
                  .spawn = spawn_cabinet});
  }
}

}  // namespace gentity::et
