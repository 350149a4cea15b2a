#include "server/game.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include "app/demo.hpp"
#include "content/file.hpp"
#include "content/report.hpp"
#include "core/text.hpp"
#include "game/level_state.hpp"
#include "gentity/gentity.hpp"
#include "net/oa/text.hpp"
#include "server/secrets.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

/// Played before anyone joins, so that items lie on the floor and doors have their triggers.
constexpr Time settling_time = 400ms;
constexpr std::string_view log_rule = "------------------------------------------------------------";
constexpr std::string_view recording_extension = ".rec";

LuaMod read_mod(const fs::path& file) { return {file.filename(), read_file(file, limits::script_bytes)}; }

}  // namespace

Game::Game(Context& context) : context_(context), mod_files_(context.options.mod_files) {
  std::ranges::transform(mod_files_, std::back_inserter(lua_mods_), read_mod);
  learn_settings();
}

/// Only a level can tell what mods declare, so one is opened for the purpose.
void Game::learn_settings() {
  context_.variables.learn_from(
      open_level(demo_map(GameKind::arena), {.mods = context_.options.mods, .lua_mods = lua_mods_}));
}

replay::LocatedMap Game::find_map(const std::string& name) const {
  const ServerOptions& options = context_.options;
  replay::LocatedMap found =
      options.load_map
          ? options.load_map(name)
          : replay::LocatedMap{Map::load(name, {options.data_folders, options.game}), {name, options.data_folders}};
  if (found.map.game() != GameKind::arena) {
    refuse(name, "is a W:ET map, and the server speaks only OpenArena's protocol; 'run' and 'view' play it");
  }
  return found;
}

void Game::open(replay::LocatedMap map) {
  begin(prepare(std::move(map), running_ ? 0ms : context_.options.start_time), false);
  showing_.change_map(level());
}

void Game::restart() {
  begin(prepare(running_->map, level().now()), true);
  showing_.restart(level());
}

std::unique_ptr<Game::Running> Game::prepare(replay::LocatedMap map, Time start_time) const {
  const ServerOptions& given = context_.options;
  LevelOptions options{.seed = given.seed ? *given.seed : random_number(),
                       .frame_length = Time(1000 / context_.variables.number("sv_fps")),
                       .start_time = start_time,
                       .settings = context_.variables.level_settings(),
                       .mods = given.mods,
                       .lua_mods = lua_mods_,
                       .event_log = given.observer.event_log,
                       .input_log = given.observer.input_log,
                       .max_entities = given.max_entities};
  auto next = std::make_unique<Running>(std::move(map));
  if (!given.record.empty()) {
    try {
      next->recording = next_recording(next->map.map);
      options = next->recorder.emplace(next->recording, replay::RecordOptions{next->map.origin}).attach(options);
    } catch (const InputError& error) {
      if (!running_) throw;
      context_.warn(fmt::format("this level is not recorded: {}", error.what()));
    }
  }
  next->level = open_level(next->map.map, options);
  return next;
}

fs::path Game::next_recording(const Map& map) const {
  const fs::path& wish = context_.options.record;
  std::error_code error;
  if (!wish.has_filename()) fs::create_directories(wish, error);
  const bool is_folder = fs::is_directory(wish, error);
  if (!is_folder && !running_) return wish;
  // A number that is taken is passed over, so an earlier run's recordings stay.
  for (std::uint64_t number = context_.metrics.levels + 1;; ++number) {
    const std::string tail = fmt::format("{:04}-{}", number, map.name());
    fs::path path = is_folder ? wish / (tail + std::string(recording_extension))
                              : wish.parent_path() / (wish.stem().native() + '-' + tail + wish.extension().native());
    if (!fs::exists(path, error)) return path;
  }
}

void Game::begin(std::unique_ptr<Running> next, bool is_restart) {
  if (running_) finish();
  running_ = std::move(next);
#ifdef __GLIBC__
  // Each old level leaves holes in the heap, which would otherwise stay resident and add up over a rotation.
  malloc_trim(0);
#endif
  ++context_.metrics.levels;
  if (!is_restart) loaded_at_ = level().now();
  with_recorder([&](replay::Recorder& recorder) { recorder.begin(level()); });
  if (context_.options.observer.begin_level) context_.options.observer.begin_level(level());

  if (!is_restart) {
    for (const Diagnostic& warning : level().map().warnings()) context_.tell(warning);
  }
  show_variables();
  const std::string info = net::oa::write_info(showing_.server_info(level()));
  log(log_rule);
  log("InitGame: " + info);
  log(fmt::format("Info: ServerInfo length: {} of 1024", info.size()));
  for (Time played{}; played < settling_time; played += clock_of(level()).frame_length) {
    play_frame();
    end_frame();
  }
}

void Game::frame() {
  play_frame();
  showing_.show(level());
  if (showing_.texts_left_out() > 0 && !std::exchange(running_->told_of_crowding, true)) {
    context_.warn("the level has more models, sounds and texts than clients can hold, so some are left out");
  }
}

void Game::play_frame() {
  if (context_.options.observer.before_frame) context_.options.observer.before_frame();
  level().frame();
  ++context_.metrics.frames;
  with_recorder(&replay::Recorder::end_frame);
  for (const std::string& line : level().state().outbox.lines()) log(line);
  const std::span<const Diagnostic> diagnostics = level().diagnostics();
  for (std::size_t& told = running_->diagnostics_told; told < diagnostics.size(); ++told) {
    context_.tell(diagnostics[told]);
  }
}

void Game::end_frame() {
  flush_log();
  if (context_.options.observer.after_frame) context_.options.observer.after_frame(level());
}

void Game::finish() {
  log("ShutdownGame:");
  log(log_rule);
  flush_log();
  with_recorder(&replay::Recorder::finish);
  if (running_->recorder) {
    context_.note(fmt::format("Recorded {}: {} frames, hash {:016x}", running_->recording.native(),
                              clock_of(level()).frames, level().hash()));
  }
  running_->recorder.reset();
}

/// A full disk ends the recording, and not the game.
void Game::with_recorder(const std::function<void(replay::Recorder&)>& step) {
  try {
    if (running_->recorder) step(*running_->recorder);
  } catch (const InputError& error) {
    context_.warn(fmt::format("the recording has ended: {}", error.what()));
    running_->recorder.reset();
  }
}

void Game::load_mod(const fs::path& file) {
  LuaMod mod = read_mod(file);
  level().apply(input::LoadMod{mod});
  const auto place =
      static_cast<std::size_t>(std::ranges::find(lua_mods_, mod.name, &LuaMod::name) - lua_mods_.begin());
  lua_mods_.resize(std::max(lua_mods_.size(), place + 1));
  mod_files_.resize(lua_mods_.size());
  lua_mods_[place] = std::move(mod);
  mod_files_[place] = file;

  const Variables before = context_.variables;
  learn_settings();
  for (const auto& [key, old] : before.all()) {
    const Variable& variable = context_.variables.all().at(key);
    if (old.is(Variable::own) && !variable.is(Variable::own)) level().apply(input::Set{variable.name, variable.value});
  }
}

void Game::show_variables() {
  const Variables& variables = context_.variables;
  Billing billing{.server_info = {{"version", "gentity"},
                                  {"protocol", std::to_string(net::oa::protocol)},
                                  {"com_gamename", std::string(net::oa::game_name)},
                                  {"g_needpass", variables.needs_password() ? "1" : "0"}},
                  .cheats = variables.number("sv_cheats") != 0};
  // The operator's own come last, so that they are what is left out of a text that is too long.
  for (const bool own : {false, true}) {
    for (const auto& [key, variable] : variables.all()) {
      if (variable.is(Variable::server_info) && variable.is(Variable::own) == own) {
        billing.server_info.push_back({variable.name, variable.value});
      }
    }
  }
  showing_.set_billing(std::move(billing));
}

void Game::log(std::string_view line) { log_.add(level().now() - loaded_at_, line); }

/// Empty if there is none: a server that has been given no home and no `g_log` leaves no files about.
fs::path Game::log_file() const {
  const std::string& name = context_.variables.text("g_log");
  const bool is_wanted = !context_.home().empty() || context_.variables.all().at("g_log").is_given;
  return is_wanted && !name.empty() ? context_.home() / name : fs::path();
}

void Game::flush_log() {
  const std::string lines = log_.take();
  if (lines.empty()) return;
  if (context_.outputs.note) context_.outputs.note(lines);
  try {
    if (const fs::path file = log_file(); !file.empty()) append_to_file(file, lines);
    log_is_failing_ = false;
  } catch (const InputError& error) {
    if (!std::exchange(log_is_failing_, true)) context_.warn(error.what());
  }
}

}  // namespace gentity::server
