#include "chaos/mischief.hpp"

#include <fmt/core.h>

#include "engine/core/keys.hpp"
#include "engine/level/level_state.hpp"
#include "fuzz/target.hpp"
#include "gentity/missile.hpp"

namespace gentity::test {
namespace {

constexpr int clients = 4;
constexpr std::array names{"a", "b", "C", "d", "cart", "nest", "gate", "hut_door"};

auto one_of(Random& random, const auto& choices) { return choices[random.pick(std::size(choices))]; }
template <class T>
T one_of(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.pick(choices.size())];
}
bool one_in(Random& random, std::size_t count) { return random.pick(count) == 0; }
int below(Random& random, int count) { return static_cast<int>(random.pick(count)); }

/// In a corner of the yard, so that things meet.
Vec3 random_place(Random& random) {
  return {-900 + 400 * random.unit(), -700 + 400 * random.unit(), 90 * random.unit()};
}

Vec3 random_direction(Random& random) {
  return Vec3{random.unit(), random.unit(), random.unit()} - Vec3{0.5F, 0.5F, 0.5F};
}

Entity random_entity(const Level& level, Random& random) {
  const std::vector<Entity> all = level.entities();
  return all.empty() || one_in(random, 50) ? world_entity : one_of(random, all);
}

const Class& random_class(const Level& level, Random& random) {
  const Definitions& definitions = definitions_of(level);
  if (one_in(random, 5)) return definitions.class_at(definitions.find_class("imp"));
  // Most classes are items, which are much alike.
  const Class* found = nullptr;
  do {
    found = &definitions.classes()[random.pick(definitions.classes().size())];
  } while ((found->name.starts_with("weapon_") || found->name.starts_with("ammo_")) && !one_in(random, 4));
  return *found;
}

std::string text_of(Vec3 point) { return fmt::format("{} {} {}", point.x, point.y, point.z); }

std::string random_value(KeyDescription::Kind kind, Random& random) {
  if (kind == KeyDescription::Kind::text) return one_of(random, names);
  if (kind == KeyDescription::Kind::vector) return text_of(random_place(random));
  if (one_in(random, 6)) return one_of(random, fuzz::awkward_numbers());
  return one_of(random, {"0", "-1", "0.1", "1", "2", "90", "1000"});
}

std::vector<KeyValue> random_keys(const Level& level, Random& random) {
  const Class& chosen = random_class(level, random);
  std::vector<KeyValue> keys{{"classname", chosen.name}};
  const auto maybe = [&](std::string key, std::string value) {
    if (!one_in(random, 3)) keys.push_back({std::move(key), std::move(value)});
  };
  maybe("targetname", one_of(random, names));
  maybe("target", one_of(random, names));
  maybe("health", one_of(random, {"1", "50"}));
  maybe("spawnflags", std::to_string(below(random, 1 << below(random, 12))));
  if (one_in(random, 4)) maybe("scriptname", one_of(random, names));
  if (chosen.shape == Shape::brush) {
    keys.push_back({"model", fmt::format("*{}", 1 + below(random, space_of(level).world().model_count() - 1))});
  } else {
    keys.push_back({"origin", text_of(random_place(random))});
  }
  for (const PartType& type : chosen.parts) {
    for (const KeyDescription& key : describe_keys(type)) {
      if (one_in(random, 3)) keys.push_back({key.name, random_value(key.kind, random)});
    }
  }
  return keys;
}

void meddle(Level& level, Entity self, Entity other);

void imp_thinks(Level& level, Entity self) {
  level.think(self, Time(below(level.random(), 600)));
  meddle(level, self, self);
}
void imp_goes(Level& level, Entity self) { meddle(level, self, self); }
void imp_is_used(Level& level, Entity self, Entity other, Entity /*activator*/) { meddle(level, self, other); }
void imp_is_hurt(Level& level, Entity self, const Hit& hit) { meddle(level, self, hit.inflictor); }

void set_up_imp(Level& level, Entity self) {
  level.shared(self).box = grown({}, 20);
  level.shared(self).contents = one_in(level.random(), 2) ? contents::trigger : contents::body;
  level.set_health(self, 200);
  level.set(self, Trait::damageable);
  level.link(self);
  imp_thinks(level, self);
}

/// So that the game's own code, in the middle of its work, runs into mischief too.
void possess(Level& level, Entity victim) {
  switch (level.random().pick(victim.slot < max_clients ? 2 : 5)) {
    case 0: return level.on_free(victim, imp_goes);
    case 1: return level.on_pain(victim, imp_is_hurt);
    case 2: return level.on_die(victim, imp_is_hurt);
    case 3: return level.on_use(victim, imp_is_used);
    default: return level.on_touch(victim, meddle);
  }
}

void throw_something(Level& level, Entity thrower) {
  Random& random = level.random();
  const Entity thrown = level.spawn("imp", random_place(random));
  if (!level.alive(thrown)) return;
  const Missile missile{.parent = thrower, .bounce = Bounce::half, .splash_damage = 60, .splash_radius = 150};
  const Vec3 velocity = random_direction(random) * 300;
  launch(
      level, thrown, missile,
      {.type = TrajectoryType::gravity, .time = level.now(), .base = level.shared(thrown).origin, .delta = velocity});
  if (one_in(random, 2)) level.think(thrown, explode, Time(below(random, 4000)));
}

/// With no keys. The draws are in two statements, so that a seed means the same to every compiler.
void spawn_bare(Level& level) {
  const std::string& classname = random_class(level, level.random()).name;
  level.spawn(classname, random_place(level.random()));
}

void try_what_callbacks_may_not(Level& level) {
  const std::array<std::function<void()>, 4> deeds{[&] { std::ignore = level.save(); }, [&] { level.restore(""); },
                                                   [&] { level.apply(input::Pause{}); }, [&] { level.frame(); }};
  bool refused = false;
  try {
    one_of(level.random(), deeds)();
  } catch (const std::logic_error& error) {
    refused = std::string_view(error.what()).ends_with("cannot be called from a callback");
  }
  fuzz::require(refused, "a callback cannot save, restore, pause or run the level");
}

void meddle(Level& level, Entity self, Entity other) {
  constexpr int deepest = 12;
  if (level_state(level).depth > deepest) return;
  Random& random = level.random();
  const Entity victim = one_of(random, {self, other, random_entity(level, random)});
  if (!level.alive(victim)) return;
  switch (random.pick(16)) {
    case 0: level.spawn_from_keys(random_keys(level, random)); break;
    case 1: spawn_bare(level); break;
    case 2:
    case 3: level.free(victim); break;
    case 4: level.use(victim, self, other); break;
    case 5: level.fire_targets(victim, other); break;
    case 6: level.damage(victim, {.amount = below(random, 300), .attacker = other, .inflictor = self}); break;
    case 7: level.damage({.center = random_place(random), .damage = 150, .radius = 200, .attacker = victim}); break;
    case 8: level.set_targetname(victim, one_of(random, names)); break;
    case 9: level.set_target(victim, one_of(random, names)); break;
    case 10:
      level.set_origin(victim, random_place(random));
      level.link(victim);
      break;
    case 11: level.unlink(victim); break;
    case 12: level.attach(self, victim, {0, 30, 0}); break;
    case 13: possess(level, victim); break;
    case 14: throw_something(level, victim); break;
    default: try_what_callbacks_may_not(level);
  }
}

Input random_join(const Level& level, int client, Random& random) {
  input::Join join{.client = client, .team = one_of(random, {Team::red, Team::blue})};
  if (level.map().game() == GameKind::et) {
    join.player_class = one_of(random, {"soldier", "medic", "engineer", "fieldops", "covertops"});
  }
  return join;
}

Input random_deed_of_player(const Level& level, int client, Random& random) {
  constexpr std::array arena_weapons{"rocket", "grenade", "hook", "prox", "bfg", "railgun", "nailgun", "shotgun"};
  constexpr std::array et_weapons{"dynamite", "landmine", "satchel", "panzerfaust", "flamethrower", "mortar", "pliers"};
  const bool et = level.map().game() == GameKind::et;
  switch (random.pick(12)) {
    case 0: return input::Leave{client};
    case 1: return input::ClientCommand{client, one_of(random, {"kill", "team spectator", "team red", "recharge"})};
    case 2:
    case 3: return input::Give{client, et ? one_of(random, et_weapons) : one_of(random, arena_weapons), 9};
    case 4:
    case 5:
      return input::Fire{
          client, et ? one_of(random, {"hand_grenade", "smoke_canister"}) : one_of(random, {"grenade", "rocket"}),
          random_place(random), random_direction(random)};
    case 6:
    case 7: return input::Place{client, random_place(random) + Vec3{0, 0, 24}};
    default: {
      const SharedState& visited = level.shared(random_entity(level, random));
      return input::Place{client, visited.origin + center(visited.box)};
    }
  }
}

}  // namespace

void declare_imp(Registry& registry) {
  registry.add({.name = "imp",
                .spawn = set_up_imp,
                .free = imp_goes,
                .think = imp_thinks,
                .touch = meddle,
                .use = imp_is_used,
                .pain = imp_is_hurt,
                .die = imp_is_hurt});
}

Input random_input(const Level& level, Random& random) {
  const int client = below(random, clients);
  if (level.paused() && one_in(random, 3)) return input::Pause{false};
  if (one_in(random, 60)) return input::Pause{true};
  if (one_in(random, 3)) {
    return level.player(client) ? random_deed_of_player(level, client, random) : random_join(level, client, random);
  }
  const Entity entity = random_entity(level, random);
  const Entity culprit = one_in(random, 3) ? random_entity(level, random) : level.player(client);
  switch (random.pick(8)) {
    case 0: return input::Remove{entity};
    case 1:
    case 2: return input::Use{entity, culprit};
    case 3:
    case 4:
      return input::Damage{entity, below(random, 400), culprit, one_of(random, {Means::unknown, Means::dynamite})};
    default: return input::Spawn{random_keys(level, random)};
  }
}

Command random_command(const Level& level, Random& random) {
  const auto turns = [&] { return static_cast<std::uint16_t>(random.next()); };
  const auto push = [&] { return one_of<std::int8_t>(random, {-127, 0, 0, 127}); };
  return {.time = level.next_frame_time(),
          .angles = {turns(), turns(), 0},
          .buttons = one_of<std::uint16_t>(random, {0, button::attack, button::attack, button::activate, turns()}),
          .weapon = static_cast<std::uint8_t>(below(random, 64)),
          .forward = push(),
          .right = push(),
          .up = push()};
}

}  // namespace gentity::test
