// `gentity run`: plays an input script and bots as fast as it can, with the observers that the options ask for.
#include "app/event_lines.hpp"
#include "app/frame_dumper.hpp"
#include "app/frame_timer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/run_report.hpp"
#include "cli/run_setup.hpp"
#include "cli/timeline_printer.hpp"
#include "engine/core/text.hpp"
#include "gentity/storage_file.hpp"
#include "platform/interrupt_guard.hpp"
#include "protocols/protocols.hpp"
#include "replay/saved_level.hpp"
#include "server/demo_recorder.hpp"
#include "server/protocol.hpp"

namespace gentity::cli {
namespace {

struct RunOptions {
  RunArguments play;
  ResumeArguments resumption;
  bool no_sleep = false;
  Time warmup{};
  std::optional<std::string> frames_file;
  std::optional<std::string> events_file;
  std::optional<std::string> record_file;
  std::optional<std::string> save_file;
  std::optional<std::string> demo_file;
  std::optional<std::string> storage_file;
  std::optional<int> demo_client;
  replay::RecordOptions record;
  bool json = false;
  bool quiet = false;
};

/// Observers only collect during a frame. They write after it, when the timer has stopped.
class RunSession {
 public:
  RunSession(const RunOptions& options, const RunSetup& setup)
      : options_(options),
        setup_(setup),
        stdout_is_taken_(options.frames_file == "-" || options.events_file == "-"),
        progress_(setup.script().end(), !options.quiet),
        frame_dumper_(setup.script()) {
    if (options.frames_file) frames_file_.emplace(*options.frames_file);
    if (options.events_file) events_file_.emplace(*options.events_file);
    if (options.save_file) save_file_.emplace(*options.save_file);
    if (options.demo_file) {
      snapshot_source_ = server::protocol_for(setup.map().game())->make_snapshot_source();
      demo_recorder_.emplace(*options.demo_file, *snapshot_source_, options.demo_client.value_or(0));
    }
    if (options.record_file) recorder_.emplace(*options.record_file, setup.record_options(options.record));
    if (options.storage_file) storage_ = open_storage(*options.storage_file);
    if (!options.json && !options.quiet && !stdout_is_taken_) timeline_.emplace();
  }

  /// A run that fails leaves no file. One that is interrupted keeps what it has recorded.
  void play(const std::vector<Mod>& mods) {
    warnings_.print(setup_.map().warnings());
    const LevelOptions options = setup_.level_options(
        {.mods = mods, .event_log = event_log(), .sleep = !options_.no_sleep, .storage = storage_});
    Level level = setup_.open(recorder_ ? recorder_->attach(options) : options);
    if (setup_.resumes()) event_lines_.clear();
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
    InputScriptPlayer player = setup_.start(level);
    playtest::LineupPlayer bots = setup_.start_bots(level);
    if (demo_recorder_) snapshot_source_->change_map(level);
    if (frames_file_) frames_file_->write(frame_dumper_.header(level));
    print_new_warnings(level);
    if (timeline_) {
      print(run_heading(level));
      timeline_->follow(level);
    }
    observe(level);

    const InputScriptPlayer::CommandObserver observer = frames_file_ ? frame_dumper_.observer() : nullptr;
    const Time warm_at = level.now() + options_.warmup;
    while (!player.finished(level) && is_output_wanted()) {
      timer_.start();
      bots.play(level, observer);
      player.play_frame(level, observer);
      if (options_.warmup == 0ms || level.now() > warm_at) timer_.stop();
      ++stats_.frames;
      if (recorder_) recorder_->end_frame();
      if (demo_recorder_) record_demo_frame(level);
      observe(level);
    }
    finish(level);
  }

  void record_demo_frame(const Level& level) {
    snapshot_source_->update(level);
    demo_recorder_->frame(level);
    for (std::string& message : snapshot_source_->new_omissions(omissions_told_)) {
      const Diagnostic warning{"left-out", std::move(message), *options_.demo_file};
      progress_.erase();
      warnings_.print({&warning, 1});
    }
  }

  EventLog event_log() {
    if (!events_file_ && !timeline_) return nullptr;
    return [this](const LogEvent& event) {
      if (events_file_) append_event_line(event_lines_, event);
      if (timeline_) timeline_->add(event);
    };
  }

  void observe(const Level& level) {
    if (recorder_ && InterruptGuard::is_pending()) recorder_->finish();
    InterruptGuard::check();
    stats_.peak_entities = std::max(stats_.peak_entities, level.entity_count());
    // W:ET's first frame runs at the very time of loading, and `--frames` has one line for each time.
    if (frames_file_ && level.next_frame_time() > level.now()) frames_file_->write(frame_dumper_.frame(level));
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
    if (storage_) storage_->flush();
    if (demo_recorder_) demo_recorder_->finish();
    if (save_file_) save_file_->write(replay::saved_level(level, setup_.make_header(level, *options_.save_file)));
    if (recorder_) recorder_->finish();
    if (save_file_) save_file_->commit();
    if (frames_file_) frames_file_->commit();
    if (events_file_) events_file_->commit();
    if (timeline_) print(timeline_->closing() + '\n');
    stats_.warnings = warnings_.count();
    stats_.mean_us = timer_.mean_us();
    stats_.p99_us = timer_.p99_us();
    print(options_.json ? run_summary_json(level, stats_) : run_summary(level, stats_));
  }

  void print(std::string_view text) {
    if (text.empty() || reader_has_gone_) return;
    progress_.erase();
    if (stdout_is_taken_) {
      print_to_stderr(text);
    } else {
      reader_has_gone_ = !print_result(text);
    }
  }

  [[nodiscard]] bool is_output_wanted() const {
    if (recorder_ || save_file_ || demo_recorder_ || storage_) return true;
    if (!frames_file_ && !events_file_) return !reader_has_gone_;
    return (frames_file_ && frames_file_->wanted()) || (events_file_ && events_file_->wanted());
  }

  const RunOptions& options_;
  const RunSetup& setup_;
  bool stdout_is_taken_;
  bool reader_has_gone_ = false;

  ProgressBar progress_;
  FrameDumper frame_dumper_;
  std::optional<OutputSink> frames_file_;
  std::optional<OutputSink> events_file_;
  std::optional<OutputSink> save_file_;
  std::optional<replay::Recorder> recorder_;
  std::shared_ptr<Storage> storage_;
  std::unique_ptr<server::SnapshotSource> snapshot_source_;
  std::set<std::string_view> omissions_told_;
  std::optional<server::DemoRecorder> demo_recorder_;
  std::string event_lines_;
  std::optional<TimelinePrinter> timeline_;
  WarningPrinter warnings_;
  std::size_t level_warnings_ = 0;  ///< How many of the level's diagnostics have been printed.
  FrameTimer timer_;
  RunStats stats_;
};

/// Clients and `view` take a demo's protocol from its name.
void require_fitting_demo_name(const std::filesystem::path& file, GameKind game) {
  const std::string extension = lowercase(file.extension().string());
  const std::string_view own = server::protocol_for(game)->facts.demo_extension;
  if (extension.starts_with(".dm_") && extension != own) {
    throw InputError(
        fmt::format("--demo: the name of this game's demos ends in {}, not {}", own, printable(extension)));
  }
}

ExitStatus run(const RunOptions& options, const std::vector<Mod>& mods) {
  if (options.record.hash_interval && !options.record_file) throw InputError("--hash-every needs --record");
  if (options.demo_client && !options.demo_file) throw InputError("--demo-client needs --demo");
  if (options.frames_file == "-" && options.events_file == "-") {
    throw InputError("--frames and --events cannot both go to standard output");
  }
  const RunSetup setup(options.play, options.resumption, mods);
  if (options.warmup > 0ms && options.warmup >= setup.length()) {
    throw InputError("--warmup lasts as long as the run, and leaves no frame to time");
  }
  if (options.demo_file) require_fitting_demo_name(*options.demo_file, setup.map().game());
  const InterruptGuard interruption;
  RunSession(options, setup).play(mods);
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_run(Options& options) {
  const auto chosen = std::make_shared<RunOptions>();
  add_run_arguments(options, chosen->play, map_help);
  add_length(options, chosen->play);
  options.file("--resume", "Go on from a saved level, or from the end of a recording", chosen->resumption.file);
  options.seconds("--from", "With --resume: go on from this time of the recording", chosen->resumption.from);
  options.flag("--no-sleep", "Visit every entity in every frame: slower, with the same result", chosen->no_sleep);
  options.seconds("--warmup", "Leave the first seconds out of the timings", chosen->warmup);
  options.output("--frames", OutputKind::frames, "Write every frame's changes, as JSON Lines", chosen->frames_file);
  options.output("--events", OutputKind::events, "Write every event with its cause, as JSON Lines",
                 chosen->events_file);
  options.output("--record", OutputKind::recording, "Write a recording, for replay, why and view", chosen->record_file);
  options.whole("--hash-every", "Record a hash every N frames; by default less often in a larger level", 1, INT32_MAX,
                chosen->record.hash_interval);
  options.output("--save", OutputKind::saved_level, "Save the level as it is at the end, for --resume",
                 chosen->save_file);
  options.output("--demo", OutputKind::demo, "Write a player's view as a demo: .dm_71, or .dm_84 for W:ET",
                 chosen->demo_file);
  options.whole("--demo-client", "Whose view that is; by default client 0's", 0, max_clients - 1, chosen->demo_client);
  options.output("--storage", OutputKind::storage, "Keep the mods' storage here; by default it is thrown away",
                 chosen->storage_file);
  options.flag("-q,--quiet", "Print no timeline or progress bar", chosen->quiet);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& mods) { return run(*chosen, mods); };
}

}  // namespace gentity::cli
