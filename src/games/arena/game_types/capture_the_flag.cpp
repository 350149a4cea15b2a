// Capture the flag: a team scores by bringing the enemy's flag to its own, while that stands at its base.
#include "games/arena/game_types/capture_the_flag.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/kill_bonuses.hpp"
#include "gentity/arena.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr Time standoff_silence = 10s;

/// The team that owns a flag item. Nothing for the neutral flag, and for any other entity.
std::optional<Team> owner_of(const Level& level, Entity item) {
  const std::optional<Team> colour = flag_colour(level, item);
  return colour != Team::free ? colour : std::nullopt;
}

bool has_team_flag(const Level& level, Entity player) {
  return carried_flag(level, player).value_or(Team::free) != Team::free;
}

/// Prints and logs what a player did. `team` owns the flag, or is the team of the carrier who was killed.
void report(Level& level, const CtfVariant& variant, Entity player, FlagAction deed, Team team) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> texts{
      {{"got the ", " flag!"},
       {"captured the ", " flag!"},
       {"returned the ", " flag!"},
       {"fragged ", "'s flag carrier!"}}};
  const auto& [before, after] = texts.at(static_cast<std::size_t>(deed));
  const std::string words = fmt::format("{}{}{}", before, team_in_capitals(team), after);
  const std::string head = variant.log_head != nullptr ? variant.log_head(level) : "CTF:";
  tell_of(level, player, words);
  log_deed(level, fmt::format("{} {} {} {}", head, player.slot, static_cast<int>(team), static_cast<int>(deed)), player,
           words);
}

/// A new round has new flags, wherever the old ones were.
void start_team_flags(Level& level) {
  for (const Team team : {Team::red, Team::blue}) begin_flag(level, team);
}

/// In a standoff the flags change hands often, and the announcer keeps quiet.
bool is_standoff(const Level& level, Team owner) {
  return flag_status(level, other_team(owner)) != FlagStatus::at_base &&
         flag_announced_at(level, owner).value_or(0ms) > level.now() - standoff_silence;
}

/// Returns true if the player takes the flag; false if they returned it, captured with it, or nothing happened.
bool touch_team_flag(Level& level, const CtfVariant& variant, Entity item, Entity player) {
  const std::optional<Team> owner = owner_of(level, item);
  if (!owner || !is_on_side(level, player)) return false;
  if (variant.may_touch != nullptr && !variant.may_touch(level, player, *owner)) return false;
  const bool is_own = *owner == player_team(level, player);
  const bool dropped = is_dropped(level, item);
  if (is_own ? !dropped && !has_team_flag(level, player) : !may_take(level, item, player)) return false;

  note_team_item(level, item, player);
  if (!is_own) {
    report(level, variant, player, FlagAction::took, *owner);
    take_flag(level, item, player, !variant.announces_every_taking && is_standoff(level, *owner));
  } else if (dropped) {
    award_points(level, player, 1, level.shared(item).origin);
    report(level, variant, player, FlagAction::returned, *owner);
    note_flag_return(level, player);
    send_flag_home(level, *owner);
  } else {
    report(level, variant, player, FlagAction::captured, other_team(*owner));
    score_capture(level, player, item);
    reset_flag(level, Team::red);
    reset_flag(level, Team::blue);
    if (variant.captured != nullptr) variant.captured(level, *owner);
  }
  return !is_own;
}

bool defended_carrier(const Level& level, Entity victim, Entity killer, Vec3 base) {
  const Team team = player_team(level, killer);
  const Vec3 victim_at = level.shared(victim).origin;
  const Vec3 killer_at = level.shared(killer).origin;
  const auto is_close = [&](Vec3 place) { return length(killer_at - place) < defence_radius; };
  bool defended = false;
  for (const Entity mate : players(level)) {
    if (mate == killer || player_team(level, mate) != team || carried_flag(level, mate) != other_team(team)) continue;
    // The stock game mixes up the distances in just this way.
    const Vec3 carrier_at = level.shared(mate).origin;
    defended = (is_close(carrier_at) && potentially_visible(level, carrier_at, victim_at)) ||
               (is_close(base) && potentially_visible(level, carrier_at, killer_at));
  }
  return defended;
}

void score_ctf_kill(Level& level, const CtfVariant& variant, Entity victim, Entity killer) {
  const bool was_carrier = has_team_flag(level, victim);
  const Team losers = player_team(level, victim);
  if (const Entity goal = home_flag(level, losers);
      was_carrier && goal && flag_status(level, losers) == FlagStatus::at_base)
    check_near_capture(level, victim, killer, level.net(goal).origin);

  if (!is_enemy_player(level, killer, victim)) return;
  if (was_carrier) {
    note_carrier_kill(level, killer);
    reward_carrier_kill(level, victim, killer, 2);
    return report(level, variant, killer, FlagAction::killed_carrier, losers);
  }
  const Team team = player_team(level, killer);
  const std::optional<Vec3> base = flag_base(level, team);
  if (reward_revenge(level, victim, killer) || !base) return;
  const bool defends = variant.defends_base == nullptr || variant.defends_base(level, team);
  if (defends && reward_base_defence(level, victim, killer, base)) return;
  if (defended_carrier(level, victim, killer, *base)) reward_defence(level, victim, killer, 1);
}

void drop_team_flag(Level& level, Entity item) {
  if (owner_of(level, item)) drop_flag(level, item);
}

void hurt_flag_carrier(Level& level, Entity victim, Entity attacker) {
  if (has_team_flag(level, victim)) note_hurt_carrier(level, victim, attacker);
}

void add_defence_goals(const Level& level, Team own, bool only_defends, std::vector<BotGoal>& goals) {
  const Entity flag = flag_holder(level, own);
  const FlagStatus status = flag_status(level, own);
  if (status == FlagStatus::taken) {
    // The carrier has to come to their own base in the end.
    goals.push_back({.kind = BotGoalKind::attack,
                     .entity = flag,
                     .place = flag_base(level, other_team(own)),
                     .priority = 70,
                     .most_bots = only_defends ? 0 : 2,
                     .name = "hunt carrier"});
  } else if (status == FlagStatus::dropped && !only_defends) {
    goals.push_back({.entity = flag, .priority = 85, .most_bots = 2, .name = "return the flag"});
  } else {
    goals.push_back({.kind = BotGoalKind::guard,
                     .entity = flag,
                     .radius = 500,
                     .priority = 60,
                     .role = only_defends ? BotRole::any : BotRole::defender,
                     .name = "guard the flag"});
  }
}

void add_attack_goals(const Level& level, Team enemy, std::vector<BotGoal>& goals) {
  const Entity flag = flag_holder(level, enemy);
  const FlagStatus status = flag_status(level, enemy);
  if (status == FlagStatus::taken) {
    goals.push_back({.kind = BotGoalKind::escort, .entity = flag, .priority = 55, .name = "escort carrier"});
  } else if (status == FlagStatus::dropped) {
    goals.push_back({.entity = flag, .priority = 88, .most_bots = 2, .name = "pick up flag"});
  } else {
    goals.push_back({.entity = flag, .priority = 58, .name = "take the flag"});
  }
}

}  // namespace

void add_ctf_goals(const Level& level, Entity bot, std::vector<BotGoal>& goals, std::optional<Team> defenders) {
  const Team own = player_team(level, bot);
  if (own == Team::spectator) return;
  const Entity home = home_flag(level, own);
  if (!home || !home_flag(level, other_team(own))) return;
  if (flag_holder(level, other_team(own)) != bot) {
    if (defenders.value_or(own) == own) add_defence_goals(level, own, defenders.has_value(), goals);
    if (defenders != own) add_attack_goals(level, other_team(own), goals);
  } else if (flag_status(level, own) == FlagStatus::at_base) {
    goals.push_back({.entity = home, .priority = 100, .name = "capture"});
  } else {
    goals.push_back(
        {.kind = BotGoalKind::guard, .entity = home, .radius = 400, .priority = 82, .name = "keep the flag"});
    // With no team mate to do it, the carrier has to get the team's own flag back too.
    const auto is_mate = [&](Entity other) { return other != bot && player_team(level, other) == own; };
    if (flag_status(level, own) == FlagStatus::taken && std::ranges::any_of(players(level), is_mate)) return;
    add_defence_goals(level, own, false, goals);
    goals.back().priority = 90;
  }
}

GameType capture_the_flag(const CtfVariant& variant) {
  constexpr int number = 4;
  const auto kill = [variant](Level& level, Entity victim, const Hit& hit) {
    score_ctf_kill(level, variant, victim, hit.attacker);
  };
  const auto touch = [variant](Level& level, Entity item, Entity player) {
    return touch_team_flag(level, variant, item, player);
  };
  const auto lost = [variant](Level& level, Entity item) {
    const std::optional<Team> owner = owner_of(level, item);
    if (owner) recall_flag(level, *owner, variant.log_return);
    return owner.has_value();
  };
  const auto release = [variant](Level& level, Entity player, Release how) {
    if (has_team_flag(level, player)) release_flag(level, player, how, variant.log_return);
  };
  GameType type{.number = number,
                .name = "ctf",
                .title = "capture the flag",
                .map_key = "ctf",
                .teams = true,
                .limit = "capturelimit",
                .shown_as = number,
                .start = start_team_flags,
                .kill = kill,
                .spawn_point = spawn_at_own_base,
                .team_items = {.spawn = spawn_flag_or_stand,
                               .drop = drop_team_flag,
                               .touch = touch,
                               .lost = lost,
                               .release = release,
                               .hurt = hurt_flag_carrier,
                               .base = flag_base},
                .needs = {std::string(flag_classname(Team::red)), std::string(flag_classname(Team::blue))}};
  type.bot_goals = [](const Level& level, Entity bot, std::vector<BotGoal>& goals) {
    add_ctf_goals(level, bot, goals);
  };
  return type;
}

void declare_capture_the_flag(Registry& registry) {
  declare_flags(registry);
  add_game_type(registry, capture_the_flag());
}

}  // namespace gentity::arena
