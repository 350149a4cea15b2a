#include "cli/run_plan.hpp"

#include "app/demo.hpp"
#include "cli/console.hpp"
#include "cli/summary.hpp"
#include "core/text.hpp"
#include "game/level_state.hpp"
#include "replay/saved_level.hpp"

namespace gentity::cli {
namespace {

constexpr Time length_without_inputs = 60s;
/// A note in the heading of a run that played the built-in level's own inputs, which then go on when it is resumed.
constexpr std::string_view demo_note = "demo_inputs";

/// A recording that is damaged from its first byte, or packed, is still better opened as one than as a map.
bool names_a_recording(const std::string& name) {
  const std::string lower = lowercase(name);
  return name == "-" || replay::Recording::recognises(name) ||
         std::ranges::any_of(std::array{".rec", ".rec.gz", ".sav", ".sav.gz"},
                             [&](std::string_view ending) { return lower.ends_with(ending); });
}

void refuse_what_the_save_decides(const RunChoice& choice) {
  const auto refuse_if = [](bool given, std::string_view option) {
    if (given) throw InputError(fmt::format("{} cannot go with --resume: the saved level has its own", option));
  };
  refuse_if(choice.seed.has_value(), "--seed");
  refuse_if(choice.frame_length.has_value(), "--frame-ms");
  refuse_if(choice.max_entities != 0, "--max-entities");
  refuse_if(choice.map.options.game.has_value(), "--game");
  refuse_if(!choice.map.options.script.empty(), "--script");
}

}  // namespace

void add_run_choice(Options& options, RunChoice& choice, std::string_view help_for_map) {
  add_map(options, choice.map, fmt::format("{}; by default the built-in level", help_for_map));
  add_script(options, choice.map.options);
  add_mods(options, choice.mod_files);
  options.file("--inputs", "A script of what the players do", choice.inputs);
  options.milliseconds("--frame-ms", "The length of a frame; by default 50", 1ms, input_limits::longest_step,
                       choice.frame_length);
  options.milliseconds("--cmd-ms", "The time between a client's commands; by default a frame", 1ms,
                       input_limits::longest_step, choice.command_length);
  options.whole("--seed", "For the level's random numbers; by default 1", 0, input_limits::largest_seed, choice.seed);
  add_settings(options, choice.settings);
  add_max_entities(options, choice.max_entities);
}

void add_length(Options& options, RunChoice& choice) {
  options.seconds("--seconds", "How long to play; by default 60, or until 1 s after the last input", choice.length);
}

std::vector<std::string> files_read(const RunChoice& choice) {
  std::vector<std::string> files = files_read(choice.map, choice.mod_files);
  if (choice.inputs) files.push_back(*choice.inputs);
  return files;
}

std::optional<replay::Recording> named_recording(const RunChoice& choice) {
  if (!choice.map.name || !names_a_recording(*choice.map.name)) return std::nullopt;
  if (files_read(choice).size() > 1 || choice.length || choice.seed || choice.frame_length || choice.command_length ||
      !choice.settings.empty() || choice.max_entities != 0 || choice.map.options.game) {
    throw InputError("a recording has been played already; the options of a run go with a map");
  }
  return replay::Recording::open(*choice.map.name);
}

std::int64_t frame_from(const replay::Recording& recording, Time from) {
  const Time end = recording.last().time;
  if (from > end) recording.refuse(fmt::format("ends at {} s, before --from", seconds_of(end)));
  return recording.frame_at(from);
}

RunPlan::RunPlan(const RunChoice& choice, const Resumption& resumption, const std::vector<Mod>& mods)
    : choice_(choice) {
  if (resumption.file) {
    plan_resumption(resumption, mods);
  } else {
    if (resumption.from) throw InputError("--from needs --resume");
    map_ = load_map(choice.map);
    origin_ = {choice.map.name, choice.map.options.data_folders};
    choose_script(!choice.map.name && map_->game() == GameKind::et);
  }
  lua_mods_ = read_mods(choice.mod_files);
}

void RunPlan::plan_resumption(const Resumption& resumption, const std::vector<Mod>& mods) {
  refuse_what_the_save_decides(choice_);
  replay::Playback playback(replay::Recording::open(*resumption.file),
                            {.search = {choice_.map.name, choice_.map.options.data_folders}, .mods = mods});
  const replay::Recording& recording = playback.recording();
  std::int64_t frame = resumption.from ? frame_from(recording, *resumption.from) : recording.last().frame;
  // Between its saves, another version's play could only be guessed at.
  if (!recording.verifiable()) frame = recording.start_of(recording.checkpoint_before(frame)).frame;
  playback.seek(frame);

  const Level& level = playback.level();
  map_ = level.map();
  origin_ = playback.origin();
  past_.emplace(Past{recording, level.save()});
  played_ = level.now() - clock_of(level).start;
  choose_script(std::ranges::count(recording.heading().notes, demo_note, &KeyValue::key) > 0);
  script_.frame_length = clock_of(level).frame_length;
  script_.seed = recording.heading().seed;
}

void RunPlan::choose_script(bool is_demo) {
  script_ = {.length = played_ + length_without_inputs};
  if (choice_.inputs) {
    script_ = load_input_script(*choice_.inputs);
    warn_if_empty(*choice_.inputs);
  } else if (is_demo) {
    script_ = demo_script();
    plays_demo_ = true;
  }
  if (choice_.length) script_.length = played_ + *choice_.length;
  if (choice_.command_length) script_.command_length = choice_.command_length;
  script_.frame_length = choice_.frame_length.value_or(script_.frame_length);
  script_.seed = choice_.seed.value_or(script_.seed);
  for (const KeyValue& setting : choice_.settings) script_.settings.push_back({setting});
}

LevelOptions RunPlan::level_options(LevelOptions options) const {
  options.lua_mods = lua_mods_;
  options.max_entities = choice_.max_entities;
  options.seed = script_.seed;
  return options;
}

Level RunPlan::open(const LevelOptions& options) const {
  if (!past_) return open_level(*map_, script_, options);
  Level level = replay::open_level_for(past_->recording, *map_, options);
  replay::restore_into(level, past_->recording, past_->save);
  return level;
}

InputPlayer RunPlan::start(Level& level) const {
  InputPlayer player(script_);
  if (!past_) return player;
  for (const LuaMod& mod : lua_mods_) level.apply(input::LoadMod{mod});
  for (const auto& [name, value] : choice_.settings) level.apply(input::Set{name, value});
  if (level.paused()) level.apply(input::Pause{false});
  player.skip_to(level);
  return player;
}

replay::RecordOptions RunPlan::record_options(replay::RecordOptions options) const {
  options.origin = origin_;
  options.notes = {{"command", "run"}};
  if (plays_demo_) options.notes.push_back({std::string(demo_note), "1"});
  return options;
}

replay::Heading RunPlan::heading_of(const Level& level, const std::filesystem::path& file) const {
  replay::Heading heading = replay::heading_of(level, origin_, file);
  heading.seed = script_.seed;
  heading.notes = record_options({}).notes;
  return heading;
}

}  // namespace gentity::cli
