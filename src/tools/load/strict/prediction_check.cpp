#include "tools/load/strict/prediction_check.hpp"

#include <algorithm>

#include "gentity/net_state.hpp"
#include "gentity/player_state.hpp"
#include "net/et/limits.hpp"

namespace gentity::load {
namespace {

using net::et::PlayerField;

/// Whether the server has only played the player's moves, as far as the client can tell.
bool goes_on(const net::et::WirePlayer& from, const net::et::WirePlayer& to, int client) {
  constexpr std::size_t spawn_count = 4;  // in `persistent`
  return from.get(PlayerField::client) == client && to.get(PlayerField::client) == client &&
         from.get(PlayerField::move_type) == to.get(PlayerField::move_type) &&
         to.get(PlayerField::move_type) != static_cast<int>(MoveType::intermission) &&
         from.persistent[spawn_count] == to.persistent[spawn_count] &&
         ((from.get(PlayerField::flags) ^ to.get(PlayerField::flags)) & entity_flag::teleport) == 0;
}

}  // namespace

void PredictionCheck::add_move(const net::et::WireMove& move) {
  // The server takes only the first move of each time.
  if (!moves_.empty() && move.time <= moves_.back().time) return;
  if (std::ssize(moves_) == net::et::moves_kept) moves_.erase(moves_.begin());
  moves_.push_back(move);
}

std::optional<bool> PredictionCheck::take(const net::et::WireSnapshot& snapshot, int client) {
  const net::et::WirePlayer& sent = snapshot.player;
  const auto unconfirmed =
      std::ranges::upper_bound(moves_, sent.get(PlayerField::command_time), {}, &net::et::WireMove::time);
  std::optional<bool> missed;
  if (last_ && unconfirmed != moves_.begin()) {
    const net::et::WirePlayer predicted = predictor_.predict(*last_, {moves_.begin(), unconfirmed});
    const Vec3 error = predicted.get_vector(PlayerField::origin_x) - sent.get_vector(PlayerField::origin_x);
    if (goes_on(*last_, sent, client)) missed = length(error) > tolerance;
  }
  moves_.erase(moves_.begin(), unconfirmed);
  last_ = sent;
  predictor_.set_entities(snapshot.entities, snapshot.time);
  return missed;
}

}  // namespace gentity::load
