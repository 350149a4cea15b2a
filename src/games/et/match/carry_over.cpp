#include "games/et/match/carry_over.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/settings.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/commands/fire_teams.hpp"
#include "games/et/commands/player_status.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/configstrings.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/player_commands.hpp"
#include "games/et/weapons/loadout.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// Lists the members of a struct of numbers and texts, in order.
class MemberWriter final : public Fields {
 public:
  std::vector<KeyValue> members;

 private:
  void value(const Field& field, Value member) override {
    std::string& text = members.emplace_back(KeyValue{std::string(field.name)}).value;
    if (auto* const* whole = std::get_if<std::int64_t*>(&member)) text = std::to_string(**whole);
    if (auto* const* real = std::get_if<float*>(&member)) text = fmt::format("{}", **real);
    if (auto* const* words = std::get_if<std::string*>(&member)) text = **words;
  }
  bool enter(const Field& /*field*/) override { return true; }
  void leave() override {}
};

/// Fills a struct of numbers from the front of a text, in which each is followed by a space.
class NumberReader final : public Fields {
 public:
  explicit NumberReader(std::string_view text) : rest(text) {}

  std::string_view rest;
  bool is_sound = true;

 private:
  void value(const Field& /*field*/, Value member) override {
    constexpr float largest = 1e7F;
    float number = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    is_sound = is_sound && error == std::errc() && std::fabs(number) <= largest;
    if (!is_sound) return;
    rest.remove_prefix(std::min(static_cast<std::size_t>(end - rest.data()) + 1, rest.size()));
    if (auto* const* whole = std::get_if<std::int64_t*>(&member)) **whole = to_int(number);
    if (auto* const* real = std::get_if<float*>(&member)) **real = number;
  }
  bool enter(const Field& /*field*/) override { return true; }
  void leave() override {}
};

/// In a session's text the player's statistics follow these, and then this sign and their fire team.
constexpr char before_fire_team = '/';

struct PlayerSession {
  int game_type = 0;
  /// As it was when `team` was noted. A client that is still loading thus follows a change of sides too.
  bool sides_swapped = false;
  Team team = Team::spectator;
  PlayerClass player_class = PlayerClass::soldier;
  Weapon main_weapon = Weapon::none;
  Weapon side_arm = Weapon::none;
  bool muted = false;
  bool referee = false;
  std::array<int, skill_count> skill_levels{};
  std::array<float, skill_count> skill_points{};
  std::array<int, skill_count> medals{};
  int map = 0;  ///< The `map_number` of the level for which the next three hold.
  int spawn_area = 0;
  int spawn_spot = 0;
  int complaints = 0;

  void declare(Fields& fields) {
    fields.state("game_type", game_type);
    fields.state("sides_swapped", sides_swapped);
    fields.state("team", team);
    fields.state("class", player_class);
    fields.state("main_weapon", main_weapon);
    fields.state("side_arm", side_arm);
    fields.state("muted", muted);
    fields.state("referee", referee);
    fields.state("skill_levels", skill_levels);
    fields.state("skill_points", skill_points);
    fields.state("medals", medals);
    fields.state("map", map);
    fields.state("spawn_area", spawn_area);
    fields.state("spawn_spot", spawn_spot);
    fields.state("complaints", complaints);
  }

  [[nodiscard]] bool is_in_range() const {
    const auto is_level = [](int reached) { return reached >= 0 && reached <= highest_skill_level; };
    return team != Team::free && team <= Team::spectator && player_class <= PlayerClass::covert_ops &&
           static_cast<std::size_t>(std::max(main_weapon, side_arm)) < weapon_count &&
           std::ranges::all_of(skill_levels, is_level) && std::ranges::min(medals) >= 0;
  }
};

/// Tells maps apart, in few enough digits for a `NumberReader`.
int map_number(const Level& level) { return static_cast<int>(level.map().data().files_hash() % 9'999'991); }

void restore_choices_for_map(Level& level, Entity player, const PlayerSession& session) {
  level.get<ClientPersistent>(player).spawn_area = std::max(session.spawn_area, 0);
  ask_for_spot(level, player, session.spawn_spot);
  status_of(level, player).complaints = session.complaints;
}

void restore_achievements(Level& level, Entity player, const PlayerSession& session, std::string_view statistics) {
  if (const int round = progress_of(level).round; round > 0) {
    restore_statistics(level, player, statistics);
    statistics_of(level, player).rounds = round;
    statistics_of(level, player).gained = {};
  }
  if (!keeps_experience(level)) return;
  auto& persistent = level.get<ClientPersistent>(player);
  persistent.skill_levels = session.skill_levels;
  persistent.skill_points = session.skill_points;
  status_of(level, player).medals = session.medals;
}

std::string origin_of_progress(const Level& level) {
  return fmt::format("{} {}", game_type(level).number, lowercase(level.map().name()));
}

/// The first `count` numbers of a text in which each has a space before it.
std::string first_numbers(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  for (; count > 0 && end != std::string_view::npos; --count) end = text.find(' ', end + 1);
  std::string numbers(text.substr(0, end));
  std::erase_if(numbers, [](char c) { return c != ' ' && c != '-' && (c < '0' || c > '9'); });
  return numbers;
}

}  // namespace

std::vector<KeyValue> carried_settings(const Level& level) {
  MatchProgress progress = progress_of(level);
  progress.comes_from = origin_of_progress(level);
  MemberWriter writer;
  progress.declare(writer);
  // The server keeps its own place in the campaign.
  std::erase_if(writer.members,
                [](const KeyValue& setting) { return setting.key.find("ampaign") != std::string::npos; });
  return std::move(writer.members);
}

std::string session_of(const Level& level, Entity player) {
  const auto& persistent = level.get<ClientPersistent>(player);
  PlayerSession session{.game_type = game_type(level).number,
                        .sides_swapped = match_of(level).sides_swapped,
                        .team = team_of(level, player),
                        .player_class = persistent.next_class,
                        .main_weapon = persistent.next_weapon,
                        .side_arm = persistent.next_side_arm,
                        .muted = is_muted(level, player),
                        .referee = is_referee(level, player),
                        .skill_levels = persistent.skill_levels,
                        .skill_points = persistent.skill_points,
                        .medals = status_of(level, player).medals,
                        .map = map_number(level),
                        .spawn_area = persistent.spawn_area,
                        .spawn_spot = std::clamp(requested_spot(level, player), 0, 1'000'000),
                        .complaints = status_of(level, player).complaints};
  MemberWriter writer;
  session.declare(writer);
  std::string text;
  for (const KeyValue& member : writer.members) text.append(member.value).push_back(' ');
  return text + saved_statistics(level, player) + before_fire_team + saved_fire_team(level, player);
}

void adopt_progress(Level& level) {
  MatchProgress& progress = progress_of(level);
  match_of(level).sides_swapped = progress.sides_swapped;
  if (progress.comes_from.empty() || progress.comes_from == origin_of_progress(level)) return;
  progress.starts_in_play = false;
  progress.next_time_limit = 0;
  progress.voted_time_limit = -1;
  progress.match = 0;
  set_round(level, 0);
  if (leading_int(progress.comes_from) != game_type(level).number) progress.axis_wins = progress.allied_wins = 0;
}

void join_with_session(Level& level, Entity player, input::Join request) {
  const auto given = std::ranges::find(request.user_info, session_key, &KeyValue::key);
  NumberReader reader(given != request.user_info.end() ? std::string_view(given->value) : std::string_view());
  PlayerSession session;
  session.declare(reader);
  if (!reader.is_sound || !session.is_in_range()) return join_team(level, player, request);

  const bool swaps = session.team != Team::spectator && session.sides_swapped != match_of(level).sides_swapped;
  request.team = swaps ? enemy_of(session.team) : session.team;
  request.player_class = class_names.at(static_cast<std::size_t>(session.player_class));
  request.main_weapon = may_carry(session.player_class, session.main_weapon) ? name_of(session.main_weapon) : "";
  level.get<ClientPersistent>(player).next_side_arm = session.side_arm;
  participant_of(level, player) = {.muted = session.muted, .referee = session.referee};
  // A spawn area that was chosen for one side would put the player near the other side's.
  if (swaps) session.spawn_area = session.spawn_spot = 0;
  if (session.map == map_number(level)) restore_choices_for_map(level, player, session);

  const std::string_view statistics = reader.rest.substr(0, reader.rest.find(before_fire_team));
  if (session.game_type == game_type(level).number) restore_achievements(level, player, session, statistics);
  join_team(level, player, request);
  update_score(level, player);
  if (statistics.size() < reader.rest.size())
    restore_fire_team(level, player, reader.rest.substr(statistics.size() + 1));
}

void set_round(Level& level, int round) { change_setting(level, "g_currentRound", std::to_string(round)); }

bool keeps_experience(const Level& level) {
  const auto keeps = format_of(level).keeps_experience;
  return keeps != nullptr && keeps(level);
}

void forget_experience(Level& level, Entity player) {
  auto& persistent = level.get<ClientPersistent>(player);
  persistent.skill_levels = {};
  persistent.skill_points = {};
  persistent.points_in_score = 0;
  persistent.objective_points = 0;
  status_of(level, player).medals = {};
  player_state_of(level, player).standing.score = 0;
}

void restore_experience_history(Level& level) {
  constexpr int most_maps = 10;
  const MatchProgress& progress = progress_of(level);
  const int maps =
      format_of(level).number == stock_type::campaign ? std::clamp(progress.campaign_map, 0, most_maps) : 0;
  const std::size_t count = static_cast<std::size_t>(maps) * skill_count;
  outbox_of(level).set_configstring(configstring::axis_experience, first_numbers(progress.axis_experience, count));
  outbox_of(level).set_configstring(configstring::allied_experience, first_numbers(progress.allied_experience, count));
}

}  // namespace gentity::et
