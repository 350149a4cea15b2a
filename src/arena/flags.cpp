#include "arena/flags.hpp"

#include <fmt/core.h>

#include "arena/items.hpp"
#include "arena/match.hpp"
#include "arena/player.hpp"
#include "arena/prints.hpp"
#include "game/lookup.hpp"

namespace gentity::arena {
namespace {

constexpr Time dropped_flag_waits = 30s;
constexpr Time assist_window = 10s;
constexpr Time revenge_window = 8s;
constexpr Time standoff_silence = 10s;
constexpr float defence_radius = 1000;

enum class FlagStatus : std::uint8_t { at_base, taken, dropped };

struct Flag {
  FlagStatus status = FlagStatus::at_base;
  std::vector<Entity> items;         ///< The one on the map, and dropped copies.
  std::optional<Time> announced_at;  ///< When its taking was last heard.

  void declare(Fields& fields) {
    fields.state("status", status);
    fields.state("items", items);
    fields.state("announced_at", announced_at);
  }
};

/// On the world.
struct Flags {
  static constexpr std::string_view part_name = "flags";

  Flag red;
  Flag blue;

  void declare(Fields& fields) {
    fields.state("red", red);
    fields.state("blue", blue);
  }
};

Team rival_of(Team team) { return team == Team::red ? Team::blue : Team::red; }
int powerup_of(Team team) { return team == Team::red ? powerup::red_flag : powerup::blue_flag; }
std::string_view name_of(Team team) { return team == Team::red ? "RED" : "BLUE"; }

Flag& flag_of(Level& level, Team team) {
  auto& flags = level.add<Flags>(world_entity);
  return team == Team::red ? flags.red : flags.blue;
}

/// Nothing unless it is one of the two flags of a flag match.
std::optional<Team> owner_of(const Level& level, Entity entity) {
  const auto* item = level.find<Item>(entity);
  if (item == nullptr || game_type(level) != GameType::capture_the_flag) return std::nullopt;
  const ItemType& type = item_types()[item->index];
  if (type.kind != ItemKind::team || (type.tag != powerup::red_flag && type.tag != powerup::blue_flag))
    return std::nullopt;
  return type.tag == powerup::red_flag ? Team::red : Team::blue;
}

/// The team whose flag a player carries.
std::optional<Team> carried_by(const Level& level, Entity player) {
  const PlayerState& state = player_state_of(level, player);
  if (has(state, powerup::red_flag)) return Team::red;
  if (has(state, powerup::blue_flag)) return Team::blue;
  return std::nullopt;
}

void set_status(Level& level, Team team, FlagStatus status) {
  flag_of(level, team).status = status;
  outbox_of(level).set_configstring(configstring::flag_status,
                                    fmt::format("{}{}", static_cast<int>(flag_of(level, Team::red).status),
                                                static_cast<int>(flag_of(level, Team::blue).status)));
}

/// The numbers of the log's `CTF` lines.
enum class Deed : std::uint8_t { took, captured, returned, killed_carrier };

/// `team` owns the flag, or had the carrier.
void announce(Level& level, Entity player, Deed deed, Team team, std::string_view words) {
  const std::string& name = level.get<Client>(player).name;
  print_to_all(level, fmt::format("{}^7 {}", name, words));
  outbox_of(level).print(
      fmt::format("CTF: {} {} {}: {} {}", player.slot, static_cast<int>(team), static_cast<int>(deed), name, words));
  level.log("announce", player, fmt::format("{} {}", name, words));
}

void reset(Level& level, Team team) {
  std::vector<Entity>& items = flag_of(level, team).items;
  for (const Entity item : std::vector(items)) {
    if (!level.alive(item)) continue;
    if (level.get<Item>(item).dropped) {
      level.free(item);
    } else {
      respawn_item(level, item);
    }
  }
  std::erase_if(items, [&](Entity item) { return !level.alive(item); });
  set_status(level, team, FlagStatus::at_base);
}

void send_home(Level& level, Team team) {
  reset(level, team);
  if (const std::optional<Vec3> base = flag_base(level, team)) {
    play_team_sound(level, *base, team == Team::red ? TeamSound::red_flag_returned : TeamSound::blue_flag_returned);
  }
}

void return_by_itself(Level& level, Team team) {
  send_home(level, team);
  const std::string news = fmt::format("The {} flag has returned!", name_of(team));
  print_to_all(level, news);
  level.log("announce", {}, news);
}

void give_up_waiting(Level& level, Entity self) { recall_flag(level, self); }

void award_assists(Level& level, Entity carrier, Vec3 base) {
  const Time elapsed = level.now() - clock_of(level).start;
  for_each_player(level, [&](Entity mate, Client& client) {
    auto& career = level.get<Career>(mate);
    if (!same_team(level, mate, carrier)) return career.hurt_carrier_at.reset();
    level.get<Life>(mate).must_gesture = true;
    if (mate == carrier) return;
    add_score(level, mate, base, 0);
    const auto assist = [&](Time when, int points) {
      if (when + assist_window <= elapsed) return;
      add_score(level, mate, base, points);
      ++client.state.standing.assists;
      show_award(level, mate, entity_flag::award_assist);
    };
    assist(career.returned_flag_at, 1);
    assist(career.killed_carrier_at, 2);
  });
}

void capture(Level& level, Entity own_flag, Entity carrier, Team team) {
  auto& client = level.get<Client>(carrier);
  const Vec3 base = level.shared(own_flag).origin;
  announce(level, carrier, Deed::captured, rival_of(team),
           fmt::format("captured the {} flag!", name_of(rival_of(team))));
  client.state.powerups.at(powerup_of(rival_of(team))) = 0ms;
  add_team_score(level, team, base);
  show_award(level, carrier, entity_flag::award_capture);
  ++client.state.standing.captures;
  add_score(level, carrier, base, 5);
  play_team_sound(level, base, team == Team::red ? TeamSound::red_captured : TeamSound::blue_captured);
  award_assists(level, carrier, base);
  reset(level, Team::red);
  reset(level, Team::blue);
  update_ranks(level);
}

void take(Level& level, Entity item, Entity player, Team owner) {
  auto& client = level.get<Client>(player);
  announce(level, player, Deed::took, owner, fmt::format("got the {} flag!", name_of(owner)));
  client.state.powerups.at(powerup_of(owner)) = Time::max();
  set_status(level, owner, FlagStatus::taken);
  add_score(level, player, level.shared(item).origin, 0);

  // In a standoff the flags change hands often, and the announcer keeps quiet.
  std::optional<Time>& announced_at = flag_of(level, owner).announced_at;
  const bool standoff = flag_of(level, rival_of(owner)).status != FlagStatus::at_base;
  if (standoff && announced_at.value_or(clock_of(level).start) > level.now() - standoff_silence) return;
  announced_at = level.now();
  play_team_sound(level, level.net(item).pos.base,
                  owner == Team::red ? TeamSound::red_flag_taken : TeamSound::blue_flag_taken);
}

void recover(Level& level, Entity item, Entity player, Team team) {
  add_score(level, player, level.shared(item).origin, 1);
  announce(level, player, Deed::returned, team, fmt::format("returned the {} flag!", name_of(team)));
  level.get<Career>(player).returned_flag_at = level.now() - clock_of(level).start;
  send_home(level, team);
}

bool defended_base_or_carrier(Level& level, Entity victim, Entity killer, Team team) {
  const std::optional<Vec3> base = flag_base(level, team);
  if (!base) return false;
  const Space& space = level.state().space;
  const Vec3 victim_at = level.shared(victim).origin;
  const Vec3 killer_at = level.shared(killer).origin;
  const auto near = [](Vec3 a, Vec3 b) { return length(a - b) < defence_radius; };
  if ((near(victim_at, *base) && space.in_sight(*base, victim_at)) ||
      (near(killer_at, *base) && space.in_sight(*base, killer_at))) {
    return true;
  }
  bool defended = false;
  for_each_player(level, [&](Entity mate, const Client& client) {
    // A spectator who follows the carrier has a copy of their state, flag and all.
    if (mate == killer || client.team != team || carried_by(level, mate) != rival_of(team)) return;
    // The stock game mixes up the distances in just this way.
    const Vec3 carrier_at = level.shared(mate).origin;
    defended = (near(killer_at, carrier_at) && space.in_sight(carrier_at, victim_at)) ||
               (near(killer_at, *base) && space.in_sight(carrier_at, killer_at));
  });
  return defended;
}

}  // namespace

void declare_flags(Registry& registry) {
  registry.add(part<Flags>);
  registry.add("flag.give_up_waiting", give_up_waiting);
}

void place_flag(Level& level, Entity item) {
  const std::optional<Team> owner = owner_of(level, item);
  if (!owner) return;
  flag_of(level, *owner).items.push_back(item);
  set_status(level, *owner, flag_of(level, *owner).status);
}

void flag_dropped(Level& level, Entity item) {
  const std::optional<Team> owner = owner_of(level, item);
  if (!owner) return;
  level.think(item, give_up_waiting, dropped_flag_waits);
  set_status(level, *owner, FlagStatus::dropped);
}

bool touch_flag(Level& level, Entity item, Entity player) {
  const std::optional<Team> owner = owner_of(level, item);
  const auto& client = level.get<Client>(player);
  if (!owner || (client.team != Team::red && client.team != Team::blue)) return false;
  const bool is_own = *owner == client.team;
  const bool dropped = level.get<Item>(item).dropped;
  if (is_own && !dropped && !carried_by(level, player)) return false;

  // The stock game logs even a player's own flag as picked up.
  print_item_line(level, item, player);
  if (!is_own) {
    take(level, item, player, *owner);
  } else if (dropped) {
    recover(level, item, player, *owner);
  } else {
    capture(level, item, player, *owner);
  }
  level.get<Life>(player).spawn_protected = false;
  return !is_own;
}

void return_carried_flag(Level& level, Entity player) {
  const std::optional<Team> owner = carried_by(level, player);
  if (!owner) return;
  player_state_of(level, player).powerups.at(powerup_of(*owner)) = 0ms;
  return_by_itself(level, *owner);
}

void drop_carried_flag(Level& level, Entity player) {
  const std::optional<Team> owner = carried_by(level, player);
  if (!owner) return;
  player_state_of(level, player).powerups.at(powerup_of(*owner)) = 0ms;
  if (!drop_item(level, player, item_index(ItemKind::team, powerup_of(*owner)), 0)) return_by_itself(level, *owner);
}

bool recall_flag(Level& level, Entity object) {
  const std::optional<Team> owner = owner_of(level, object);
  if (owner) return_by_itself(level, *owner);
  return owner.has_value();
}

std::optional<Vec3> flag_base(const Level& level, Team team) {
  const auto* flags = level.find<Flags>(world_entity);
  if (flags == nullptr || (team != Team::red && team != Team::blue)) return std::nullopt;
  for (const Entity item : (team == Team::red ? flags->red : flags->blue).items) {
    if (level.alive(item) && !level.get<Item>(item).dropped) return level.shared(item).origin;
  }
  return std::nullopt;
}

void note_hurt_carrier(Level& level, Entity victim, Entity attacker) {
  auto* career = level.find<Career>(attacker);
  if (career != nullptr && carried_by(level, victim) && !same_team(level, victim, attacker)) {
    career->hurt_carrier_at = level.now();
  }
}

void award_kill_bonus(Level& level, Entity victim, Entity killer) {
  if (game_type(level) != GameType::capture_the_flag) return;
  const Team team = level.get<Client>(killer).team;
  const Vec3 place = level.shared(victim).origin;
  if (carried_by(level, victim)) {
    level.get<Career>(killer).killed_carrier_at = level.now() - clock_of(level).start;
    add_score(level, killer, place, 2);
    announce(level, killer, Deed::killed_carrier, rival_of(team),
             fmt::format("fragged {}'s flag carrier!", name_of(rival_of(team))));
    for_each_player(level, [&](Entity mate, const Client& client) {
      if (client.team == team) level.get<Career>(mate).hurt_carrier_at.reset();
    });
    return;
  }
  std::optional<Time>& hurt_carrier_at = level.get<Career>(victim).hurt_carrier_at;
  const bool avenged = hurt_carrier_at && level.now() - *hurt_carrier_at < revenge_window;
  if (!avenged && !defended_base_or_carrier(level, victim, killer, team)) return;
  if (avenged) hurt_carrier_at.reset();
  add_score(level, killer, place, avenged ? 2 : 1);
  ++player_state_of(level, killer).standing.defends;
  show_award(level, killer, entity_flag::award_defend);
}

}  // namespace gentity::arena
