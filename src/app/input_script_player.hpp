// Plays an input script into a level, a frame at a time.
#pragma once

#include <array>
#include <functional>

#include "app/input_script.hpp"
#include "gentity/controller.hpp"

namespace gentity {

/// Holds only a position in the script, which must outlive it. To continue from a save, keep a copy of this with the
/// save.
class InputScriptPlayer {
 public:
  /// Called after the level has played each command.
  using CommandObserver = std::function<void(const Level&, const input::Move&)>;

  explicit InputScriptPlayer(const InputScript& script) : script_(&script) {}
  explicit InputScriptPlayer(InputScript&&) = delete;

  /// Whether the level's next frame would be past the script's end.
  [[nodiscard]] bool finished(const Level& level) const;

  /// Plays the lines and commands up to `level.next_frame_time()`, and then that frame. Each client sends a command at
  /// every multiple of the command interval, after the lines of earlier times. Throws `InputError`, with the file and
  /// line, for a step that the game refuses.
  void play_frame(Level& level, const CommandObserver& observer = {});

  /// Moves to the level's present time without applying the steps on the way, as is needed after a restore.
  void skip_to(const Level& level);

  /// Whether the script sends this client's commands.
  [[nodiscard]] bool plays(int client) const { return (joined_ >> client & 1) != 0; }

  void play_to_end(Level& level) {
    while (!finished(level)) play_frame(level);
  }

 private:
  void apply_before(Level& level, Time time);
  void apply(Level& level, const InputScript::Step& step);
  void track_step(const Level& level, const InputScript::Step& step);
  void send_commands(Level& level, Time time, const CommandObserver& observer);

  const InputScript* script_;
  std::size_t next_step_ = 0;
  std::uint64_t joined_ = 0;  ///< A bit for each client.
  std::array<HeldKeys, max_clients> held_{};
};

}  // namespace gentity
