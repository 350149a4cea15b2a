#include "et/player_commands.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "et/player.hpp"
#include "et/team.hpp"
#include "game/client.hpp"

namespace gentity::et {
namespace {

// In the order of their enumerations.
constexpr auto class_names = std::to_array<std::string_view>({"soldier", "medic", "engineer", "fieldops", "covertops"});
constexpr std::array<std::string_view, skill_count> skill_names{"battlesense",  "engineering",  "firstaid", "signals",
                                                                "lightweapons", "heavyweapons", "covert"};

template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view word) {
  const auto found = std::ranges::find(names, lowercase(word));
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

std::optional<Team> team_named(std::string_view word) {
  const std::string name = lowercase(word);
  if (name == "axis" || name == "red" || name == "r") return axis;
  if (name == "allies" || name == "blue" || name == "b") return allies;
  if (name == "spectator" || name == "s") return Team::spectator;
  return std::nullopt;
}

std::pair<std::string_view, std::string_view> first_two_words(std::string_view text) {
  const std::string_view first = text.substr(0, text.find(' '));
  const std::string_view rest = text.substr(std::min(text.find_first_not_of(' ', first.size()), text.size()));
  return {first, rest.substr(0, rest.find(' '))};
}

void show_usage(Level& level, Entity player, std::string_view usage) {
  outbox_of(level).send(static_cast<int>(player.slot), "print " + quoted_argument(fmt::format("usage: {}\n", usage)));
}

void change_team(Level& level, Entity player, std::string_view arguments) {
  auto& combatant = level.get<Combatant>(player);
  auto& client = level.get<Client>(player);
  const auto [team_word, class_word] = first_two_words(arguments);
  const auto team = team_named(team_word);
  const auto player_class = class_word.empty() ? combatant.player_class : named<PlayerClass>(class_names, class_word);
  if (!team || !player_class) {
    return show_usage(level, player, fmt::format("team axis|allies|spectator [{}]", fmt::join(class_names, "|")));
  }
  if (*team == client.team && *player_class == combatant.player_class) return;
  commit_suicide(level, player);
  client.team = *team;
  combatant.player_class = *player_class;
  spawn_player(level, player);
}

void set_skill(Level& level, Entity player, std::string_view arguments) {
  const auto [skill_word, level_word] = first_two_words(arguments);
  const auto skill = named<std::size_t>(skill_names, skill_word);
  const int skill_level = level_word.size() == 1 ? level_word.front() - '0' : -1;
  if (!skill || skill_level < 0 || skill_level > highest_skill_level) {
    return show_usage(level, player, fmt::format("skill {} 0-{}", fmt::join(skill_names, "|"), highest_skill_level));
  }
  level.get<Combatant>(player).skill_levels.at(*skill) = skill_level;
}

}  // namespace

void check_choices(const input::Join& request) {
  if (request.team == Team::free) throw InputError("a W:ET player joins the axis, the allies or the spectators");
  if (!request.player_class.empty() && !named<PlayerClass>(class_names, request.player_class)) {
    throw InputError(fmt::format(R"(there is no class "{}"; the classes are {})", printable(request.player_class),
                                 fmt::join(class_names, ", ")));
  }
}

void join_team(Level& level, Entity player, const input::Join& request) {
  level.get<Client>(player).team = request.team.value_or(allies);
  level.add<Combatant>(player).player_class =
      named<PlayerClass>(class_names, request.player_class).value_or(PlayerClass::soldier);
  spawn_player(level, player);
}

bool run_console_command(Level& level, Entity player, std::string_view verb, std::string_view arguments) {
  if (verb == "kill") {
    commit_suicide(level, player);
  } else if (verb == "team") {
    change_team(level, player, arguments);
  } else if (verb == "skill") {
    set_skill(level, player, arguments);
  } else {
    return false;
  }
  return true;
}

}  // namespace gentity::et
