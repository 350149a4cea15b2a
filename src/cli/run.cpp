// `gentity run`: plays an input script as fast as it can, with the observers that the options ask for.
#include "app/event_lines.hpp"
#include "app/frame_recorder.hpp"
#include "app/frame_timer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/run_plan.hpp"
#include "cli/run_report.hpp"
#include "cli/timeline.hpp"
#include "replay/saved_level.hpp"
#include "server/demo_camera.hpp"

namespace gentity::cli {
namespace {

struct RunOptions {
  RunChoice play;
  Resumption resumption;
  bool no_sleep = false;
  Time warmup{};
  std::optional<std::string> frames_file;
  std::optional<std::string> events_file;
  std::optional<std::string> record_file;
  std::optional<std::string> save_file;
  std::optional<std::string> demo_file;
  std::optional<int> demo_client;
  replay::RecordOptions record;
  bool json = false;
  bool quiet = false;
};

void require_separate_files(const RunOptions& options) {
  const std::array outputs{options.frames_file, options.events_file, options.record_file, options.save_file,
                           options.demo_file};
  if (options.frames_file == "-" && options.events_file == "-") {
    throw InputError("--frames and --events cannot both go to standard output");
  }
  require_file("--record", options.record_file);
  require_file("--save", options.save_file);
  require_file("--demo", options.demo_file);
  const bool resumes_a_save = replay::is_saved_level(options.resumption.file.value_or(""));
  for (const auto* output = outputs.begin(); output != outputs.end(); ++output) {
    for (const auto* earlier = outputs.begin(); earlier != output; ++earlier) require_distinct(*earlier, *output);
    require_distinct(*output, files_read(options.play));
    // A game may well be saved over the save that it goes on from.
    if (*output != options.save_file || !resumes_a_save) require_distinct(*output, options.resumption.file);
  }
}

/// Observers only collect during a frame. They write after it, when the timer has stopped.
class Run {
 public:
  Run(const RunOptions& options, const RunPlan& plan)
      : options_(options),
        plan_(plan),
        stdout_is_taken_(options.frames_file == "-" || options.events_file == "-"),
        progress_(plan.script().end(), !options.quiet),
        frame_recorder_(plan.script()) {
    if (options.frames_file) frames_file_.emplace(*options.frames_file);
    if (options.events_file) events_file_.emplace(*options.events_file);
    if (options.save_file) save_file_.emplace(*options.save_file);
    if (options.demo_file) camera_.emplace(*options.demo_file, options.demo_client.value_or(0));
    if (options.record_file) recorder_.emplace(*options.record_file, plan.record_options(options.record));
    if (!options.json && !options.quiet && !stdout_is_taken_) timeline_.emplace();
  }

  /// A run that fails leaves no file. One that is interrupted keeps what it has recorded.
  void play(const std::vector<Mod>& mods) {
    warnings_.print(plan_.map().warnings());
    const LevelOptions options =
        plan_.level_options({.mods = mods, .event_log = event_log(), .sleep = !options_.no_sleep});
    Level level = plan_.open(recorder_ ? recorder_->attach(options) : options);
    if (plan_.resumes()) event_lines_.clear();
    try {
      play(level);
    } catch (const InputError&) {
      if (recorder_) recorder_->discard();
      throw;
    }
  }

 private:
  void play(Level& level) {
    if (recorder_) recorder_->begin(level);
    InputPlayer player = plan_.start(level);
    if (camera_) showing_.change_map(level);
    if (frames_file_) frames_file_->write(frame_recorder_.header(level));
    print_new_warnings(level);
    if (timeline_) {
      print(run_heading(level));
      timeline_->follow(level);
    }
    observe(level);

    const InputPlayer::CommandObserver observer = frames_file_ ? frame_recorder_.observer() : nullptr;
    const Time warm_at = level.now() + options_.warmup;
    while (!player.finished(level) && has_audience()) {
      timer_.start();
      player.play_frame(level, observer);
      if (options_.warmup == 0ms || level.now() > warm_at) timer_.stop();
      ++figures_.frames;
      if (recorder_) recorder_->end_frame();
      if (camera_) {
        showing_.show(level);
        camera_->frame(level, showing_);
      }
      observe(level);
    }
    finish(level);
  }

  EventLog event_log() {
    if (!events_file_ && !timeline_) return nullptr;
    return [this](const LogEvent& event) {
      if (events_file_) append_event_line(event_lines_, event);
      if (timeline_) timeline_->add(event);
    };
  }

  void observe(const Level& level) {
    if (recorder_ && Interruption::has_come()) recorder_->finish();
    Interruption::check();
    figures_.peak_entities = std::max(figures_.peak_entities, level.entity_count());
    // W:ET's first frame runs at the very time of loading, and a recording has one line for each time.
    if (frames_file_ && level.next_frame_time() > level.now()) frames_file_->write(frame_recorder_.frame(level));
    if (events_file_) events_file_->write(event_lines_);
    event_lines_.clear();
    if (timeline_) print(timeline_->end_frame());
    print_new_warnings(level);
    progress_.update(level.now(), level.entity_count());
  }

  void print_new_warnings(const Level& level) {
    const std::span<const Diagnostic> fresh = level.diagnostics().subspan(level_warnings_);
    if (fresh.empty()) return;
    progress_.erase();
    warnings_.print(fresh);
    level_warnings_ += fresh.size();
  }

  void finish(const Level& level) {
    if (camera_) camera_->finish();
    if (save_file_) save_file_->write(replay::saved_level(level, plan_.heading_of(level, *options_.save_file)));
    if (recorder_) recorder_->finish();
    if (save_file_) save_file_->commit();
    if (frames_file_) frames_file_->commit();
    if (events_file_) events_file_->commit();
    if (timeline_) print(timeline_->closing() + '\n');
    figures_.warnings = warnings_.count();
    figures_.mean_us = timer_.mean_us();
    figures_.p99_us = timer_.p99_us();
    print(options_.json ? run_summary_json(level, figures_) : run_summary(level, figures_));
  }

  void print(std::string_view text) {
    if (text.empty() || reader_has_gone_) return;
    progress_.erase();
    if (stdout_is_taken_) {
      print_aside(text);
    } else {
      reader_has_gone_ = !print_result(text);
    }
  }

  [[nodiscard]] bool has_audience() const {
    if (recorder_ || save_file_ || camera_) return true;
    if (!frames_file_ && !events_file_) return !reader_has_gone_;
    return (frames_file_ && frames_file_->wanted()) || (events_file_ && events_file_->wanted());
  }

  const RunOptions& options_;
  const RunPlan& plan_;
  bool stdout_is_taken_;
  bool reader_has_gone_ = false;

  ProgressBar progress_;
  FrameRecorder frame_recorder_;
  std::optional<Output> frames_file_;
  std::optional<Output> events_file_;
  std::optional<Output> save_file_;
  std::optional<replay::Recorder> recorder_;
  server::Showing showing_;
  std::optional<server::DemoCamera> camera_;
  std::string event_lines_;
  std::optional<Timeline> timeline_;
  WarningPrinter warnings_;
  std::size_t level_warnings_ = 0;  ///< How many of the level's have been printed.
  FrameTimer timer_;
  RunFigures figures_;
};

Status run(const RunOptions& options, const std::vector<Mod>& mods) {
  if (options.record.hash_interval && !options.record_file) throw InputError("--hash-every needs --record");
  if (options.demo_client && !options.demo_file) throw InputError("--demo-client needs --demo");
  require_separate_files(options);
  const RunPlan plan(options.play, options.resumption, mods);
  if (options.warmup > 0ms && options.warmup >= plan.length()) {
    throw InputError("--warmup lasts as long as the run, and leaves no frame to time");
  }
  if (options.demo_file && plan.map().game() != GameKind::arena) {
    throw InputError("--demo writes demos for OpenArena, and this is a W:ET map");
  }
  const Interruption interruption;
  Run(options, plan).play(mods);
  return Status::done;
}

}  // namespace

Action declare_run(Options& options) {
  const auto chosen = std::make_shared<RunOptions>();
  add_run_choice(options, chosen->play, map_help);
  add_length(options, chosen->play);
  options.file("--resume", "Go on from a saved level, or from the end of a recording", chosen->resumption.file);
  options.seconds("--from", "With --resume: go on from this time of the recording", chosen->resumption.from);
  options.flag("--no-sleep", "Visit every entity in every frame: slower, with the same result", chosen->no_sleep);
  options.seconds("--warmup", "Leave the first seconds out of the timings", chosen->warmup);
  options.file("--frames", "Write every frame's changes, as JSON Lines", chosen->frames_file);
  options.file("--events", "Write every event with its cause, as JSON Lines", chosen->events_file);
  options.file("--record", "Write a recording, for replay, why and view", chosen->record_file);
  options.whole("--hash-every", "Record a hash every N frames; by default less often in a larger level", 1, INT32_MAX,
                chosen->record.hash_interval);
  options.file("--save", "Save the level as it is at the end, for --resume", chosen->save_file);
  options.file("--demo", "Write a player's view as a .dm_71 demo for OpenArena", chosen->demo_file);
  options.whole("--demo-client", "Whose view that is; by default client 0's", 0, max_clients - 1, chosen->demo_client);
  options.flag("-q,--quiet", "Print no timeline or progress bar", chosen->quiet);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& mods) { return run(*chosen, mods); };
}

}  // namespace gentity::cli
