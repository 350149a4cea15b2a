// What ET: Legacy's client does to hide the delay of the network: it takes the player state of the latest snapshot, and
// plays on it the moves that the server has not yet confirmed.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "gentity/map.hpp"
#include "net/et/states.hpp"

namespace gentity::net::et {

/// What a client predicts by, besides snapshots.
struct PredictionStrings {
  std::string_view charge_times;  ///< Configstring 38.
  std::string_view mod_info;      ///< Configstring 40.
  std::string_view player;        ///< The client's own configstring, from 689 on.
  int preferences = 15;           ///< The first number of its `cg_uinfo`.
};

/// One client's prediction. It keeps the state that is not sent, such as the time of the last jump, so give it all of
/// that client's moves.
class Predictor {
 public:
  explicit Predictor(const Map& map);
  ~Predictor();
  Predictor(const Predictor&) = delete;
  Predictor& operator=(const Predictor&) = delete;

  /// Call it again when one of them changes. The texts are not kept.
  void configure(const PredictionStrings& strings);

  /// Takes what is solid in a snapshot, as it stands at `time`, and the arcs of the guns in it.
  void set_entities(std::span<const WireEntity> entities, int time);

  /// The state after the moves, which are in order. Those that `from` has had already are skipped. The state of a
  /// follower or of a frozen player comes back unchanged. Recoil and spread draw this predictor's own random numbers,
  /// so those two never quite agree with the server's; nor is anything predicted that the server alone does, such as
  /// damage, pickups and teleports.
  WirePlayer predict(const WirePlayer& from, std::span<const WireMove> moves);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gentity::net::et
