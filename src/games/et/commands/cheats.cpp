#include "games/et/commands/cheats.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/player_commands.hpp"
#include "games/et/players/life.hpp"
#include "games/et/round.hpp"

namespace gentity::et {
namespace {

void recharge(Level& level, Entity player, const CommandArguments& /*arguments*/) { fill_charge(level, player); }

void set_skill(Level& level, Entity player, const CommandArguments& arguments) {
  const auto* skill = std::ranges::find(skill_names, lowercase(arguments.word(0)));
  const int wanted = arguments.number(1).value_or(-1);
  if (skill == skill_names.end() || wanted < 0 || wanted > highest_skill_level) {
    return show_usage(level, player, fmt::format("skill {} 0-{}", joined(skill_names, "|"), highest_skill_level));
  }
  level.get<ClientPersistent>(player).skill_levels.at(skill - skill_names.begin()) = wanted;
}

void set_view_position(Level& level, Entity player, const CommandArguments& arguments) {
  constexpr float edge_of_world = 131'072;
  constexpr std::size_t word_count = 4;
  std::array<float, word_count> numbers{};
  for (std::size_t i = 0; i < word_count; ++i) {
    const std::string_view word = arguments.word(i);
    numbers.at(i) = leading_float(word);
    if (arguments.size() != word_count || word.find_first_not_of("+-.0123456789") != std::string_view::npos ||
        std::fabs(numbers.at(i)) > edge_of_world) {
      return show_usage(level, player, "setviewpos X Y Z YAW");
    }
  }
  if (round_of(level).intermission || is_in_limbo(level, player)) return;
  level.get<ClientPersistent>(player).followed = -1;
  teleport_player(level, player, {numbers[0], numbers[1], numbers[2]}, {0, numbers[3], 0});
}

struct Cheat {
  std::string_view verb;
  PlayerCommand run;
};

constexpr auto cheats =
    std::to_array<Cheat>({{"recharge", recharge}, {"skill", set_skill}, {"setviewpos", set_view_position}});

}  // namespace

void declare_cheats(Registry& registry) {
  for (const Cheat& cheat : cheats) add_player_command(registry, cheat.verb, cheat.run);
}

bool is_cheat(std::string_view verb) { return std::ranges::count(cheats, verb, &Cheat::verb) != 0; }

}  // namespace gentity::et
