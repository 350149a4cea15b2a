// `gentity replay`: plays a recording's inputs again, and compares each frame with what was recorded.
#include <fmt/core.h>

#include "app/event_lines.hpp"
#include "app/json_writer.hpp"
#include "app/map_json.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/run_setup.hpp"
#include "cli/summary.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "platform/interrupt_guard.hpp"
#include "replay/playback.hpp"
#include "replay/saved_level.hpp"

namespace gentity::cli {
namespace {

using replay::Playback;
using replay::Recording;

struct ReplayOptions {
  std::string file;
  MapArguments map;
  std::optional<Time> from;
  std::optional<Time> to;
  bool no_sleep = false;
  std::optional<std::string> events_file;
  std::optional<std::string> save_file;
  bool json = false;
  bool quiet = false;
};

/// "arena", or "et, 2.60".
std::string rules_name(const Map& map) {
  const std::string game(name_of(map.game()));
  return map.game() == GameKind::et ? fmt::format("{}, {}", game, name_of(map.edition())) : game;
}

/// The result of a replay, as text or as JSON.
struct ReplayResult {
  const Recording& recording;
  const Level& level;
  std::int64_t first_frame = 0;
  std::int64_t last_frame = 0;
  std::optional<replay::Desync> difference;

  [[nodiscard]] std::string conclusion() const {
    if (!recording.verifiable()) {
      return fmt::format(
          "The recording cannot be verified: it was made with simulation version {}, and this gentity has {}.\n"
          "Its saves and events can still be read.\n",
          recording.header().simulation, simulation_version);
    }
    if (!difference) return "Verified: the replay equals the recording.\n";
    std::string text = fmt::format("Frame {} differs, at {} s: {}.\n", difference->frame, seconds_of(difference->time),
                                   printable(difference->what));
    if (difference->last_equal_frame + 1 < difference->frame) {
      text += fmt::format("The whole level was last compared, and equal, at frame {}.\n", difference->last_equal_frame);
    }
    return text;
  }

  [[nodiscard]] std::string in_words() const {
    std::string text = summary_row("Map", fmt::format("{} ({})", level.map().name(), rules_name(level.map())));
    for (const LuaMod& mod : lua_mods_of(level)) text += summary_row("Mod", mod.name);
    text += summary_row(
        "Recorded", fmt::format("{} s to {} s{}", seconds_of(recording.first().time), seconds_of(recording.last().time),
                                recording.cut_off() ? ", where it is cut off" : ""));
    if (recording.verifiable()) {
      text += summary_row("Played", fmt::format("{}, to {} s", counted(last_frame - first_frame, "frame", "frames"),
                                                seconds_of(level.now())));
    } else {
      text += summary_row("Opened", fmt::format("the save at {} s", seconds_of(level.now())));
    }
    return text + winner_row(level) + summary_row("Hash", hash_text(level)) + conclusion();
  }

  [[nodiscard]] std::string as_json() const {
    std::string text;
    JsonWriter json(text);
    write_map_members(json.begin_object(), level.map());
    json.member("status", !recording.verifiable() ? "unverifiable" : difference ? "differs" : "verified");
    json.member("frames", last_frame - first_frame).member("hash", hash_text(level));
    json.member("first_frame", first_frame).member("last_frame", last_frame).member("seconds", seconds_of(level.now()));
    json.member("entities", level.entity_count()).member("events", recording.last().events);
    json.member("simulation", recording.header().simulation);
    json.key("cut_off").raw(recording.cut_off() ? "true" : "false");
    if (const std::optional<GameOutcome> outcome = rules_of(level).outcome(level))
      json.member("winner", outcome->winner);
    if (difference) {
      json.key("difference").begin_object().member("frame", difference->frame).member("t", difference->time);
      json.member("last_equal_frame", difference->last_equal_frame).member("what", difference->what).end_object();
    }
    json.end_object();
    return text + '\n';
  }
};

std::int64_t save_before(const Recording& recording, std::int64_t frame) {
  return recording.start_of(recording.checkpoint_before(frame)).frame;
}

void write_events(const Recording& recording, std::int64_t first_frame, std::int64_t last_frame, OutputSink& file) {
  std::string line;
  const auto write = [&](const replay::RecordedEvent& event) {
    line.clear();
    append_event_line(line, event.view());
    file.write(line);
    InterruptGuard::check();
    return file.wanted();
  };
  recording.for_each_event(write, first_frame, last_frame);
}

void play_to(Playback& playback, std::int64_t last_frame, bool quiet) {
  ProgressBar progress(playback.last().time, !quiet);
  playback.verify();
  while (playback.frame() < last_frame && !playback.difference() && playback.step()) {
    InterruptGuard::check();
    progress.update(playback.level().now(), playback.level().entity_count());
  }
  progress.erase();
}

ExitStatus replay_file(const ReplayOptions& options, const std::vector<Mod>& mods) {
  if (options.from && options.to && *options.from > *options.to) throw InputError("--from is later than --to");
  Playback playback(
      Recording::open(options.file),
      {.search = {options.map.name, options.map.options.data_folders}, .mods = mods, .sleep = !options.no_sleep});
  const Recording& recording = playback.recording();
  if (options.events_file && !recording.header().has_events) recording.refuse("has no event log");
  const std::int64_t start = options.from ? frame_from(recording, *options.from) : recording.first().frame;
  const std::int64_t end = options.to ? recording.frame_at(*options.to) : recording.last().frame;

  const InterruptGuard interruption;
  std::optional<OutputSink> events_file;
  std::optional<OutputSink> save_file;
  if (options.events_file) events_file.emplace(*options.events_file);
  if (options.save_file) save_file.emplace(*options.save_file);

  playback.seek(save_before(recording, recording.verifiable() ? start : end));
  const std::int64_t first_frame = playback.frame();
  if (recording.verifiable()) play_to(playback, end, options.quiet);

  if (events_file) {
    write_events(recording, options.from ? start : 0, options.to ? end : Recording::no_end, *events_file);
  }
  if (save_file) {
    replay::RecordingHeader header = replay::make_header(playback.level(), playback.origin(), *options.save_file);
    header.seed = recording.header().seed;
    header.notes = recording.header().notes;
    save_file->write(replay::saved_level(playback.level(), std::move(header)));
    save_file->commit();
  }
  if (events_file) events_file->commit();

  const ReplayResult result{recording, playback.level(), first_frame, playback.frame(), playback.difference()};
  const std::string text = options.json ? result.as_json() : result.in_words();
  if (options.json && (result.difference || !recording.verifiable())) print_to_stderr(result.conclusion());
  if (options.events_file == "-") {
    print_to_stderr(text);
  } else {
    print_result(text);
  }
  if (!recording.verifiable()) return ExitStatus::unverified;
  return result.difference ? ExitStatus::fault_found : ExitStatus::done;
}

}  // namespace

CommandFunction declare_replay(Options& options) {
  const auto chosen = std::make_shared<ReplayOptions>();
  options.file("RECORDING", "A file from run --record, serve --record or a failed test; or a saved level",
               chosen->file);
  options.require("RECORDING");
  options.file("--map", "The recording's map, if it has moved", chosen->map.name);
  add_data_folders(options, chosen->map.options);
  options.seconds("--from", "Start from the last save before this time", chosen->from);
  options.seconds("--to", "Stop at this time", chosen->to);
  options.flag("--no-sleep", "Visit every entity in every frame: slower, with the same result", chosen->no_sleep);
  options.output("--events", OutputKind::events, "Write the recorded events with their causes, as JSON Lines",
                 chosen->events_file);
  options.output("--save", OutputKind::saved_level, "Save the level where the replay stops, for run --resume",
                 chosen->save_file);
  options.flag("-q,--quiet", "Print no progress bar", chosen->quiet);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& mods) { return replay_file(*chosen, mods); };
}

}  // namespace gentity::cli
