// What `gentity view` runs for a demo: the page plays and scrubs what one client of a server was sent.
#pragma once

#include "tools/inspector/breakpoints.hpp"
#include "tools/inspector/demo_level.hpp"
#include "tools/inspector/inspector_server.hpp"

namespace gentity::inspector {

/// It begins paused. Call every member on one thread.
class DemoViewer final : LevelDriver, PlaybackControls {
 public:
  /// Throws `InputError`.
  DemoViewer(std::unique_ptr<net::Demo> demo, const Map& map, int port);

  [[nodiscard]] std::string url() const { return inspector_.url(); }
  [[nodiscard]] const Level& level() const override { return shown_.level(); }

  /// Plays as soon as a page has opened, unless it has been told to pause by then.
  void play_when_watched() { awaits_page_ = true; }
  void go_to(Time time) { seek_time(time); }
  /// Does what is due. With nothing due it waits, for a tenth of a second at most.
  void work();

 private:
  [[nodiscard]] const FrameHistory& history() const override { return history_; }
  [[nodiscard]] replay::CauseChain causes_of(std::uint64_t event) override;
  void poke(const Poke& poke) override;
  [[nodiscard]] PlaybackControls* controls() override { return this; }
  void write_players(JsonWriter& json) const override;
  void write_status(JsonWriter& json) const override;

  void play() override;
  void pause() override { playing_ = awaits_page_ = false; }
  void set_speed(double speed) override;
  void seek_frame(std::int64_t frame) override;
  void seek_time(Time time) override { seek_frame(frame_at(time)); }
  void undo() override;
  void show_path(std::string name, replay::Recording recording) override;
  void leave_path() override {}
  void add_breakpoint(EventFilter filter) override { breakpoints_.add(std::move(filter)); }
  void remove_breakpoint(std::int64_t id) override { breakpoints_.remove(id); }
  [[nodiscard]] const replay::Recording& recording() override;

  [[nodiscard]] const std::vector<Time>& times() const { return demo_->summary().times; }
  /// The last at or before that time, or else the first.
  [[nodiscard]] std::int64_t frame_at(Time time) const;
  void show(std::int64_t frame);
  void restart_clock();
  void play_due_frames();

  std::unique_ptr<net::Demo> demo_;
  DemoLevel shown_;
  std::vector<net::DemoPlayer> players_;
  FrameHistory history_;
  InspectorServer inspector_;

  std::int64_t frame_ = 0;
  bool awaits_page_ = false;
  bool playing_ = false;
  double speed_ = 1;
  std::chrono::steady_clock::time_point started_at_;  ///< When play last began or changed its speed...
  Time started_from_{};                               ///< ...and the demo's time then.
  Breakpoints breakpoints_;
  std::optional<RecordedEvent> stopped_by_;
};

}  // namespace gentity::inspector
