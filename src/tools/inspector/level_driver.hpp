// What runs the level that is being inspected: the viewer, or a live server. Only the level's thread may use one.
#pragma once

#include "app/json_writer.hpp"
#include "replay/causes.hpp"
#include "tools/inspector/frame_history.hpp"
#include "tools/inspector/poke.hpp"

namespace gentity::inspector {

class BotHistory;

/// Plays, pauses and seeks a level. Each member throws `InputError` for a request that cannot be met.
class PlaybackControls {
 public:
  virtual void play() = 0;
  virtual void pause() = 0;
  virtual void set_speed(double speed) = 0;
  /// These two stop early at the end of the timeline, or after a few seconds of work.
  virtual void seek_frame(std::int64_t frame) = 0;
  virtual void seek_time(Time time) = 0;
  /// Goes back to the timeline as it was before the latest poke.
  virtual void undo() = 0;
  /// Sets the timeline aside, and shows the recording of a path that `explore` has found on the same map.
  virtual void show_path(std::string name, replay::Recording recording) = 0;
  /// Goes back to the timeline that `show_path` has set aside, if there is one.
  virtual void leave_path() = 0;
  virtual void add_breakpoint(EventFilter filter) = 0;
  virtual void remove_breakpoint(std::int64_t id) = 0;
  [[nodiscard]] virtual const replay::Recording& recording() = 0;

 protected:
  ~PlaybackControls() = default;
};

class LevelDriver {
 public:
  [[nodiscard]] virtual const Level& level() const = 0;
  [[nodiscard]] virtual const FrameHistory& history() const = 0;
  [[nodiscard]] virtual replay::CauseChain causes_of(std::uint64_t event) = 0;
  virtual void poke(const Poke& poke) = 0;
  /// Null on a live server, which the page cannot pause or seek.
  [[nodiscard]] virtual PlaybackControls* controls() = 0;
  /// Null unless the driver itself plays the bots, and so knows what they are doing.
  [[nodiscard]] virtual const BotHistory* bot_history() const { return nullptr; }
  /// Writes into the status's open list of players. By default they are the level's.
  virtual void write_players(JsonWriter& json) const;
  /// Writes its own members into the open status object.
  virtual void write_status(JsonWriter& json) const = 0;

 protected:
  ~LevelDriver() = default;
};

}  // namespace gentity::inspector
