#include "server/game.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/demo.hpp"
#include "engine/content/limits.hpp"
#include "engine/content/report.hpp"
#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "gentity/gentity.hpp"
#include "net/q3/text.hpp"
#include "platform/file.hpp"
#include "platform/process.hpp"
#include "server/game_files.hpp"
#include "server/map_paks.hpp"
#include "server/secrets.hpp"

namespace gentity::server {
namespace {

namespace fs = std::filesystem;

/// Played before anyone joins, so that items lie on the floor and doors have their triggers.
constexpr Time settling_time = 400ms;
constexpr std::string_view log_rule = "------------------------------------------------------------";

LuaMod read_mod(const fs::path& file) { return {file.filename().string(), read_file(file, limits::script_bytes)}; }

Map in_own_edition(const Protocol& protocol, const Map& map) {
  return protocol.facts.edition ? map.with_edition(*protocol.facts.edition) : map;
}

}  // namespace

void Game::read_mods() {
  std::ranges::transform(mod_files_, std::back_inserter(lua_mods_), read_mod);
  learn_settings();
}

/// Only a level can tell what mods declare, so one is opened for the purpose.
void Game::learn_settings() {
  const Map map = in_own_edition(context_.protocol, demo_map(context_.protocol.facts.game));
  context_.cvars.learn_from(
      std::make_shared<Level>(open_level(map, {.mods = context_.options.mods, .lua_mods = lua_mods_})));
}

replay::LocatedMap Game::find_map(const std::string& name) {
  const ServerOptions& options = context_.options;
  const std::vector<fs::path> folders = data_folders(context_);
  replay::LocatedMap found = options.load_map
                                 ? options.load_map(name)
                                 : replay::LocatedMap{Map::load(name, {folders, options.game}), {name, folders}};
  game_found_ = found.map.game();
  const ProtocolFacts& facts = context_.protocol.facts;
  if (game_found_ != facts.game) {
    refuse(name, fmt::format("is another game's map, and this server is for {}", facts.title));
  }
  return found;
}

void Game::open(replay::LocatedMap map) {
  begin(prepare(std::move(map), running_ ? 0ms : context_.options.start_time, false), false);
  const auto checksum_feed = static_cast<std::int32_t>(random_number());
  offer_paks(checksum_feed);
  update_server_info();
  snapshot_source_->change_map(level(), checksum_feed);
}

void Game::offer_paks(std::int32_t checksum_feed) {
  const PakOffer last = std::exchange(pak_offer_, offer_paks_for(context_, running_->map.origin, level()));
  pure_check_.reset();
  if (pak_offer_.pure_rules) pure_check_.emplace(pak_offer_, checksum_feed);
  for (const std::string& line : pak_offer_.notes) {
    if (std::ranges::count(last.notes, line) == 0) context_.note(line);
  }
  for (const std::string& line : pak_offer_.warnings) {
    if (std::ranges::count(last.warnings, line) == 0) context_.warn(line);
  }
}

void Game::restart() {
  begin(prepare(running_->map, level().now(), true), true);
  snapshot_source_->restart(level());
}

std::unique_ptr<Game::RunningLevel> Game::prepare(replay::LocatedMap map, Time start_time, bool is_restart) {
  const ServerOptions& given = context_.options;
  LevelOptions options{.seed = given.seed ? *given.seed : random_number(),
                       .frame_length = Time(1000 / context_.cvars.server().fps),
                       .start_time = start_time,
                       .settings = context_.cvars.level_settings(),
                       .mods = given.mods,
                       .lua_mods = lua_mods_,
                       .event_log = given.observer.event_log,
                       .input_log = given.observer.input_log,
                       .max_entities = given.max_entities,
                       .storage = storage_.open(!given.mods.empty() || !lua_mods_.empty()),
                       .server = context_.queries};
  const Map played =
      context_.match->prepare_level(in_own_edition(context_.protocol, map.map), options.settings, is_restart);
  auto next = std::make_unique<RunningLevel>(std::move(map));
  if (!given.record.empty()) {
    try {
      next->recording_lock.emplace(recording_folder(given.record));
      next->recording = next_recording(given.record, next->map.map.name(), !running_);
      options = next->recorder.emplace(next->recording, replay::RecordOptions{next->map.origin}).attach(options);
    } catch (const InputError& error) {
      if (!running_) throw;
      context_.warn(fmt::format("this level is not recorded: {}", error.what()));
    }
  }
  next->level = open_level(played, options);
  return next;
}

void Game::announce_recording() const {
  const fs::path& requested = context_.options.record;
  if (std::error_code error; running_->recording == requested || fs::is_directory(requested, error)) {
    context_.note("Recording to " + running_->recording.string());
  } else {
    context_.warn(
        fmt::format("{} exists and is kept; recording to {}", requested.string(), running_->recording.string()));
  }
}

void Game::begin(std::unique_ptr<RunningLevel> next, bool is_restart) {
  const bool is_first = !running_;
  if (running_) finish_level();
  running_ = std::move(next);
  // Each old level leaves holes in the heap, which would otherwise stay resident and add up over a rotation.
  release_free_memory();
  ++context_.metrics.levels;
  if (!is_restart) loaded_at_ = level().now();
  with_recorder([&](replay::Recorder& recorder) { recorder.begin(level()); });
  running_->recording_lock.reset();
  if (is_first && running_->recorder) announce_recording();
  if (context_.options.observer.begin_level) context_.options.observer.begin_level(level());

  if (!is_restart) {
    for (const Diagnostic& warning : level().map().warnings()) context_.warn(warning);
  }
  context_.cvars.set("mapname", level().map().name());
  if (context_.options.timestamp) context_.cvars.set("g_timestamp", context_.options.timestamp());
  update_server_info();
  const Time frame_length = clock_of(level()).frame_length;
  const std::int64_t first_frames = std::ssize(rules_of(level()).constants.first_frames);
  for (std::int64_t played = 0; played * frame_length < settling_time || played < first_frames; ++played) {
    play_frame();
    // A game may write its part of the server info only as its first frame ends.
    if (played == 0) log_heading();
    log_frame();
    end_frame();
  }
}

void Game::log_heading() {
  const std::string info = net::q3::write_info(snapshot_source_->server_info(level()));
  log(log_rule);
  log("InitGame: " + info);
  context_.match->begin_level(info);
}

void Game::log_frame() {
  for (const std::string& line : outbox_of(level()).lines()) log(line);
}

void Game::frame(bool is_for_bots_alone) {
  constexpr int frames_for_one_shown = 20;
  play_frame();
  log_frame();
  if (!is_for_bots_alone || context_.metrics.frames % frames_for_one_shown == 0) show();
}

void Game::show() {
  snapshot_source_->update(level());
  warn_of_omissions();
}

void Game::warn_of_omissions() {
  for (const std::string& warning : snapshot_source_->new_omissions(running_->omissions_reported))
    context_.warn(warning);
}

void Game::play_frame() {
  if (context_.options.observer.before_frame) context_.options.observer.before_frame();
  level().frame();
  ++context_.metrics.frames;
  with_recorder(&replay::Recorder::end_frame);
  std::ranges::copy(server_requests(level()), std::back_inserter(requests_));
  storage_.check();
  const std::span<const Diagnostic> diagnostics = level().diagnostics();
  for (std::size_t& reported = running_->diagnostics_reported; reported < diagnostics.size(); ++reported) {
    context_.warn(diagnostics[reported]);
  }
}

void Game::end_frame() {
  flush_log();
  if (context_.options.observer.after_frame) context_.options.observer.after_frame(level());
}

void Game::finish() {
  finish_level();
  storage_.finish();
}

void Game::finish_level() {
  log("ShutdownGame:");
  log(log_rule);
  flush_log();
  with_recorder(&replay::Recorder::finish);
  if (running_->recorder) {
    context_.note(fmt::format("Recorded {}: {} frames, hash {:016x}", running_->recording.string(),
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
  attach_storage(level(), storage_.open(true));
  level().apply(input::LoadMod{mod});
  const auto place =
      static_cast<std::size_t>(std::ranges::find(lua_mods_, mod.name, &LuaMod::name) - lua_mods_.begin());
  lua_mods_.resize(std::max(lua_mods_.size(), place + 1));
  mod_files_.resize(lua_mods_.size());
  lua_mods_[place] = std::move(mod);
  mod_files_[place] = file;

  const CvarTable before = context_.cvars;
  learn_settings();
  for (const auto& [key, old] : before.all()) {
    const Cvar& cvar = context_.cvars.all().at(key);
    if (old.owner == Cvar::Owner::user && cvar.is_for_level()) level().apply(input::Set{cvar.name, cvar.value});
  }
}

std::function<Level()> Game::fresh_level_opener() const {
  const Level& present = *running_->level;
  LevelOptions options{
      .mods = context_.options.mods, .lua_mods = lua_mods_, .max_entities = context_.options.max_entities};
  for (const auto& [name, value] : given_settings(present)) options.settings.push_back({name, value});
  return [map = present.map(), options] { return open_level(map, options); };
}

void Game::update_server_info() {
  CvarTable& cvars = context_.cvars;
  cvars.set("g_needpass", cvars.server().needs_password() ? "1" : "0");
  ServerInfo info{.system_info = pak_offer_.system_info(), .cheats = cvars.number("sv_cheats") != 0};
  // The operator's own come last, so that they are what is left out of a text that is too long.
  for (const bool own : {false, true}) {
    for (const auto& [key, cvar] : cvars.all()) {
      if (cvar.is(SettingRules::server_info) && (cvar.owner == Cvar::Owner::user) == own &&
          (!own || !cvar.value.empty())) {
        info.server_info.push_back({cvar.name, cvar.value});
      }
    }
  }
  context_.match->add_server_info(info.server_info);
  snapshot_source_->set_server_info(std::move(info));
}

void Game::log(std::string_view line) { log_.add(context_.protocol.log_stamp(level().now(), loaded_at_), line); }

fs::path Game::log_file() const {
  const std::string& name = context_.cvars.server().log;
  const bool is_wanted = !context_.home().empty() || context_.cvars.all().at("g_log").is_given;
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
