// `gentity run`: plays an input script as fast as it can, with the observers that the options ask for.
#include "app/demo.hpp"
#include "app/event_lines.hpp"
#include "app/frame_recorder.hpp"
#include "app/frame_timer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/level_choice.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/run_report.hpp"
#include "cli/timeline.hpp"

namespace gentity::cli {
namespace {

constexpr Time length_without_inputs = 60s;

/// Each of the optional figures overrides the input script's.
struct RunOptions {
  MapChoice map;
  std::vector<std::string> mod_files;
  std::optional<std::string> inputs;
  std::optional<Time> length;
  std::optional<Time> frame_length;
  std::optional<Time> command_length;
  std::optional<std::uint32_t> seed;
  std::vector<KeyValue> settings;
  std::size_t max_entities = 0;
  bool no_sleep = false;
  Time warmup{};
  std::optional<std::string> frames_file;
  std::optional<std::string> events_file;
  bool json = false;
  bool quiet = false;
};

InputScript choose_script(const RunOptions& options, const Map& map) {
  InputScript script{.length = length_without_inputs};
  if (options.inputs) {
    script = load_input_script(*options.inputs);
  } else if (!options.map.name && map.game() == GameKind::et) {
    script = demo_script();
  }
  if (options.length) script.length = options.length;
  if (options.command_length) script.command_length = options.command_length;
  script.frame_length = options.frame_length.value_or(script.frame_length);
  script.seed = options.seed.value_or(script.seed);
  for (const KeyValue& setting : options.settings) script.settings.push_back({setting});
  return script;
}

void require_separate_files(const RunOptions& options) {
  if (options.frames_file == "-" && options.events_file == "-") {
    throw InputError("--frames and --events cannot both go to standard output");
  }
  require_distinct(options.frames_file, options.events_file);
  for (const auto& output : {options.frames_file, options.events_file}) {
    require_distinct(output, options.inputs);
    require_distinct(output, options.map.name);
  }
}

/// Observers only collect during a frame. They write after it, when the timer has stopped.
class Run {
 public:
  Run(const RunOptions& options, const InputScript& script)
      : options_(options),
        script_(script),
        stdout_is_taken_(options.frames_file == "-" || options.events_file == "-"),
        progress_(script.end(), !options.quiet),
        recorder_(script) {
    if (options.frames_file) frames_file_.emplace(*options.frames_file);
    if (options.events_file) events_file_.emplace(*options.events_file);
    if (!options.json && !options.quiet && !stdout_is_taken_) timeline_.emplace();
  }

  void play(const Map& map, const std::vector<Mod>& mods) {
    warnings_.print(map.warnings());
    Level level = open_level(map, script_,
                             {.mods = mods,
                              .lua_mods = read_mods(options_.mod_files),
                              .event_log = event_log(),
                              .max_entities = options_.max_entities,
                              .sleep = !options_.no_sleep});
    if (frames_file_) frames_file_->write(recorder_.header(level));
    print_new_warnings(level);
    if (timeline_) {
      print(run_heading(level));
      timeline_->follow(level);
    }
    observe(level);

    ScriptPlayer player(script_);
    const ScriptPlayer::CommandObserver observer = frames_file_ ? recorder_.observer() : nullptr;
    while (!player.finished(level) && has_audience()) {
      timer_.start();
      player.play_frame(level, observer);
      if (options_.warmup == 0ms || level.now() > options_.warmup) timer_.stop();
      ++figures_.frames;
      observe(level);
    }
    finish(level);
  }

 private:
  EventLog event_log() {
    if (!events_file_ && !timeline_) return nullptr;
    return [this](const LogEvent& event) {
      if (events_file_) append_event_line(event_lines_, event);
      if (timeline_) timeline_->add(event);
    };
  }

  void observe(const Level& level) {
    Interruption::check();
    figures_.peak_entities = std::max(figures_.peak_entities, level.entity_count());
    // W:ET's first frame runs at the very time of loading, and a recording has one line for each time.
    if (frames_file_ && level.next_frame_time() > level.now()) frames_file_->write(recorder_.frame(level));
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
    if (!frames_file_ && !events_file_) return !reader_has_gone_;
    return (frames_file_ && frames_file_->wanted()) || (events_file_ && events_file_->wanted());
  }

  const RunOptions& options_;
  const InputScript& script_;
  bool stdout_is_taken_;
  bool reader_has_gone_ = false;

  ProgressBar progress_;
  FrameRecorder recorder_;
  std::optional<Output> frames_file_;
  std::optional<Output> events_file_;
  std::string event_lines_;
  std::optional<Timeline> timeline_;
  WarningPrinter warnings_;
  std::size_t level_warnings_ = 0;  ///< How many of the level's have been printed.
  FrameTimer timer_;
  RunFigures figures_;
};

Status run(const RunOptions& options, const std::vector<Mod>& mods) {
  require_separate_files(options);
  const Map map = load_map(options.map);
  const InputScript script = choose_script(options, map);
  if (options.warmup > 0ms && options.warmup >= script.end()) {
    throw InputError("--warmup lasts as long as the run, and leaves no frame to time");
  }
  const Interruption interruption;
  Run(options, script).play(map, mods);
  return Status::done;
}

void add_step(Options& options, const std::string& name, std::string_view help, std::optional<Time>& step) {
  options.text(name, "MS", help, [name, &step](const std::string& text) {
    step = Time(read_number<Time::rep>(name, text, 1, script_limits::longest_step.count()));
  });
}

}  // namespace

Action declare_run(Options& options) {
  const auto chosen = std::make_shared<RunOptions>();
  add_map(options, chosen->map, fmt::format("{}; by default the built-in level", map_help));
  add_script(options, chosen->map.options);
  add_mods(options, chosen->mod_files);
  options.file("--inputs", "A script of what the players do", chosen->inputs);
  options.seconds("--seconds", "How long to play; by default 60, or until 1 s after the last input", chosen->length);
  add_step(options, "--frame-ms", "The length of a frame; by default 50", chosen->frame_length);
  add_step(options, "--cmd-ms", "The time between a client's commands; by default a frame", chosen->command_length);
  options.whole("--seed", "For the level's random numbers; by default 1", 0, script_limits::largest_seed, chosen->seed);
  add_settings(options, chosen->settings);
  options.whole("--max-entities", "Let spawns fail past this many entities; by default no cap", 0, INT32_MAX,
                chosen->max_entities);
  options.flag("--no-sleep", "Visit every entity in every frame: slower, with the same result", chosen->no_sleep);
  options.seconds("--warmup", "Leave the first seconds out of the timings", chosen->warmup);
  options.file("--frames", "Write every frame's changes, as JSON Lines", chosen->frames_file);
  options.file("--events", "Write every event with its cause, as JSON Lines", chosen->events_file);
  options.flag("-q,--quiet", "Print no timeline or progress bar", chosen->quiet);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& mods) { return run(*chosen, mods); };
}

}  // namespace gentity::cli
