#include "games/arena/game_types/flags.hpp"

#include <fmt/core.h>

#include "games/arena/game_types/bases.hpp"
#include "gentity/arena.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr Time dropped_flag_waits = 30s;
constexpr Time assist_window = 10s;

struct FlagState {
  FlagStatus status = FlagStatus::at_base;
  std::vector<Entity> items;  ///< The flag item on the map, and its dropped copies.
  std::optional<Time> announced_at;

  void declare(Fields& fields) {
    fields.state("status", status);
    fields.state("items", items);
    fields.state("announced_at", announced_at);
  }
};

/// A part of the world entity.
struct Flags {
  static constexpr std::string_view part_name = "flags";

  FlagState red;
  FlagState blue;
  FlagState neutral;
  bool muted = false;

  void declare(Fields& fields) {
    fields.state("red", red);
    fields.state("blue", blue);
    fields.state("neutral", neutral);
    fields.state("muted", muted);
  }
};

auto& of_colour(auto& flags, Team colour) {
  return colour == Team::red ? flags.red : colour == Team::blue ? flags.blue : flags.neutral;
}

FlagState& flag_of(Level& level, Team colour) { return of_colour(level.add<Flags>(world_entity), colour); }

const FlagState* find_flag(const Level& level, Team colour) {
  const auto* flags = level.find<Flags>(world_entity);
  return flags != nullptr && colour != Team::spectator ? &of_colour(*flags, colour) : nullptr;
}

Entity flag_item(const Level& level, Team colour, bool dropped) {
  const FlagState* flag = find_flag(level, colour);
  if (flag == nullptr) return {};
  const auto found = std::ranges::find_if(flag->items, [&](Entity item) {
    return level.alive(item) && is_dropped(level, item) == dropped && !level.has(item, Trait::free_after_event);
  });
  return found != flag->items.end() ? *found : Entity{};
}

Entity flag_carrier(const Level& level, Team colour) {
  for (const Entity player : players(level)) {
    if (is_living(level, player) && carried_flag(level, player) == colour) return player;
  }
  return {};
}

/// The neutral flag's one digit also says which team carries it.
int neutral_digit(const Level& level, FlagStatus status) {
  if (status == FlagStatus::at_base) return 0;
  const Entity carrier = status == FlagStatus::taken ? flag_carrier(level, Team::free) : Entity{};
  return !carrier ? 4 : player_team(level, carrier) == Team::red ? 2 : 3;
}

void set_flag_status(Level& level, Team colour, FlagStatus status) {
  flag_of(level, colour).status = status;
  if (colour == Team::free) return show_flag_status(level, std::array{neutral_digit(level, status)});
  show_flag_status(level, std::array{static_cast<int>(flag_status(level, Team::red)),
                                     static_cast<int>(flag_status(level, Team::blue))});
}

std::string return_news(Team colour) {
  if (colour == Team::free) return "The flag has returned!";
  return fmt::format("The {} flag has returned!", team_in_capitals(colour));
}

/// Clients hear of this return, but are sent no text.
void dropped_flag_think(Level& level, Entity self) {
  const std::optional<Team> colour = flag_colour(level, self);
  if (!colour) return;
  send_flag_home(level, *colour);
  level.log("announce", {}, return_news(*colour));
}

Time time_in_match(const Level& level) { return level.now() - match_start(level); }

void award_assists(Level& level, Entity carrier, Team team, Vec3 base) {
  for (const Entity mate : players(level)) {
    TeamState& record = team_state(level, mate);
    if (player_team(level, mate) != team) {
      record.hurt_carrier_at.reset();
      continue;
    }
    if (mate == carrier) continue;
    award_points(level, mate, 0, base);
    for (const auto& [when, points] : {std::pair(record.returned_flag_at, 1), {record.killed_carrier_at, 2}}) {
      // As in the stock game, what never happened counts as done when the server's clock read 0.
      const Time done_at = when == 0ms ? 0ms : match_start(level) + when;
      if (done_at + assist_window <= level.now()) continue;
      award_points(level, mate, points, base);
      give_award(level, mate, Award::assist);
    }
  }
}

}  // namespace

void declare_flags(Registry& registry) {
  registry.add(part<Flags>);
  registry.add("flag.give_up_waiting", dropped_flag_think);
}

const char* flag_classname(Team colour) {
  return colour == Team::red ? "team_CTF_redflag" : colour == Team::blue ? "team_CTF_blueflag" : "team_CTF_neutralflag";
}

std::optional<Team> flag_colour(const Level& level, Entity item) {
  for (const Team colour : {Team::red, Team::blue, Team::free}) {
    if (level.classname(item) == flag_classname(colour)) return colour;
  }
  return std::nullopt;
}

void add_flag(Level& level, Entity item) {
  const std::optional<Team> colour = flag_colour(level, item);
  if (!colour) return;
  std::vector<Entity>& items = flag_of(level, *colour).items;
  std::erase_if(items, [&](Entity earlier) { return !level.alive(earlier) || earlier == item; });
  items.push_back(item);
}

void spawn_flag_or_stand(Level& level, Entity item) {
  if (!set_up_stand(level, item)) add_flag(level, item);
}

Entity home_flag(const Level& level, Team colour) { return flag_item(level, colour, false); }

std::optional<Vec3> flag_base(const Level& level, Team colour) {
  const Entity item = home_flag(level, colour);
  return item ? std::optional(level.shared(item).origin) : std::nullopt;
}

Entity flag_holder(const Level& level, Team colour) {
  const FlagStatus status = flag_status(level, colour);
  return status == FlagStatus::taken ? flag_carrier(level, colour)
                                     : flag_item(level, colour, status == FlagStatus::dropped);
}

FlagStatus flag_status(const Level& level, Team colour) {
  const FlagState* flag = find_flag(level, colour);
  return flag != nullptr ? flag->status : FlagStatus::at_base;
}

std::optional<Time> flag_announced_at(const Level& level, Team colour) {
  const FlagState* flag = find_flag(level, colour);
  return flag != nullptr ? flag->announced_at : std::nullopt;
}

void begin_flag(Level& level, Team colour) { set_flag_status(level, colour, FlagStatus::at_base); }

void take_flag(Level& level, Entity item, Entity player, bool is_quiet) {
  const Team colour = flag_colour(level, item).value_or(Team::free);
  set_carried_flag(level, player, colour);
  set_flag_status(level, colour, FlagStatus::taken);
  award_points(level, player, 0, level.shared(item).origin);
  if (is_quiet) return;
  flag_of(level, colour).announced_at = level.now();
  // The neutral flag is announced with the line for the taker's own.
  const Team named = colour == Team::free ? player_team(level, player) : colour;
  play_team_sound(level, level.net(item).pos.base,
                  named == Team::red ? TeamSound::red_flag_taken : TeamSound::blue_flag_taken);
}

void drop_flag(Level& level, Entity item) {
  const std::optional<Team> colour = flag_colour(level, item);
  if (!colour) return;
  add_flag(level, item);
  level.think(item, dropped_flag_think, dropped_flag_waits);
  set_flag_status(level, *colour, FlagStatus::dropped);
}

void reset_flag(Level& level, Team colour) {
  std::vector<Entity>& items = flag_of(level, colour).items;
  for (const Entity item : std::vector(items)) {
    if (level.alive(item)) is_dropped(level, item) ? level.free(item) : respawn_item(level, item);
  }
  std::erase_if(items, [&](Entity item) { return !level.alive(item); });
  set_flag_status(level, colour, FlagStatus::at_base);
}

void send_flag_home(Level& level, Team colour) {
  reset_flag(level, colour);
  const std::optional<Vec3> base = flag_base(level, colour);
  if (!base || level.get<Flags>(world_entity).muted) return;
  play_team_sound(level, *base, colour == Team::blue ? TeamSound::blue_flag_returned : TeamSound::red_flag_returned);
}

void mute_flag_returns(Level& level, bool muted) { level.add<Flags>(world_entity).muted = muted; }

void recall_flag(Level& level, Team colour, FlagReturnLog logged) {
  send_flag_home(level, colour);
  tell_of(level, {}, return_news(colour));
  if (logged != nullptr) logged(level, colour);
}

void release_flag(Level& level, Entity player, Release how, FlagReturnLog logged) {
  const std::optional<Team> colour = carried_flag(level, player);
  if (!colour) return;
  set_carried_flag(level, player, std::nullopt);
  if (how == Release::send_home || !drop_item(level, player, flag_classname(*colour)))
    recall_flag(level, *colour, logged);
}

void score_capture(Level& level, Entity carrier, Entity goal) {
  const Team team = player_team(level, carrier);
  const Vec3 base = level.shared(goal).origin;
  set_carried_flag(level, carrier, std::nullopt);
  score_for_team(level, team, 1, base);
  give_award(level, carrier, Award::capture);
  award_points(level, carrier, 5, base);
  play_team_sound(level, base, team == Team::red ? TeamSound::red_captured : TeamSound::blue_captured);
  award_assists(level, carrier, team, base);
}

void note_flag_return(Level& level, Entity player) {
  team_state(level, player).returned_flag_at = time_in_match(level);
}

void note_carrier_kill(Level& level, Entity player) {
  team_state(level, player).killed_carrier_at = time_in_match(level);
}

}  // namespace gentity::arena
