#include "games/et/commands/spawn_choice.hpp"

#include <fmt/core.h>

#include "games/et/classes/spawn_spots.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/limbo_camera.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/configstrings.hpp"
#include "games/et/player.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int highest_area_number = 99;
constexpr int highest_spot_id = 9999;

void send_spawn_choice(Level& level, Entity player, const CommandArguments& /*arguments*/) {
  // The client indexes its list of areas with these numbers.
  const int shown_areas =
      std::min(static_cast<int>(level.add<SpawnLists>(world_entity).areas.size()), configstring::spawn_areas.count);
  const auto shown_or_0 = [&](int area) { return area >= 1 && area <= shown_areas ? area : 0; };
  const int spot = requested_spot(level, player);
  send_command(level, player,
               fmt::format(R"(getspawnpt "{}" "{}" "{}")", shown_or_0(level.get<ClientPersistent>(player).spawn_area),
                           spot > 0 ? spot : -1, std::max(shown_or_0(spawn_area_of(level, player)) - 1, 0)));
}

void choose_spawn_area(Level& level, Entity player, const CommandArguments& arguments) {
  const int wish = arguments.number(0).value_or(-1);
  if (wish < 0 || wish > highest_area_number) {
    return show_usage(level, player, "setspawnpt NUMBER, where 0 is the team's default");
  }
  level.get<ClientPersistent>(player).spawn_area = wish;
  ask_for_spot(level, player, std::clamp(arguments.number(1).value_or(0), 0, highest_spot_id));
  // A spectator's choice waits for their team.
  if (team_of(level, player) == Team::spectator) return show_spawn_area(level, player, wish);

  const int area = spawn_area_of(level, player);
  const std::vector<Entity>& areas = level.get<SpawnLists>(world_entity).areas;
  if (const auto* keys = area > 0 ? level.find<SpawnArea>(areas.at(area - 1)) : nullptr) {
    print_to(level, player, fmt::format("^9Spawning at '^2{}^9'.", keys->description));
  }
  send_spawn_choice(level, player, arguments);
  show_spawn_area(level, player, wish);
}

}  // namespace

void declare_spawn_choice(Registry& registry) {
  add_player_command(registry, "setspawnpt", choose_spawn_area);
  add_player_command(registry, "getspawnpt", send_spawn_choice);
}

}  // namespace gentity::et
