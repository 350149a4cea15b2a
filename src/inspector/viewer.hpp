// What `gentity view` runs: a level or a recording that the page plays, scrubs and pokes.
#pragma once

#include "inspector/file_watch.hpp"
#include "inspector/inspector.hpp"
#include "inspector/reel.hpp"

namespace gentity::inspector {

/// It begins paused. Call every member on one thread.
class Viewer final : Driver, Transport {
 public:
  static constexpr std::size_t most_breakpoints = 64;

  /// `load` is called again whenever one of the staging's files has been saved. Both throw `InputError`.
  Viewer(std::function<Staging()> load, int port);
  Viewer(replay::Recording recording, replay::PlaybackOptions options, int port);

  [[nodiscard]] std::string url() const { return inspector_.url(); }
  [[nodiscard]] const Level& level() const override { return reel_->level(); }
  [[nodiscard]] const replay::Recording& recording() override { return reel_->recording(); }
  /// What last went wrong, such as a map that was saved with an error; empty if nothing did.
  [[nodiscard]] const std::string& error() const { return error_; }

  /// Plays as soon as a page has opened, unless it has been told to pause by then.
  void play_when_watched() { awaits_page_ = true; }

  /// Does what is due: frames, requests and reloading. With nothing due it waits, for a tenth of a second at most.
  void work();

 private:
  using Moment = std::chrono::steady_clock::time_point;

  struct Breakpoint {
    std::int64_t id = 0;
    EventFilter filter;
  };

  [[nodiscard]] const Chronicle& chronicle() const override { return reel_->chronicle(); }
  [[nodiscard]] replay::Chain causes_of(std::uint64_t event) override;
  void poke(const Poke& poke) override;
  [[nodiscard]] Transport* transport() override { return this; }
  void write_status(JsonWriter& json) const override;

  void play() override;
  void pause() override { playing_ = awaits_page_ = false; }
  void set_speed(double speed) override;
  void seek_frame(std::int64_t frame) override;
  void seek_time(Time time) override;
  void add_breakpoint(EventFilter filter) override;
  void remove_breakpoint(std::int64_t id) override;

  std::unique_ptr<Reel> load_reel();
  void reload();
  void play_due_frames();
  [[nodiscard]] bool meets_a_breakpoint();
  [[nodiscard]] Moment next_frame_due() const;
  void restart_clock();
  /// Pauses and notes the error if `step` throws `InputError`.
  void guarded(const std::function<void()>& step);

  std::function<Staging()> load_;  ///< Null for a recording.
  FileWatch watch_;
  Moment next_poll_;
  Inspector inspector_;
  std::unique_ptr<Reel> reel_;

  bool awaits_page_ = false;
  bool playing_ = false;
  double speed_ = 1;
  Moment shown_at_;  ///< When the present frame was due, which the next is timed from.
  std::vector<Breakpoint> breakpoints_;
  std::int64_t breakpoints_made_ = 0;
  std::optional<RecordedEvent> stopped_by_;
  std::string error_;
};

}  // namespace gentity::inspector
