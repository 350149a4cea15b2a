#include "plan/playthrough.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/game_names.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/catalog.hpp"
#include "games/et/rules.hpp"
#include "plan/entity_names.hpp"
#include "plan/escort.hpp"

namespace gentity::plan {
namespace {

/// Hashes are rare to save time, because most playthroughs succeed and their recordings are dropped.
constexpr int frames_between_hashes = 100;

}  // namespace

GearCatalog catalog_of(GameKind game) { return game == GameKind::et ? et::catalog() : arena::catalog(); }

Command PlayerControls::next_command(const PlayerView& view) {
  Command command = steering ? steering->next_command(view) : keys;
  keys.angles = command.angles;
  // An OpenArena client names its weapon in every command.
  if (command.weapon == 0 && view.level->map().game() == GameKind::arena) {
    command.weapon = static_cast<std::uint8_t>(player_state_of(*view.level, view.player).weapon);
  }
  return command;
}

Playthrough::Playthrough(const Map& map, const LevelOptions& level, PlaythroughOptions options)
    : options_(std::move(options)), catalog_(catalog_of(map.game())), playback_(open(map, level, options_.origin)) {
  settle();
}

replay::Playback Playthrough::open(const Map& map, const LevelOptions& level, const replay::MapOrigin& origin) {
  return {map,
          with_event_log(level),
          {.origin = origin, .hash_interval = frames_between_hashes, .notes = {{"command", options_.command}}}};
}

void Playthrough::settle() {
  level_ = &playback_.take_over();
  while (level_->now() < settling_time) {
    level_->frame();
    end_frame();
  }
}

void Playthrough::end_frame() {
  playback_.end_frame();
  if (options_.after_frame) options_.after_frame(*level_);
}

void Playthrough::reopen(const Map& map, const LevelOptions& level, const std::optional<replay::MapOrigin>& origin) {
  // The events of loading are not the old level's.
  Level* const old = std::exchange(level_, nullptr);
  try {
    playback_ = open(map, level, origin.value_or(options_.origin));
  } catch (const InputError&) {
    level_ = old;
    throw;
  }
  if (origin) {
    options_.origin = *origin;
    trick_jumps.clear();
  }
  catalog_ = catalog_of(map.game());
  latest_.clear();
  harmless_diagnostics_ = 0;
  controls_.fill(PlayerControls());
  settle();
}

LevelOptions Playthrough::with_event_log(LevelOptions options) {
  options.event_log = [this, callers_log = std::move(options.event_log)](const LogEvent& event) {
    if (callers_log) callers_log(event);
    if (level_ == nullptr) return;
    latest_.push_back(replay::recorded(event, replay::name_of(*level_, event.entity)));
    if (event.kind == "die" && event.entity.slot < max_clients) note_death(event);
  };
  return options;
}

void Playthrough::note_death(const LogEvent& event) {
  PlayerControls& controls = controls_.at(event.entity.slot);
  if (!controls.escorted || !controls.death_on_escort.empty()) return;
  controls.death_on_escort = fmt::format("{} died of {} at {} while escorting {}", title_of(*level_, event.entity),
                                         event.text, in_seconds(event.time), title_of(*level_, controls.escorted));
}

std::string Playthrough::escort_deaths() const {
  std::string text;
  for (const PlayerControls& controls : controls_) {
    if (!controls.death_on_escort.empty()) text += "; " + controls.death_on_escort;
  }
  return text;
}

std::optional<UnmetExpectation> Playthrough::fatal_fault() {
  const std::span<const Diagnostic> all = level_->diagnostics();
  while (harmless_diagnostics_ < all.size() && !all[harmless_diagnostics_].fatal) ++harmless_diagnostics_;
  if (harmless_diagnostics_ == all.size()) return std::nullopt;
  return failure_at(all[harmless_diagnostics_]);
}

UnmetExpectation Playthrough::failure_at(const Diagnostic& fault) const {
  return UnmetExpectation(
      fmt::format("nothing that stops a server of {}", is_et() ? title_of(level_->map().edition()) : "OpenArena"),
      fmt::format("{}{}: {} [{}]", fault.file, fault.line > 0 ? fmt::format(":{}", fault.line) : "", fault.message,
                  fault.rule));
}

Entity Playthrough::join(input::Join request) {
  request.client = std::countr_one(joined_clients(*level_));
  if (request.client == max_clients) throw InputError(fmt::format("a level has at most {} players", max_clients));
  level_->apply(request);
  const Entity player = level_->player(request.client);
  controls_of(player) = PlayerControls();
  controls_of(player).home = level_->shared(player).origin;
  play_frame();
  return player;
}

PlayerControls& Playthrough::controls_of(Entity player) {
  if (level_->player_state(player) == nullptr) throw InputError("the player has left");
  return controls_.at(player.slot);
}

void Playthrough::play_frame() {
  const TimeLimits& limits = options_.limits;
  if (level_->now() >= limits.level_time) {
    throw UnmetExpectation("the test to end within " + in_seconds(limits.level_time) + " of level time",
                           "it was stopped; is a loop endless? --max-seconds allows more");
  }
  if (std::chrono::steady_clock::now() - started_ > limits.real_time) {
    throw UnmetExpectation("the test to take at most " + in_seconds(limits.real_time),
                           "it was stopped; --timeout allows more");
  }
  latest_.clear();
  for_each_player(*level_, [&](Entity player, const Client& client) {
    PlayerControls& controls = controls_.at(player.slot);
    const int number = static_cast<int>(player.slot);
    if (!controls.steering && level_->alive(controls.escorted) && level_->health(player) > 0) {
      level_->apply(input::Place{number, escort_spot(*level_, player, controls.escorted), client.state.view_angles});
    }
    send_command(*level_, number, controls, level_->next_frame_time());
  });
  level_->frame();
  end_frame();
  if (const std::optional<UnmetExpectation> fault = fatal_fault()) throw UnmetExpectation(*fault);
}

void Playthrough::play(Time span) {
  play_until(span, [] { return false; });
}

bool Playthrough::play_until(Time within, const std::function<bool()>& done) {
  for (const Time end = level_->now() + within; !done(); play_frame()) {
    if (level_->now() >= end) return false;
  }
  return true;
}

const replay::RecordedEvent* Playthrough::latest(std::string_view kind, Entity entity) const {
  const auto found = std::ranges::find_if(latest_, [&](const replay::RecordedEvent& event) {
    return event.kind == kind && (!entity || event.entity == entity);
  });
  return found != latest_.end() ? &*found : nullptr;
}

}  // namespace gentity::plan
