// Describes a scripted run frame by frame, in the format in which the stock server is recorded, so that the two can be
// compared. docs/command-line.md has the format.
#pragma once

#include <optional>
#include <vector>

#include "app/entity_dump.hpp"
#include "app/input_script_player.hpp"

namespace gentity {

/// An observer of one level. The script must outlive it. Each line that it returns ends in a newline.
class FrameDumper {
 public:
  explicit FrameDumper(const InputScript& script) : script_(script) {}
  explicit FrameDumper(InputScript&&) = delete;

  [[nodiscard]] std::string header(const Level& level) const;

  /// For `InputScriptPlayer::play_frame`. The observer points to this dumper.
  [[nodiscard]] InputScriptPlayer::CommandObserver observer();

  /// One line with all that has changed since the last call. Call it once the level is open, and then after each frame.
  [[nodiscard]] std::string frame(const Level& level);

 private:
  struct PlayerEventLog {
    Entity player;
    int seen_events = 0;
    std::vector<PlayerEvent> events;
  };

  void collect_events(const Level& level, Entity player);
  void write_inputs(JsonWriter& json, const Level& level);
  void write_commands(JsonWriter& json);
  void write_players(JsonWriter& json, const Level& level);
  void write_changes(JsonWriter& json, const Level& level);

  const InputScript& script_;
  std::size_t next_note_ = 0;
  std::vector<input::Move> commands_;
  std::array<PlayerEventLog, max_clients> clients_;
  std::vector<std::optional<EntityDump>> written_;  ///< By slot.
};

}  // namespace gentity
