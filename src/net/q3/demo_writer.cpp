#include "net/q3/demo_writer.hpp"

#include <utility>

namespace gentity::net::q3 {

std::string DemoWriter::frame() {
  if (game_state_->scene.player(client_) == nullptr) return {};
  std::string bytes;
  if (std::exchange(map_count_, game_state_->map_count()) != game_state_->map_count()) {
    bytes = demo_record(++sequence_, writer_->gamestate(0));
    last_frame_.reset();
  }
  const Time now = game_state_->scene.now();
  if (last_frame_ == now) return bytes;
  played_ += now - last_frame_.value_or(now);
  last_frame_ = now;

  ++sequence_;
  bytes += demo_record(
      sequence_, writer_->snapshot(
                     {.sequence = sequence_, .now = played_, .unconfirmed = game_state_->format().snapshot_entities}));
  writer_->acknowledge(sequence_, true);
  writer_->commands.acknowledge(writer_->commands.last_number(), played_);
  return bytes;
}

}  // namespace gentity::net::q3
