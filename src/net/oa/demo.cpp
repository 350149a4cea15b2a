#include "net/oa/demo.hpp"

#include <utility>

namespace gentity::net::oa {

std::string DemoWriter::frame(GameState& game_state) {
  if (game_state.scene.player(client_) == nullptr) return {};
  std::string bytes;
  if (std::exchange(map_count_, game_state.map_count()) != game_state.map_count()) {
    bytes = q3::demo_record(++sequence_, writer_.gamestate(game_state, 0));
    last_frame_.reset();
  }
  const Time now = game_state.scene.now();
  if (last_frame_ == now) return bytes;
  played_ += now - last_frame_.value_or(now);
  last_frame_ = now;

  ++sequence_;
  bytes += q3::demo_record(
      sequence_,
      writer_.snapshot(game_state, {.sequence = sequence_, .now = played_, .unconfirmed = snapshot_entities}));
  writer_.acknowledge(sequence_, true);
  writer_.commands.acknowledge(writer_.commands.last_number(), played_);
  return bytes;
}

}  // namespace gentity::net::oa
