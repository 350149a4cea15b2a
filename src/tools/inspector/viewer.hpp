// What `gentity view` runs: a level or a recording that the page plays, scrubs and pokes.
#pragma once

#include "tools/inspector/breakpoints.hpp"
#include "tools/inspector/file_watcher.hpp"
#include "tools/inspector/inspector_server.hpp"
#include "tools/inspector/script_errors.hpp"
#include "tools/inspector/undo_stack.hpp"

namespace gentity::inspector {

/// It begins paused. Call every member on one thread.
class Viewer final : LevelDriver, PlaybackControls {
 public:
  /// `load` is called again whenever one of the source's files has been saved. Both constructors throw `InputError`.
  Viewer(std::function<LevelSource()> load, int port);
  Viewer(replay::Recording recording, replay::PlaybackOptions options, int port);

  [[nodiscard]] std::string url() const { return inspector_.url(); }
  [[nodiscard]] const Level& level() const override { return timeline_->level(); }
  [[nodiscard]] const replay::Recording& recording() override { return timeline_->recording(); }
  /// What last went wrong, such as a map that was saved with an error; empty if nothing did.
  [[nodiscard]] const std::string& error() const { return error_; }

  void leave_path() override;

  /// Plays as soon as a page has opened, unless it has been told to pause by then.
  void play_when_watched() { awaits_page_ = true; }
  /// Unlike a seek from the page, it goes on for as long as that takes, or until the program is interrupted.
  void go_to(Time time);

  /// Does what is due: frames, requests and reloading. With nothing due it waits, for a tenth of a second at most.
  void work();

 private:
  using TimePoint = std::chrono::steady_clock::time_point;

  /// The user's own timeline, while a path is shown in its place.
  struct SetAside {
    std::unique_ptr<Timeline> timeline;
    UndoStack undo;
    std::string path;  ///< The name of the path that is shown.
  };

  [[nodiscard]] const FrameHistory& history() const override { return timeline_->history(); }
  [[nodiscard]] replay::CauseChain causes_of(std::uint64_t event) override;
  void poke(const Poke& poke) override;
  [[nodiscard]] PlaybackControls* controls() override { return this; }
  [[nodiscard]] const BotHistory* bot_history() const override { return &timeline_->bot_history(); }
  void write_status(JsonWriter& json) const override;

  void play() override;
  void pause() override { playing_ = awaits_page_ = false; }
  void set_speed(double speed) override;
  void seek_frame(std::int64_t frame) override;
  void seek_time(Time time) override;
  void undo() override;
  void show_path(std::string name, replay::Recording recording) override;
  void add_breakpoint(EventFilter filter) override { breakpoints_.add(std::move(filter)); }
  void remove_breakpoint(std::int64_t id) override { breakpoints_.remove(id); }

  std::unique_ptr<Timeline> load_timeline();
  void replay_from_files(const Timeline::PokeLog& poke_log);
  void switch_timeline(std::unique_ptr<Timeline> timeline);
  void play_due_frames();
  [[nodiscard]] bool meets_a_breakpoint();
  [[nodiscard]] TimePoint next_frame_due() const;
  void restart_clock();
  /// Pauses and notes the error if `step` throws `InputError`.
  void pause_on_error(const std::function<void()>& step);

  std::function<LevelSource()> load_;  ///< Null for a recording.
  FileWatcher watch_;
  TimePoint next_poll_;
  InspectorServer inspector_;
  std::unique_ptr<Timeline> timeline_;
  std::vector<Diagnostic> script_errors_;  ///< Of the level that is being shown.
  UndoStack undo_;
  std::optional<SetAside> set_aside_;

  bool awaits_page_ = false;
  bool playing_ = false;
  double speed_ = 1;
  TimePoint shown_at_;  ///< When the present frame was due, which the next is timed from.
  Breakpoints breakpoints_;
  std::optional<RecordedEvent> stopped_by_;
  std::string error_;
  std::string notice_;  ///< What the latest poke or reload has replaced, dropped or failed to do.
};

}  // namespace gentity::inspector
