#include "bots/surroundings.hpp"

#include <algorithm>

#include "engine/level/client.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

constexpr float shots_carry = 1400;
constexpr float steps_carry = 600;
/// A slower player walks or crouches, and makes no sound.
constexpr float audible_speed = 180;

}  // namespace

const Presence* Surroundings::find(Entity player) const {
  const auto found = std::ranges::find(players, player, &Presence::player);
  return found != players.end() ? &*found : nullptr;
}

void follow_move(const PlayerState& state, Presence& presence) {
  presence.is_on_ground = static_cast<bool>(state.ground);
  presence.origin = state.origin;
  presence.velocity = state.velocity;
  presence.eye = state.origin + nav::up(static_cast<float>(state.view_height));
  presence.chest = presence.eye - nav::up(state.view_height > 0 ? 16 : 4);
}

void survey_players(const Level& level, Surroundings& around) {
  around.players.clear();
  for (std::uint64_t left = joined_clients(level); left != 0; left &= left - 1) {
    const Entity player = entity_at(level, std::countr_zero(left));
    const auto& client = level.get<Client>(player);
    if (client.team == Team::spectator) continue;
    const PlayerState& state = client.state;
    Presence& presence = around.players.emplace_back(Presence{.player = player, .team = client.team});
    presence.is_alive = level.health(player) > 0 && state.move_type != MoveType::spectator;
    follow_move(state, presence);
    if ((state.flags & entity_flag::firing) != 0) {
      presence.heard_within = shots_carry;
    } else if (state.ground && dot(state.velocity, state.velocity) > audible_speed * audible_speed) {
      presence.heard_within = steps_carry;
    }
    // A mod can hide a player.
    const NetState* net = level.find_net(player);
    if (net != nullptr && net->type == EntityType::invisible) presence.seen_within = 0;
  }
}

}  // namespace gentity::bots
