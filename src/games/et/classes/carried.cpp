#include "games/et/classes/carried.hpp"

#include <utility>

#include "engine/level/callbacks.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/client.hpp"
#include "engine/level/items.hpp"
#include "engine/level/spawn.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/item_table.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/log.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/objectives/objective_list.hpp"
#include "games/et/player.hpp"
#include "games/et/players/rewards.hpp"
#include "games/et/queries.hpp"
#include "games/et/round.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/events.hpp"
#include "games/et/shown/popups.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int points_for_taking = 10;
constexpr int full_speed = 100;
/// How long an objective stays hidden after a theft that leaves some of its stock.
constexpr Time restock_delay = 1000ms;

/// The objective that is being carried. This passes from the stand to the thief, and from them to the copy that they
/// drop.
struct CarriedObjective {
  Team owner = Team::free;  ///< `Team::free` means that nothing is carried.
  Entity home;
  int speed_percent = full_speed;
  std::string name;

  void declare(Fields& fields) {
    fields.state("owner", owner);
    fields.state("home", home);
    fields.state("speed_percent", speed_percent);
    fields.state("name", name);
    fields.digest(owner, home.slot);
  }
};

struct ObjectiveItem {
  static constexpr std::string_view part_name = "carried_objective";

  int speed_percent = full_speed;
  int stock = 1;
  CarriedObjective carried;

  void declare(Fields& fields) {
    fields.key("speedscale", speed_percent, "The speed, in per cent, of a thief who takes it from here.",
               Zero::is_default);
    fields.key("count", stock, "How many can be taken, one a second.", Zero::is_default);
    fields.state("loot", carried);
    fields.digest(stock);
  }
};

struct ObjectiveCarrier {
  static constexpr std::string_view part_name = "carrier";

  CarriedObjective carried;
  Time taken_at{};
  Time takes_none_until{};  ///< After throwing one, so that it is not taken straight back.

  void declare(Fields& fields) {
    fields.state("loot", carried);
    fields.state("taken_at", taken_at);
    fields.state("takes_none_until", takes_none_until);
  }
};

struct CaptureZone {
  static constexpr std::string_view part_name = "delivery";
  static constexpr std::uint32_t accepts_red = 1;
  static constexpr std::uint32_t accepts_blue = 2;
  static constexpr std::uint32_t keeps_it = 4;

  int score = 20;

  void declare(Fields& fields) { fields.key("score", score, "Points for the carrier."); }
};

CarriedObjective take_carried_objective(Level& level, Entity player) {
  auto* carrier = level.find<ObjectiveCarrier>(player);
  return carrier != nullptr ? std::exchange(carrier->carried, {}) : CarriedObjective{};
}

void trigger_stand(Level& level, const CarriedObjective& carried, std::string_view what) {
  raise_event(level, carried.home, ScriptEvent::trigger, what);
}

void trigger_game_manager(Level& level, Team team, std::string_view what) {
  const std::string trigger = (team == axis ? "axis_object_" : "allied_object_") + std::string(what);
  raise_event(level, game_manager(level), ScriptEvent::trigger, trigger);
}

/// By owner: the Axis, the Allies.
struct ObjectivesAway {
  std::array<int, 2> carried{};
  int teams = 0;  ///< The bits by which clients know whose objectives are carried or dropped.
};

ObjectivesAway objectives_away(const Level& level) {
  constexpr std::array team_bits{32, 64};
  ObjectivesAway away;
  for (const Entity entity : level.entities()) {
    const auto* carrier = level.find<ObjectiveCarrier>(entity);
    const auto* copy = level.find<ObjectiveItem>(entity);
    const bool is_dropped = copy != nullptr && copy->carried.home != entity && copy->stock > 0;
    const Team owner = carrier != nullptr ? carrier->carried.owner : is_dropped ? copy->carried.owner : Team::free;
    if (owner == Team::free) continue;
    away.teams |= team_bits.at(owner == axis ? 0 : 1);
    away.carried.at(owner == axis ? 0 : 1) += carrier != nullptr ? 1 : 0;
  }
  return away;
}

void show_objectives_away(Level& level, const ObjectivesAway& away) {
  if (const Entity status = event_for_all(level, Event::objective_status, away.teams)) {
    level.add<NetExtras>(status) = {.other_number = away.carried[0], .other_number2 = away.carried[1]};
  }
}

void show_objectives_away(Level& level) { show_objectives_away(level, objectives_away(level)); }

void announce_return(Level& level, const CarriedObjective& carried) {
  popup_objective(level, carried.name, carried.owner, true);
  log_popup(level, carried.owner, "returned", carried.name);
}

void announce_theft(Level& level, Entity self, Entity player, const CarriedObjective& carried) {
  log_item(level, player, level.classname(self));
  log_popup(level, enemy_of(carried.owner), "stole", carried.name);
  center_print(level, player, "You picked up the objective!");
  play_pickup_sound(level, self, player);
  popup_objective(level, carried.name, enemy_of(carried.owner), false);
  event_for_all(level, Event::global_item_pickup, sent_item_number(level.classname(self)), level.shared(self).origin);
}

void restock(Level& level, Entity home) {
  auto* objective = level.find<ObjectiveItem>(home);
  if (objective == nullptr) return;
  if (++objective->stock == 1) reveal_pickup(level, home);
  level.add<NetExtras>(home).density = objective->stock;
  show_objectives_away(level);
}

void return_to_stand(Level& level, const CarriedObjective& carried) {
  level.log("return", carried.home, carried.name);
  announce_return(level, carried);
  trigger_stand(level, carried, "returned");
  restock(level, carried.home);
  trigger_game_manager(level, carried.owner, "returned");
  raise_deed(level, DeedKind::returned, {}, carried.home);
}

void expire_dropped_objective(Level& level, Entity copy) {
  const CarriedObjective carried = level.get<ObjectiveItem>(copy).carried;
  level.free(copy);
  return_to_stand(level, carried);
}

void return_by_touch(Level& level, Entity copy, Entity player) {
  const CarriedObjective carried = level.get<ObjectiveItem>(copy).carried;
  level.free(copy);
  level.log("return", player, carried.name);
  announce_return(level, carried);
  add_objective_points(level, player, points_for_taking);
  earn_for_objective(level, player, reward::objective_returned);
  trigger_game_manager(level, carried.owner, "returned");
  trigger_stand(level, carried, "returned");
  restock(level, carried.home);
  raise_deed(level, DeedKind::returned, player, carried.home);
}

void steal(Level& level, Entity self, Entity player) {
  auto& objective = level.get<ObjectiveItem>(self);
  CarriedObjective carried = objective.carried;
  const bool at_home = self == carried.home;
  if (!at_home) carried.speed_percent = full_speed;
  // The think is set before the script runs, so that a `remove` or `kill` there prevails.
  if (--objective.stock > 0) {
    level.think(self, reveal_pickup, restock_delay);
  } else {
    level.cancel_think(self);
  }
  level.log("steal", player, carried.name);
  add_objective_points(level, player, points_for_taking);
  if (at_home) earn_for_objective(level, player, reward::objective_stolen);
  level.add<NetExtras>(self).density = objective.stock;
  announce_theft(level, self, player, carried);
  trigger_game_manager(level, carried.owner, "stolen");
  if (at_home) trigger_stand(level, carried, "stolen");
  end_disguise(level, player);
  level.add<ObjectiveCarrier>(player) = {.carried = carried, .taken_at = level.now()};
  show_objectives_away(level);

  if (level.alive(self)) {
    hide_item(level, self);
    level.link(self);
    level.fire_targets(self, player);
    if (!at_home) level.free(self);
  }
  raise_deed(level, DeedKind::steal, player, carried.home);
  // The script's reply may have killed the thief.
  if (!is_standing(level, player)) drop_objective(level, player);
}

void touch_objective(Level& level, Entity self, Entity player) {
  if (level.player_state(player) == nullptr) return;
  if (!is_in_play(level, self) || !is_standing(level, player) || carries_objective(level, player)) return;
  if (round_of(level).intermission || is_before_play(level)) return;
  const auto* carrier = level.find<ObjectiveCarrier>(player);
  if (carrier != nullptr && level.now() < carrier->takes_none_until) return;
  const auto& objective = level.get<ObjectiveItem>(self);
  if (team_of(level, player) != objective.carried.owner) {
    if (objective.stock > 0 && allows_pickup(level, self, player)) steal(level, self, player);
  } else if (self != objective.carried.home) {
    return_by_touch(level, self, player);
  }
}

template <Team owner>
void spawn_objective(Level& level, Entity self) {
  auto& objective = level.get<ObjectiveItem>(self);
  const auto* message = level.find<MessageKey>(self);
  objective.carried = {.owner = owner,
                       .home = self,
                       .speed_percent = objective.speed_percent,
                       .name = message != nullptr ? message->text : "the objective"};
  level.add<NetExtras>(self).density = objective.stock;
  level.think(self, 2 * stock_frame_time);
}

bool accepts_carrier(const Level& level, Entity self, Entity player) {
  if (!is_in_play(level, self) || !carries_objective(level, player)) return false;
  const Team owner = level.get<ObjectiveCarrier>(player).carried.owner;
  return has_flag(level, self, owner == axis ? CaptureZone::accepts_red : CaptureZone::accepts_blue);
}

void deliver(Level& level, Entity self, Entity player, const CarriedObjective& carried) {
  level.log("deliver", player, carried.name);
  add_objective_points(level, player, level.get<CaptureZone>(self).score);
  earn_for_objective(level, player, reward::objective_delivered);
  raise_event(level, self, ScriptEvent::death);
  trigger_stand(level, carried, "captured");
  show_objectives_away(level);
  raise_deed(level, DeedKind::deliver, player, carried.home);
}

void deliver_once(Level& level, Entity self, Entity player) {
  if (level.player_state(player) == nullptr) return;
  if (!accepts_carrier(level, self, player)) return;
  const CarriedObjective carried = level.get<ObjectiveCarrier>(player).carried;
  if (has_flag(level, self, CaptureZone::keeps_it)) take_carried_objective(level, player);
  level.on_touch(self, nullptr);
  level.think(self, remove_self, stock_frame_time);
  deliver(level, self, player, carried);
}

void deliver_any(Level& level, Entity self, Entity player) {
  if (level.player_state(player) == nullptr) return;
  if (accepts_carrier(level, self, player)) deliver(level, self, player, take_carried_objective(level, player));
}

void let_go(Level& level, Entity player, Vec3 from, Vec3 velocity) {
  const CarriedObjective carried = take_carried_objective(level, player);
  if (carried.owner == Team::free) return;
  level.log("drop", player, carried.name);
  const Entity copy =
      spawn_unfinished(level, carried.owner == axis ? Symbol("team_CTF_redflag") : Symbol("team_CTF_blueflag"), from);
  if (!level.alive(copy)) return return_to_stand(level, carried);

  level.get<ObjectiveItem>(copy).carried = carried;
  if (const auto* original = level.find<PickupKeys>(carried.home)) level.get<PickupKeys>(copy) = *original;
  throw_pickup(level, copy, velocity);
  level.net(copy).other = carried.home;
  level.net(copy).apos.base.y = std::trunc(player_state_of(level, player).view_angles.y);
  level.add<NetExtras>(copy).density = 1;
  level.think(copy, expire_dropped_objective, dropped_item_life);
  show_objectives_away(level);
  // Unlike the other triggers, this one is named for the carrier's team and not the owner's.
  trigger_game_manager(level, enemy_of(carried.owner), "dropped");
  trigger_stand(level, carried, "dropped");
  raise_deed(level, DeedKind::drop, player, carried.home);
}

Class objective_class(std::string name, const std::string& whose, Think spawn) {
  Class objective =
      pickup_class(std::move(name),
                   whose +
                       " It fires its targets at each theft. Its `message` names it, and its script gets the triggers "
                       "`stolen`, `dropped`, `returned` and `captured`.");
  objective.parts.push_back(part<ObjectiveItem>);
  objective.spawn = spawn;
  objective.touch = touch_objective;
  return objective;
}

Class delivery_class(std::string name, const std::string& how_often, Touch touch) {
  return {.name = std::move(name),
          .help = "Where a stolen objective is delivered, " + how_often + ". Its script gets `death`.",
          .shape = Shape::brush,
          .parts = {part<CaptureZone>},
          .spawnflags = {{CaptureZone::accepts_red, "red_flag", "Accepts the Axis' objectives."},
                         {CaptureZone::accepts_blue, "blue_flag", "Accepts the Allies' objectives."}},
          .spawn = spawn_plain_trigger,
          .touch = touch};
}

}  // namespace

void declare_carried_objectives(Registry& registry) {
  registry.add(part<ObjectiveCarrier>);
  registry.add("carried_objective.expire", expire_dropped_objective);
  registry.add(objective_class("team_CTF_redflag", "What the Allies steal from the Axis.", spawn_objective<axis>));
  registry.add(objective_class("team_CTF_blueflag", "What the Axis steal from the Allies.", spawn_objective<allies>));
  registry.add(delivery_class("trigger_flagonly_multiple", "any number of times", deliver_any));
  Class once = delivery_class("trigger_flagonly", "once", deliver_once);
  once.spawnflags.push_back({CaptureZone::keeps_it, "kill_flag", "Takes it from the carrier, who otherwise keeps it."});
  registry.add(std::move(once));
}

bool is_on_stand(const Level& level, Entity objective) {
  const auto* own = level.find<ObjectiveItem>(objective);
  return own == nullptr || own->stock > 0;
}

std::vector<Entity> carriers_and_dropped_copies(const Level& level, Entity objective) {
  std::vector<Entity> places = level.entities();
  std::erase_if(places, [&](Entity entity) {
    if (const auto* carrier = level.find<ObjectiveCarrier>(entity)) return carrier->carried.home != objective;
    const auto* copy = level.find<ObjectiveItem>(entity);
    return copy == nullptr || copy->carried.home != objective || entity == objective;
  });
  return places;
}

std::optional<Objective> describe_carried_objective(const Level& level, Entity entity) {
  const auto* own = level.find<ObjectiveItem>(entity);
  if (own == nullptr || own->carried.home != entity) return std::nullopt;
  const std::vector<Entity> away = carriers_and_dropped_copies(level, entity);
  return Objective{.entity = entity,
                   .kind = ObjectiveKind::carried,
                   .name = own->carried.name,
                   .team = own->carried.owner,
                   .on_stand = own->stock > 0,
                   .carrier = !away.empty() && is_player(level, away.front()) ? away.front() : Entity{}};
}

bool return_objective(Level& level, Entity stand) {
  if (!describe_carried_objective(level, stand)) return false;
  const std::vector<Entity> away = carriers_and_dropped_copies(level, stand);
  for (const Entity place : away) {
    const CallScope nested(level);
    if (carries_objective(level, place)) {
      return_to_stand(level, take_carried_objective(level, place));
    } else {
      recall(level, place);
    }
  }
  return !away.empty();
}

bool carries_objective(const Level& level, Entity player) {
  const auto* carrier = level.find<ObjectiveCarrier>(player);
  return carrier != nullptr && carrier->carried.owner != Team::free;
}

float carrier_speed_scale(const Level& level, Entity player) {
  const auto* carrier = level.find<ObjectiveCarrier>(player);
  return carrier != nullptr ? static_cast<float>(carrier->carried.speed_percent) / 100 : 1;
}

Team carried_objective_owner(const Level& level, Entity player) {
  const auto* carrier = level.find<ObjectiveCarrier>(player);
  return carrier != nullptr ? carrier->carried.owner : Team::free;
}

void drop_objective(Level& level, Entity player) {
  if (carries_objective(level, player)) let_go(level, player, level.shared(player).origin, {});
}

bool toss_objective(Level& level, Entity player) {
  constexpr Time least_held = 3s;
  constexpr Time pause_before_retaking = 2s;
  constexpr float reach = 36;
  constexpr float speed = 96;
  constexpr Vec3 hand_height{0, 0, 24};
  if (!carries_objective(level, player)) return false;
  auto& carrier = level.get<ObjectiveCarrier>(player);
  if (level.now() - carrier.taken_at < least_held) return false;
  carrier.takes_none_until = level.now() + pause_before_retaking;

  const PlayerState& state = player_state_of(level, player);
  const Vec3 forward = axes_of({0, state.view_angles.y, 0}).forward;
  const Sweep arm{state.origin, state.origin + hand_height + forward * reach, pickup_box, mask::solid};
  let_go(level, player, level.trace(arm, player).end, forward * speed);
  return true;
}

void remind_of_objectives(Level& level) {
  if (const ObjectivesAway away = objectives_away(level); away.teams != 0) show_objectives_away(level, away);
}

void confiscate_objective(Level& level, Entity player) { restock(level, take_carried_objective(level, player).home); }

bool recall(Level& level, Entity object) {
  const auto* objective = level.find<ObjectiveItem>(object);
  if (objective == nullptr) return false;
  if (objective->carried.home != object) expire_dropped_objective(level, object);
  return true;
}

std::vector<ClassEvent> carried_objective_events() {
  return {
      {{"team_CTF_redflag", "team_CTF_blueflag"},
       ScriptEvent::trigger,
       "That happens to the objective.",
       {"stolen", "dropped", "returned", "captured"}},
      {{"trigger_flagonly", "trigger_flagonly_multiple"}, ScriptEvent::death, "An objective is delivered to it."},
  };
}

}  // namespace gentity::et
