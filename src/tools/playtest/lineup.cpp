#include "tools/playtest/lineup.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "engine/level/client.hpp"
#include "engine/level/make_level.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/et/round.hpp"
#include "plan/playthrough.hpp"

namespace gentity::playtest {
namespace {

constexpr auto side_names = std::to_array<std::pair<std::string_view, Side>>({{"red", Side::red},
                                                                              {"blue", Side::blue},
                                                                              {"axis", Side::red},
                                                                              {"allies", Side::blue},
                                                                              {"attackers", Side::attackers},
                                                                              {"defenders", Side::defenders}});

/// Many scripts name no defenders, but nearly all name who wins when the time is up.
Team defenders_of(const Level& level) {
  const et::RoundState& round = et::round_of(level);
  return round.winner == Team::red || round.winner == Team::blue ? *round.winner : round.defender.value_or(Team::red);
}

Team smaller_team(const Level& level) {
  const std::vector<Entity> all = players(level);
  const auto size_of = [&](Team team) {
    return std::ranges::count(all, team, [&](Entity player) { return player_team(level, player); });
  };
  return size_of(Team::blue) < size_of(Team::red) ? Team::blue : Team::red;
}

std::string group_name(const Level& level, Side side, int count) {
  const std::string_view plural = count == 1 ? "" : "s";
  switch (side) {
    case Side::any: return fmt::format("bot{}", plural);
    case Side::attackers: return fmt::format("attacker{}", plural);
    case Side::defenders: return fmt::format("defender{}", plural);
    default: return fmt::format("for {}", match_rules_of(level).team_name(side == Side::red ? Team::red : Team::blue));
  }
}

/// A W:ET script chooses the spawn points and the defenders in its first frames.
Time join_time(const Level& level) {
  return clock_of(level).start + (level.map().game() == GameKind::et ? plan::settling_time : 0ms);
}

}  // namespace

Side side_named(std::string_view name) {
  for (const auto& [known, side] : side_names) {
    if (equal_ignoring_case(name, known)) return side;
  }
  throw InputError("a side is red, blue, axis, allies, attackers or defenders, not " + in_quotes(name));
}

void check_lineup(const Level& level, const Lineup& lineup) {
  if (lineup.size() > max_clients) throw InputError(fmt::format("a level has at most {} players", max_clients));
  for (const BotSlot& slot : lineup) {
    if (slot.side != Side::any && !game_type(level).teams) {
      throw InputError(fmt::format("{} has no teams; choose another game type, as with --set g_gametype=4",
                                   in_quotes(game_type(level).title)));
    }
    if (slot.side >= Side::attackers && level.map().game() != GameKind::et) {
      throw InputError("only W:ET has attackers and defenders; the teams here are red and blue");
    }
  }
}

std::optional<Team> team_for(const Level& level, Side side) {
  if (!game_type(level).teams) return std::nullopt;
  switch (side) {
    case Side::red: return Team::red;
    case Side::blue: return Team::blue;
    case Side::attackers: return et::enemy_of(defenders_of(level));
    case Side::defenders: return defenders_of(level);
    default: return smaller_team(level);
  }
}

std::string describe(const Level& level, const Lineup& lineup) {
  std::vector<std::string> groups;
  for (auto first = lineup.begin(); first != lineup.end();) {
    const auto end = std::find_if(first, lineup.end(), [&](const BotSlot& slot) {
      return slot.side != first->side || (slot.side != Side::any && slot.skill != first->skill);
    });
    const std::span<const BotSlot> group(first, end);
    // The shortest list of skills that gives the group's when it is repeated.
    std::size_t period = 1;
    while (!std::ranges::equal(group.subspan(period), group.first(group.size() - period), {}, &BotSlot::skill,
                               &BotSlot::skill)) {
      ++period;
    }
    std::vector<std::string> skills(period);
    std::ranges::transform(group.first(period), skills.begin(),
                           [](BotSlot slot) { return std::to_string(slot.skill); });
    groups.push_back(fmt::format("{} {} of skill {}{}", group.size(),
                                 group_name(level, first->side, static_cast<int>(group.size())), joined(skills, ", "),
                                 period > 1 ? " in turn" : ""));
    first = end;
  }
  return joined(groups, " and ");
}

std::shared_ptr<const bots::Knowledge> knowledge_for(const Level& level) {
  std::vector<KeyValue> settings;
  settings.reserve(given_settings(level).size());
  for (const auto& [name, value] : given_settings(level)) settings.push_back({name, value});
  return bots::prepare(make_level_like(level, std::move(settings)));
}

LineupPlayer::LineupPlayer(Lineup lineup, const InputScript& script, std::shared_ptr<const bots::Knowledge> knowledge)
    : lineup_(std::move(lineup)), seed_(script.seed), knowledge_(std::move(knowledge)), bots_(knowledge_) {
  for (const InputScript::Step& step : script.steps) {
    if (const auto* request = std::get_if<input::Join>(&step.input)) reserved_ |= std::uint64_t{1} << request->client;
  }
}

void LineupPlayer::play(Level& level, const InputScriptPlayer::CommandObserver& observer) {
  const std::int64_t frame = clock_of(level).frames;
  if (!join_frame_ && level.now() >= join_time(level)) join_frame_ = frame;
  if (frame == join_frame_ && !lineup_.empty()) join(level);
  adopt_bots_of(level);
  if (!knowledge_) return;
  bots_.play(level, [&](const Input& input) {
    level.apply(input);
    if (const auto* move = std::get_if<input::Move>(&input); move != nullptr && observer) observer(level, *move);
  });
}

void LineupPlayer::join(Level& level) {
  check_lineup(level, lineup_);
  require_knowledge(level);
  bots_ = bots::Bots(knowledge_);
  for (const BotSlot& slot : lineup_) {
    const int client = std::countr_one(joined_clients(level) | reserved_);
    if (client >= max_clients) throw InputError(fmt::format("a level has at most {} players", max_clients));
    bots_.add(
        level,
        {.client = client, .team = team_for(level, slot.side), .skill = static_cast<float>(slot.skill), .seed = seed_});
  }
}

/// A level that was resumed or rewound may have bots that joined elsewhere.
void LineupPlayer::adopt_bots_of(const Level& level) {
  for (std::uint64_t left = joined_clients(level) & ~reserved_; left != 0; left &= left - 1) {
    const int number = std::countr_zero(left);
    const auto* client = level.find<Client>(level.player(number));
    if (client == nullptr || !client->is_bot() || bots_.has(number)) continue;
    require_knowledge(level);
    bots_.adopt(level, number, std::clamp(client->bot_skill, bots::least_skill, bots::most_skill), seed_);
  }
}

void LineupPlayer::require_knowledge(const Level& level) {
  if (!knowledge_) bots_.learn(knowledge_ = knowledge_for(level));
}

}  // namespace gentity::playtest
