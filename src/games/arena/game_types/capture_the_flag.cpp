// Capture the flag: a team scores by bringing the enemy's flag to its own, while that stands at its base.
#include <fmt/core.h>

#include "games/arena/game_types/game_types.hpp"
#include "gentity/arena.hpp"
#include "gentity/hooks.hpp"
#include "gentity/messages.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr Time dropped_flag_waits = 30s;
constexpr Time assist_window = 10s;
constexpr Time revenge_window = 8s;
constexpr Time standoff_silence = 10s;
constexpr float defence_radius = 1000;

enum class FlagStatus : std::uint8_t { at_base, taken, dropped };

struct FlagState {
  FlagStatus status = FlagStatus::at_base;
  std::vector<Entity> items;         ///< The flag item on the map, and its dropped copies.
  std::optional<Time> announced_at;  ///< When the announcer last said that it was taken.

  void declare(Fields& fields) {
    fields.state("status", status);
    fields.state("items", items);
    fields.state("announced_at", announced_at);
  }
};

/// A part of the world entity: the state of both teams' flags.
struct CtfFlags {
  static constexpr std::string_view part_name = "flags";

  FlagState red;
  FlagState blue;

  void declare(Fields& fields) {
    fields.state("red", red);
    fields.state("blue", blue);
  }
};

Team other_team(Team team) { return team == Team::red ? Team::blue : Team::red; }
std::string_view name_of(Team team) { return team == Team::red ? "RED" : "BLUE"; }
std::string_view classname_of(Team team) { return team == Team::red ? "team_CTF_redflag" : "team_CTF_blueflag"; }
Time match_time(const Level& level) { return level.now() - match_start(level); }

FlagState& flag_of(Level& level, Team team) {
  auto& flags = level.add<CtfFlags>(world_entity);
  return team == Team::red ? flags.red : flags.blue;
}

/// The team that owns a flag item. Nothing for any other entity.
std::optional<Team> owner_of(const Level& level, Entity item) {
  for (const Team team : {Team::red, Team::blue}) {
    if (level.classname(item) == classname_of(team)) return team;
  }
  return std::nullopt;
}

/// The team whose flag a player carries.
std::optional<Team> carried_by(const Level& level, Entity player) {
  const std::optional<Team> colour = carried_flag(level, player);
  return colour != Team::free ? colour : std::nullopt;
}

bool is_enemy_player(const Level& level, Entity entity, Entity player) {
  return is_player(level, entity) && player_team(level, entity) != player_team(level, player) &&
         player_team(level, entity) != Team::spectator;
}

/// Where a team's flag stands when at home; nothing on a map without one.
std::optional<Vec3> flag_base(const Level& level, Team team) {
  const auto* flags = level.find<CtfFlags>(world_entity);
  if (flags == nullptr || (team != Team::red && team != Team::blue)) return std::nullopt;
  for (const Entity item : (team == Team::red ? flags->red : flags->blue).items) {
    if (level.alive(item) && !is_dropped(level, item)) return level.shared(item).origin;
  }
  return std::nullopt;
}

void set_status(Level& level, Team team, FlagStatus status) {
  flag_of(level, team).status = status;
  show_flag_status(level, std::array{static_cast<int>(flag_of(level, Team::red).status),
                                     static_cast<int>(flag_of(level, Team::blue).status)});
}

/// Unlike `announce` this logs nothing, since the event log has the line without colours, and with its player.
void print_to_clients(Level& level, std::string_view line) {
  send_server_command(level, {}, fmt::format("print \"{}\n\"", line));
}

/// The numbers of the log's `CTF` lines.
enum class FlagAction : std::uint8_t { took, captured, returned, killed_carrier };

/// Prints and logs what a player did. `team` owns the flag, or is the team of the carrier who was killed.
void report(Level& level, Entity player, FlagAction deed, Team team, std::string_view words) {
  const std::string name(player_name(level, player));
  print_to_clients(level, fmt::format("{}^7 {}", name, words));
  print_line(level, fmt::format("CTF: {} {} {}: {} {}", player.slot, static_cast<int>(team), static_cast<int>(deed),
                                name, words));
  level.log("announce", player, fmt::format("{} {}", name, words));
}

// The flags and their bases.

void set_up_obelisk(Level& level, Entity obelisk, Team team) {
  NetState& net = level.net(obelisk);
  net.type = EntityType::team;
  net.model_index = static_cast<int>(team);
  level.link(obelisk);
}

/// The teams' obelisks are drawn as the flags' stands.
void spawn_team_item(Level& level, Entity item) {
  const std::string_view classname = level.classname(item);
  if (classname == "team_redobelisk") return set_up_obelisk(level, item, Team::red);
  if (classname == "team_blueobelisk") return set_up_obelisk(level, item, Team::blue);
  if (classname == "team_neutralobelisk") return level.free(item);
  const std::optional<Team> owner = owner_of(level, item);
  if (!owner) return;
  FlagState& flag = flag_of(level, *owner);
  std::erase_if(flag.items, [&](Entity earlier) { return !level.alive(earlier); });
  flag.items.push_back(item);
  set_status(level, *owner, flag.status);
}

/// A new round has new flags, wherever the old ones were.
void start_flags(Level& level) {
  if (level.find<CtfFlags>(world_entity) == nullptr) return;
  for (const Team team : {Team::red, Team::blue}) set_status(level, team, FlagStatus::at_base);
}

void reset(Level& level, Team team) {
  std::vector<Entity>& items = flag_of(level, team).items;
  for (const Entity item : std::vector(items)) {
    if (level.alive(item)) is_dropped(level, item) ? level.free(item) : respawn_item(level, item);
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
  print_to_clients(level, news);
  level.log("announce", {}, news);
}

bool recall_flag(Level& level, Entity item) {
  const std::optional<Team> owner = owner_of(level, item);
  if (owner) return_by_itself(level, *owner);
  return owner.has_value();
}

void dropped_flag_think(Level& level, Entity self) { recall_flag(level, self); }

void flag_dropped(Level& level, Entity item) {
  const std::optional<Team> owner = owner_of(level, item);
  if (!owner) return;
  level.think(item, dropped_flag_think, dropped_flag_waits);
  set_status(level, *owner, FlagStatus::dropped);
}

void release_flag(Level& level, Entity player, Release how) {
  const std::optional<Team> owner = carried_by(level, player);
  if (!owner) return;
  set_carried_flag(level, player, std::nullopt);
  if (how == Release::send_home || !drop_item(level, player, classname_of(*owner))) return_by_itself(level, *owner);
}

// Touching a flag.

void take(Level& level, Entity item, Entity player, Team owner) {
  report(level, player, FlagAction::took, owner, fmt::format("got the {} flag!", name_of(owner)));
  set_carried_flag(level, player, owner);
  set_status(level, owner, FlagStatus::taken);
  award_points(level, player, 0, level.shared(item).origin);

  // In a standoff the flags change hands often, and the announcer keeps quiet.
  std::optional<Time>& announced_at = flag_of(level, owner).announced_at;
  const bool standoff = flag_of(level, other_team(owner)).status != FlagStatus::at_base;
  if (standoff && announced_at.value_or(match_start(level)) > level.now() - standoff_silence) return;
  announced_at = level.now();
  play_team_sound(level, level.net(item).pos.base,
                  owner == Team::red ? TeamSound::red_flag_taken : TeamSound::blue_flag_taken);
}

void recover(Level& level, Entity item, Entity player, Team team) {
  award_points(level, player, 1, level.shared(item).origin);
  report(level, player, FlagAction::returned, team, fmt::format("returned the {} flag!", name_of(team)));
  team_state(level, player).returned_flag_at = match_time(level);
  send_home(level, team);
}

void award_assists(Level& level, Entity carrier, Team team, Vec3 base) {
  for (const Entity mate : players(level)) {
    TeamState& record = team_state(level, mate);
    if (player_team(level, mate) != team) {
      record.hurt_carrier_at.reset();
      continue;
    }
    cheer(level, mate);
    if (mate == carrier) continue;
    award_points(level, mate, 0, base);
    for (const auto& [when, points] : {std::pair(record.returned_flag_at, 1), {record.killed_carrier_at, 2}}) {
      if (when + assist_window <= match_time(level)) continue;
      award_points(level, mate, points, base);
      give_award(level, mate, Award::assist);
    }
  }
}

void capture(Level& level, Entity own_flag, Entity carrier, Team team) {
  const Vec3 base = level.shared(own_flag).origin;
  report(level, carrier, FlagAction::captured, other_team(team),
         fmt::format("captured the {} flag!", name_of(other_team(team))));
  set_carried_flag(level, carrier, std::nullopt);
  add_team_score(level, team, 1, base);
  give_award(level, carrier, Award::capture);
  award_points(level, carrier, 5, base);
  play_team_sound(level, base, team == Team::red ? TeamSound::red_captured : TeamSound::blue_captured);
  award_assists(level, carrier, team, base);
  reset(level, Team::red);
  reset(level, Team::blue);
}

/// Returns true if the player takes the flag; false if they returned it, captured with it, or nothing happened.
bool touch_flag(Level& level, Entity item, Entity player) {
  const std::optional<Team> owner = owner_of(level, item);
  const Team team = player_team(level, player);
  if (!owner || team == Team::spectator) return false;
  const bool is_own = *owner == team;
  const bool dropped = is_dropped(level, item);
  if (is_own && !dropped && !carried_by(level, player)) return false;
  // A handler may also have removed the flag, or killed the player.
  if (!is_own && (!raise(level, hook::Pickup{player, item}) || !level.alive(item) || !is_living(level, player)))
    return false;

  // The stock game logs even a player's own flag as picked up.
  print_line(level, fmt::format("Item: {} {}", player.slot, classname_of(*owner)));
  if (!is_own) {
    take(level, item, player, *owner);
  } else if (dropped) {
    recover(level, item, player, *owner);
  } else {
    capture(level, item, player, *owner);
  }
  set_spawn_protection(level, player, 0ms);
  return !is_own;
}

// The bonuses for kills.

void note_hurt_carrier(Level& level, Entity victim, Entity attacker) {
  if (carried_by(level, victim) && is_enemy_player(level, attacker, victim))
    team_state(level, attacker).hurt_carrier_at = level.now();
}

bool defended_base_or_carrier(const Level& level, Entity victim, Entity killer, Team team) {
  const std::optional<Vec3> base = flag_base(level, team);
  if (!base) return false;
  const Vec3 victim_at = level.shared(victim).origin;
  const Vec3 killer_at = level.shared(killer).origin;
  const auto near = [](Vec3 a, Vec3 b) { return length(a - b) < defence_radius; };
  const auto sees = [&](Vec3 from, Vec3 to) { return potentially_visible(level, from, to); };
  if ((near(victim_at, *base) && sees(*base, victim_at)) || (near(killer_at, *base) && sees(*base, killer_at)))
    return true;
  bool defended = false;
  for (const Entity mate : players(level)) {
    if (mate == killer || player_team(level, mate) != team || carried_by(level, mate) != other_team(team)) continue;
    // The stock game mixes up the distances in just this way.
    const Vec3 carrier_at = level.shared(mate).origin;
    defended = (near(killer_at, carrier_at) && sees(carrier_at, victim_at)) ||
               (near(killer_at, *base) && sees(carrier_at, killer_at));
  }
  return defended;
}

void award_kill_bonus(Level& level, Entity victim, const Hit& hit) {
  const Entity killer = hit.attacker;
  if (!is_enemy_player(level, killer, victim)) return;
  const Team team = player_team(level, killer);
  const Vec3 place = level.shared(victim).origin;
  if (carried_by(level, victim)) {
    team_state(level, killer).killed_carrier_at = match_time(level);
    award_points(level, killer, 2, place);
    report(level, killer, FlagAction::killed_carrier, other_team(team),
           fmt::format("fragged {}'s flag carrier!", name_of(other_team(team))));
    for (const Entity mate : players(level)) {
      if (player_team(level, mate) == team) team_state(level, mate).hurt_carrier_at.reset();
    }
    return;
  }
  std::optional<Time>& hurt_carrier_at = team_state(level, victim).hurt_carrier_at;
  const bool avenged = hurt_carrier_at && level.now() - *hurt_carrier_at < revenge_window;
  if (!avenged && !defended_base_or_carrier(level, victim, killer, team)) return;
  if (avenged) hurt_carrier_at.reset();
  award_points(level, killer, avenged ? 2 : 1, place);
  give_award(level, killer, Award::defend);
}

Entity spawn_at_own_base(Level& level, Entity player, bool first) {
  return team_spawn_point(level, player, player_team(level, player), first);
}

}  // namespace

void declare_capture_the_flag(Registry& registry) {
  constexpr int number = 4;
  registry.add(part<CtfFlags>);
  registry.add("flag.give_up_waiting", dropped_flag_think);
  add_game_type(registry, {.number = number,
                           .name = "ctf",
                           .title = "capture the flag",
                           .map_key = "ctf",
                           .teams = true,
                           .limit = "capturelimit",
                           .shown_as = number,
                           .start = start_flags,
                           .kill = award_kill_bonus,
                           .spawn_point = spawn_at_own_base,
                           .team_items = {.spawn = spawn_team_item,
                                          .drop = flag_dropped,
                                          .touch = touch_flag,
                                          .lost = recall_flag,
                                          .release = release_flag,
                                          .hurt = note_hurt_carrier,
                                          .base = flag_base}});
}

}  // namespace gentity::arena
