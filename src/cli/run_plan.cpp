#include "cli/run_plan.hpp"

#include "app/demo.hpp"
#include "game/level_state.hpp"
#include "replay/saved_level.hpp"

namespace gentity::cli {
namespace {

constexpr Time length_without_inputs = 60s;
/// A note in the heading of a run that played the built-in level's own inputs, which then go on when it is resumed.
constexpr std::string_view demo_note = "demo_inputs";

void add_step(Options& options, const std::string& name, std::string_view help, std::optional<Time>& step) {
  options.text(name, "MS", help, [name, &step](const std::string& text) {
    step = Time(read_number<Time::rep>(name, text, 1, script_limits::longest_step.count()));
  });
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
  options.seconds("--seconds", "How long to play; by default 60, or until 1 s after the last input", choice.length);
  add_step(options, "--frame-ms", "The length of a frame; by default 50", choice.frame_length);
  add_step(options, "--cmd-ms", "The time between a client's commands; by default a frame", choice.command_length);
  options.whole("--seed", "For the level's random numbers; by default 1", 0, script_limits::largest_seed, choice.seed);
  add_settings(options, choice.settings);
  options.whole("--max-entities", "Let spawns fail past this many entities; by default no cap", 0, INT32_MAX,
                choice.max_entities);
}

std::vector<std::string> files_read(const RunChoice& choice) {
  std::vector<std::string> files = choice.mod_files;
  if (choice.inputs) files.push_back(*choice.inputs);
  if (choice.map.name) files.push_back(*choice.map.name);
  if (!choice.map.options.script.empty()) files.push_back(choice.map.options.script);
  return files;
}

RunPlan::RunPlan(const RunChoice& choice, const Resumption& resumption, const std::vector<Mod>& mods)
    : choice_(choice) {
  if (resumption.file) {
    plan_resumption(resumption, mods);
  } else {
    if (resumption.from) throw InputError("--from needs --resume");
    map_ = load_map(choice.map);
    origin_ = {choice.map.name, choice.map.options.data_folders};
    choose_script(!choice.map.name && map_->game() == GameKind::et, 0ms);
  }
  lua_mods_ = read_mods(choice.mod_files);
}

void RunPlan::plan_resumption(const Resumption& resumption, const std::vector<Mod>& mods) {
  refuse_what_the_save_decides(choice_);
  replay::Playback playback(replay::Recording::open(*resumption.file),
                            {.search = {choice_.map.name, choice_.map.options.data_folders}, .mods = mods});
  const replay::Recording& recording = playback.recording();
  std::int64_t frame = resumption.from ? recording.frame_at(*resumption.from) : recording.last().frame;
  // Between its saves, another version's play could only be guessed at.
  if (!recording.verifiable()) frame = recording.start_of(recording.checkpoint_before(frame)).frame;
  playback.seek(frame);

  const Level& level = playback.level();
  map_ = level.map();
  origin_ = playback.origin();
  past_.emplace(Past{recording, level.save()});
  choose_script(std::ranges::count(recording.heading().notes, demo_note, &KeyValue::key) > 0,
                level.now() - clock_of(level).start);
  script_.frame_length = clock_of(level).frame_length;
  script_.seed = recording.heading().seed;
}

void RunPlan::choose_script(bool is_demo, Time played) {
  script_ = {.length = played + length_without_inputs};
  if (choice_.inputs) {
    script_ = load_input_script(*choice_.inputs);
  } else if (is_demo) {
    script_ = demo_script();
    plays_demo_ = true;
  }
  if (choice_.length) script_.length = played + *choice_.length;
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

ScriptPlayer RunPlan::start(Level& level) const {
  ScriptPlayer player(script_);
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
