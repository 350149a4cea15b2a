// Predicts a client's own player from one snapshot to the next, and compares that with what the server then sends.
#pragma once

#include <optional>

#include "net/et/prediction.hpp"

namespace gentity::load {

class PredictionCheck {
 public:
  /// The real client smooths over any error above this, which its player feels as a tug.
  static constexpr float tolerance = 0.1F;

  explicit PredictionCheck(const Map& map) : predictor_(map) {}

  void configure(const net::et::PredictionStrings& strings) { predictor_.configure(strings); }
  void add_move(const net::et::WireMove& move);
  /// Whether the prediction of the origin missed. Nothing if a client would have had none to compare: it follows
  /// another player, none of its moves is new, or the server has spawned or teleported it.
  std::optional<bool> take(const net::et::WireSnapshot& snapshot, int client);

 private:
  net::et::Predictor predictor_;
  std::vector<net::et::WireMove> moves_;  ///< Those that the last snapshot had not confirmed.
  std::optional<net::et::WirePlayer> last_;
};

}  // namespace gentity::load
