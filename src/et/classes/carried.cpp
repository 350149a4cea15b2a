#include "et/classes/carried.hpp"

#include <utility>

#include "et/classes/classes.hpp"
#include "et/classes/items.hpp"
#include "et/common_keys.hpp"
#include "et/entity_state.hpp"
#include "et/player.hpp"
#include "et/round.hpp"
#include "et/script/events.hpp"
#include "et/team.hpp"
#include "game/classes/classes.hpp"
#include "game/items.hpp"

namespace gentity::et {
namespace {

constexpr int points_for_taking = 10;

/// What is carried. It passes from the objective to its thief, and from them to the copy that they drop.
struct Loot {
  Team owner = Team::free;  ///< `Team::free` is nothing.
  Entity home;
  int speed_percent = 100;
  std::string name;

  void declare(Fields& fields) {
    fields.state("owner", owner);
    fields.state("home", home);
    fields.state("speed_percent", speed_percent);
    fields.state("name", name);
  }
};

struct Objective {
  static constexpr std::string_view part_name = "carried_objective";

  int speed_percent = 100;
  int stock = 1;
  Loot loot;

  void declare(Fields& fields) {
    fields.key("speedscale", speed_percent, "Its carrier's speed, in per cent.", Zero::is_default);
    fields.key("count", stock, "How many can be taken.", Zero::is_default);
    fields.state("loot", loot);
  }
};

struct Carrier {
  static constexpr std::string_view part_name = "carrier";

  Loot loot;

  void declare(Fields& fields) { fields.state("loot", loot); }
};

struct Delivery {
  static constexpr std::string_view part_name = "delivery";
  static constexpr std::uint32_t accepts_red = 1;
  static constexpr std::uint32_t accepts_blue = 2;
  static constexpr std::uint32_t keeps_it = 4;

  int score = 20;

  void declare(Fields& fields) { fields.key("score", score, "Points for the carrier."); }
};

Loot take_from(Level& level, Entity player) {
  auto* carrier = level.find<Carrier>(player);
  return carrier != nullptr ? std::exchange(carrier->loot, {}) : Loot{};
}

void tell_home(Level& level, const Loot& loot, std::string_view news) {
  raise_event(level, loot.home, ScriptEvent::trigger, news);
}

void tell_manager(Level& level, Team team, std::string_view news) {
  const std::string trigger = (team == axis ? "axis_object_" : "allied_object_") + std::string(news);
  raise_event(level, game_manager(level), ScriptEvent::trigger, trigger);
}

void restock(Level& level, Entity home) {
  auto* objective = level.find<Objective>(home);
  if (objective != nullptr && ++objective->stock == 1) reveal_pickup(level, home);
}

void go_home(Level& level, const Loot& loot) {
  level.log("return", loot.home, loot.name);
  tell_home(level, loot, "returned");
  restock(level, loot.home);
  tell_manager(level, loot.owner, "returned");
}

void expire(Level& level, Entity copy) {
  const Loot loot = level.get<Objective>(copy).loot;
  level.free(copy);
  go_home(level, loot);
}

void recover(Level& level, Entity copy, Entity player) {
  const Loot loot = level.get<Objective>(copy).loot;
  play_pickup_sound(level, copy, player);
  level.free(copy);
  level.log("return", player, loot.name);
  add_score(level, player, points_for_taking);
  tell_manager(level, loot.owner, "returned");
  tell_home(level, loot, "returned");
  restock(level, loot.home);
}

void steal(Level& level, Entity self, Entity player) {
  auto& objective = level.get<Objective>(self);
  const Loot loot = objective.loot;
  const bool at_home = self == loot.home;
  const bool was_last = --objective.stock <= 0;
  level.log("steal", player, loot.name);
  add_score(level, player, points_for_taking);
  play_pickup_sound(level, self, player);
  tell_manager(level, loot.owner, "stolen");
  if (at_home) tell_home(level, loot, "stolen");
  end_disguise(level, player);
  level.add<Carrier>(player).loot = loot;

  if (was_last && level.alive(self)) {
    hide_item(level, self);
    level.link(self);
    level.fire_targets(self, player);
    if (!at_home) level.free(self);
  }
  // The script's reply may have killed the thief.
  if (!is_standing(level, player)) drop_objective(level, player);
}

void touch_objective(Level& level, Entity self, Entity player) {
  if (!is_in_play(level, self) || !is_standing(level, player) || carries_objective(level, player)) return;
  if (round_of(level).intermission) return;
  const auto& objective = level.get<Objective>(self);
  if (team_of(level, player) != objective.loot.owner) {
    if (objective.stock > 0) steal(level, self, player);
  } else if (self != objective.loot.home) {
    recover(level, self, player);
  }
}

template <Team owner>
void spawn_objective(Level& level, Entity self) {
  auto& objective = level.get<Objective>(self);
  const auto* message = level.find<Message>(self);
  objective.loot = {.owner = owner,
                    .home = self,
                    .speed_percent = objective.speed_percent,
                    .name = message != nullptr ? message->text : "the objective"};
  level.think(self, 2 * settling_frame);
}

bool accepts(const Level& level, Entity self, Entity player) {
  if (!is_in_play(level, self) || !carries_objective(level, player)) return false;
  const Team owner = level.get<Carrier>(player).loot.owner;
  return has_flag(level, self, owner == axis ? Delivery::accepts_red : Delivery::accepts_blue);
}

void deliver(Level& level, Entity self, Entity player, const Loot& loot) {
  level.log("deliver", player, loot.name);
  add_score(level, player, level.get<Delivery>(self).score);
  raise_event(level, self, ScriptEvent::death);
  tell_home(level, loot, "captured");
}

void deliver_once(Level& level, Entity self, Entity player) {
  if (!accepts(level, self, player)) return;
  const Loot loot = level.get<Carrier>(player).loot;
  if (has_flag(level, self, Delivery::keeps_it)) take_from(level, player);
  level.on_touch(self, nullptr);
  level.think(self, remove_self, settling_frame);
  deliver(level, self, player, loot);
}

void deliver_any(Level& level, Entity self, Entity player) {
  if (accepts(level, self, player)) deliver(level, self, player, take_from(level, player));
}

Class objective_class(std::string name, const std::string& whose, Think spawn) {
  Class objective = pickup_class(std::move(name), whose +
                                                      " Its `message` names it, and its script gets the triggers "
                                                      "`stolen`, `dropped`, `returned` and `captured`.");
  objective.parts.push_back(part<Objective>);
  objective.spawn = spawn;
  objective.touch = touch_objective;
  return objective;
}

Class delivery_class(std::string name, const std::string& how_often, Touch touch) {
  return {.name = std::move(name),
          .help = "Where a stolen objective is delivered, " + how_often + ". Its script gets `death`.",
          .shape = Shape::brush,
          .parts = {part<Delivery>},
          .spawnflags = {{Delivery::accepts_red, "red_flag", "Accepts the Axis' objectives."},
                         {Delivery::accepts_blue, "blue_flag", "Accepts the Allies' objectives."}},
          .spawn = spawn_plain_trigger,
          .touch = touch};
}

}  // namespace

void declare_carried_objectives(Registry& registry) {
  registry.add(part<Carrier>);
  registry.add("carried_objective.expire", expire);
  registry.add(objective_class("team_CTF_redflag", "What the Allies steal from the Axis.", spawn_objective<axis>));
  registry.add(objective_class("team_CTF_blueflag", "What the Axis steal from the Allies.", spawn_objective<allies>));
  registry.add(delivery_class("trigger_flagonly_multiple", "any number of times", deliver_any));
  Class once = delivery_class("trigger_flagonly", "once", deliver_once);
  once.spawnflags.push_back({Delivery::keeps_it, "kill_flag", "Takes it from the carrier, who otherwise keeps it."});
  registry.add(std::move(once));
}

bool carries_objective(const Level& level, Entity player) {
  const auto* carrier = level.find<Carrier>(player);
  return carrier != nullptr && carrier->loot.owner != Team::free;
}

float carrier_speed_scale(const Level& level, Entity player) {
  const auto* carrier = level.find<Carrier>(player);
  return carrier != nullptr ? static_cast<float>(carrier->loot.speed_percent) / 100 : 1;
}

void drop_objective(Level& level, Entity player) {
  const Loot loot = take_from(level, player);
  if (loot.owner == Team::free) return;
  level.log("drop", player, loot.name);
  const Entity copy = level.spawn(loot.owner == axis ? Symbol("team_CTF_redflag") : Symbol("team_CTF_blueflag"),
                                  level.shared(player).origin);
  if (!level.alive(copy)) return go_home(level, loot);

  level.get<Objective>(copy).loot = loot;
  if (const auto* original = level.find<Pickup>(loot.home)) level.get<Pickup>(copy) = *original;
  throw_pickup(level, copy, {});
  level.think(copy, expire, dropped_item_life);
  // This one trigger is named for the team that lost its grip, not for the owner.
  tell_manager(level, enemy_of(loot.owner), "dropped");
  tell_home(level, loot, "dropped");
}

void confiscate_objective(Level& level, Entity player) { restock(level, take_from(level, player).home); }

bool recall(Level& level, Entity object) {
  const auto* objective = level.find<Objective>(object);
  if (objective == nullptr) return false;
  if (objective->loot.home != object) expire(level, object);
  return true;
}

}  // namespace gentity::et
