#include "cli/run_setup.hpp"

#include "app/demo.hpp"
#include "cli/console.hpp"
#include "cli/summary.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "replay/saved_level.hpp"

namespace gentity::cli {
namespace {

constexpr Time length_without_inputs = 60s;
/// A note in the header of a run that played the built-in level's own inputs, which then go on when it is resumed.
constexpr std::string_view demo_note = "demo_inputs";

void refuse_what_the_save_decides(const RunArguments& arguments) {
  const auto refuse_if = [](bool given, std::string_view option) {
    if (given) throw InputError(fmt::format("{} cannot go with --resume: the saved level has its own", option));
  };
  refuse_if(arguments.seed.has_value(), "--seed");
  refuse_if(arguments.frame_length.has_value(), "--frame-ms");
  refuse_if(arguments.max_entities != 0, "--max-entities");
  refuse_if(arguments.map.options.game.has_value(), "--game");
  refuse_if(arguments.map.options.edition.has_value(), "--edition");
  refuse_if(!arguments.map.options.script.empty(), "--script");
}

}  // namespace

void add_run_arguments(Options& options, RunArguments& arguments, std::string_view help_for_map) {
  add_map(options, arguments.map, fmt::format("{}; by default the built-in level", help_for_map));
  add_script(options, arguments.map.options);
  add_mods(options, arguments.mod_files);
  options.file("--inputs", "A script of what the players do", arguments.inputs);
  options.milliseconds("--frame-ms", "The length of a frame; by default 50", 1ms, input_limits::longest_step,
                       arguments.frame_length);
  options.milliseconds("--cmd-ms", "The time between a client's commands; by default a frame", 1ms,
                       input_limits::longest_step, arguments.command_length);
  options.whole("--seed", "For the level's random numbers; by default 1", 0, input_limits::largest_seed,
                arguments.seed);
  add_settings(options, arguments.settings);
  add_bots(options, arguments.bots);
  add_max_entities(options, arguments.max_entities);
}

void add_length(Options& options, RunArguments& arguments) {
  options.seconds("--seconds", "How long to play; by default 60, or until 1 s after the last input", arguments.length);
}

std::vector<std::string> files_read(const RunArguments& arguments) {
  std::vector<std::string> files = arguments.mod_files;
  if (arguments.map.name) files.push_back(*arguments.map.name);
  if (!arguments.map.options.script.empty()) files.push_back(arguments.map.options.script.string());
  if (arguments.inputs) files.push_back(*arguments.inputs);
  return files;
}

bool names_a_recording(const std::string& name) {
  const std::string lower = lowercase(name);
  return name == "-" || replay::Recording::recognises(name) ||
         std::ranges::any_of(std::array{".rec", ".rec.gz", ".sav", ".sav.gz"},
                             [&](std::string_view ending) { return lower.ends_with(ending); });
}

bool has_options_of_a_run(const RunArguments& arguments) {
  return files_read(arguments).size() > 1 || arguments.length || arguments.seed || arguments.frame_length ||
         arguments.command_length || !arguments.settings.empty() || arguments.max_entities != 0 ||
         arguments.map.options.game || arguments.map.options.edition || !arguments.bots.words.empty();
}

std::optional<replay::Recording> named_recording(const RunArguments& arguments) {
  if (!arguments.map.name || !names_a_recording(*arguments.map.name)) return std::nullopt;
  if (has_options_of_a_run(arguments)) {
    throw InputError("a recording has been played already; the options of a run go with a map");
  }
  return replay::Recording::open(*arguments.map.name);
}

std::int64_t frame_from(const replay::Recording& recording, Time from) {
  const Time end = recording.last().time;
  if (from > end) recording.refuse(fmt::format("ends at {} s, before --from", seconds_of(end)));
  return recording.frame_at(from);
}

RunSetup::RunSetup(const RunArguments& arguments, const ResumeArguments& resume, const std::vector<Mod>& mods)
    : arguments_(arguments) {
  if (resume.file) {
    load_resume_point(resume, mods);
  } else {
    if (resume.from) throw InputError("--from needs --resume");
    map_ = load_map(arguments.map);
    origin_ = {arguments.map.name, arguments.map.options.data_folders};
    choose_script(!arguments.map.name && map_->game() == GameKind::et && lineup_of(arguments.bots).empty());
  }
  lua_mods_ = read_mods(arguments.mod_files);
}

void RunSetup::load_resume_point(const ResumeArguments& resume, const std::vector<Mod>& mods) {
  refuse_what_the_save_decides(arguments_);
  replay::Playback playback(replay::Recording::open(*resume.file),
                            {.search = {arguments_.map.name, arguments_.map.options.data_folders}, .mods = mods});
  const replay::Recording& recording = playback.recording();
  std::int64_t frame = resume.from ? frame_from(recording, *resume.from) : recording.last().frame;
  // A recording of another simulation version is exact only at its saves.
  if (!recording.verifiable()) frame = recording.start_of(recording.checkpoint_before(frame)).frame;
  playback.seek(frame);

  const Level& level = playback.level();
  map_ = level.map();
  origin_ = playback.origin();
  resume_point_.emplace(ResumePoint{recording, level.save()});
  played_ = level.now() - clock_of(level).start;
  choose_script(std::ranges::count(recording.header().notes, demo_note, &KeyValue::key) > 0);
  script_.frame_length = clock_of(level).frame_length;
  script_.seed = recording.header().seed;
}

void RunSetup::choose_script(bool is_demo) {
  script_ = {.length = played_ + length_without_inputs};
  if (arguments_.inputs) {
    script_ = load_input_script(*arguments_.inputs);
    warn_if_empty(*arguments_.inputs);
  } else if (is_demo) {
    script_ = demo_script();
    plays_demo_ = true;
  }
  if (arguments_.length) script_.length = played_ + *arguments_.length;
  if (arguments_.command_length) script_.command_length = arguments_.command_length;
  script_.frame_length = arguments_.frame_length.value_or(script_.frame_length);
  script_.seed = arguments_.seed.value_or(script_.seed);
  for (const KeyValue& setting : arguments_.settings) script_.settings.push_back({setting});
}

LevelOptions RunSetup::level_options(LevelOptions options) const {
  options.lua_mods = lua_mods_;
  options.max_entities = arguments_.max_entities;
  options.seed = script_.seed;
  return options;
}

Level RunSetup::open(const LevelOptions& options) const {
  if (!resume_point_) return open_level(*map_, script_, options);
  Level level = replay::open_level_for(resume_point_->recording, *map_, options);
  replay::restore_into(level, resume_point_->recording, resume_point_->save);
  if (options.storage) attach_storage(level, options.storage);
  return level;
}

InputScriptPlayer RunSetup::start(Level& level) const {
  InputScriptPlayer player(script_);
  if (!resume_point_) return player;
  for (const LuaMod& mod : lua_mods_) level.apply(input::LoadMod{mod});
  for (const auto& [name, value] : arguments_.settings) level.apply(input::Set{name, value});
  if (level.paused()) level.apply(input::Pause{false});
  player.skip_to(level);
  return player;
}

playtest::LineupPlayer RunSetup::start_bots(const Level& level) const {
  const playtest::Lineup lineup = lineup_of(arguments_.bots);
  playtest::check_lineup(level, lineup);
  // With the knowledge at hand, the first frame does not seem slow.
  return {lineup, script_, lineup.empty() ? nullptr : playtest::knowledge_for(level)};
}

replay::RecordOptions RunSetup::record_options(replay::RecordOptions options) const {
  options.origin = origin_;
  options.notes = {{"command", "run"}};
  if (plays_demo_) options.notes.push_back({std::string(demo_note), "1"});
  return options;
}

replay::RecordingHeader RunSetup::make_header(const Level& level, const std::filesystem::path& file) const {
  replay::RecordingHeader header = replay::make_header(level, origin_, file);
  header.seed = script_.seed;
  header.notes = record_options({}).notes;
  return header;
}

}  // namespace gentity::cli
