#include "games/arena/inactivity.hpp"

#include <utility>

#include "engine/level/server_link.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_settings.hpp"
#include "games/arena/player.hpp"
#include "games/arena/prints.hpp"
#include "games/arena/user_info.hpp"
#include "gentity/server.hpp"

namespace gentity::arena {
namespace {

constexpr Time warning_before_drop = 10s;

bool is_exempt(const Level& level, Entity player, const Client& client) {
  return client.team == Team::spectator || level.get<ClientPersistent>(player).eliminated || client.is_bot() ||
         is_local(client) || match_of(level).intermission_at;
}

}  // namespace

void check_inactivity(Level& level, Entity player) {
  const Time limit = std::chrono::seconds(match_settings(level).inactivity_seconds);
  const auto& client = level.get<Client>(player);
  const Command& keys = client.command;
  auto& visit = level.get<ClientSession>(player);
  const bool is_active = keys.forward != 0 || keys.right != 0 || keys.up != 0 || (keys.buttons & button::attack) != 0;
  if (limit <= 0ms || is_active || is_exempt(level, player, client)) {
    visit.active_at = level.now();
    visit.warned_of_inactivity = false;
    return;
  }
  if (const Time spawned = level.get<PlayerLife>(player).spawn_time; spawned > visit.active_at) {
    visit.active_at = spawned;
    visit.warned_of_inactivity = false;
  }

  const Time idle = level.now() - visit.active_at;
  // A server drops the client only once this frame is over.
  if (idle >= limit) {
    visit.active_at = level.now();
    is_hosted(level) ? kick(level, player, "inactivity") : put_on_team(level, player, Team::spectator);
  } else if (idle > limit - warning_before_drop && !std::exchange(visit.warned_of_inactivity, true)) {
    center_print_to(level, player, "Move, or you will be dropped for inactivity!");
  }
}

}  // namespace gentity::arena
