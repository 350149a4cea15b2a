// What runs the level that is being inspected: the viewer, or a live server. Only the level's thread may use one.
#pragma once

#include "app/json_writer.hpp"
#include "inspector/chronicle.hpp"
#include "inspector/poke.hpp"
#include "replay/causes.hpp"

namespace gentity::inspector {

/// Moves a level through time. Each throws `InputError` for what cannot be done.
class Transport {
 public:
  virtual void play() = 0;
  virtual void pause() = 0;
  virtual void set_speed(double speed) = 0;
  /// These two go as far as there is to go, or as far as they get in a few seconds.
  virtual void seek_frame(std::int64_t frame) = 0;
  virtual void seek_time(Time time) = 0;
  virtual void add_breakpoint(EventFilter filter) = 0;
  virtual void remove_breakpoint(std::int64_t id) = 0;
  [[nodiscard]] virtual const replay::Recording& recording() = 0;

 protected:
  ~Transport() = default;
};

class Driver {
 public:
  [[nodiscard]] virtual const Level& level() const = 0;
  [[nodiscard]] virtual const Chronicle& chronicle() const = 0;
  [[nodiscard]] virtual replay::Chain causes_of(std::uint64_t event) = 0;
  virtual void poke(const Poke& poke) = 0;
  /// Null if time is not the page's to command.
  [[nodiscard]] virtual Transport* transport() = 0;
  /// Writes its own members into the open status object.
  virtual void write_status(JsonWriter& json) const = 0;

 protected:
  ~Driver() = default;
};

}  // namespace gentity::inspector
