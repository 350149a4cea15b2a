#include "map_test/stage.hpp"

#include "arena/catalog.hpp"
#include "et/catalog.hpp"
#include "game/client.hpp"
#include "map_test/spots.hpp"

namespace gentity::map_test {
namespace {

constexpr Time settling_time = 1s;
/// Most tests pass and their recordings are dropped, so these are made cheaply.
constexpr int frames_between_hashes = 100;

}  // namespace

Stage::Stage(const Map& map, LevelOptions options, replay::MapOrigin origin, const Limits& limits)
    : limits_(limits),
      catalog_(map.game() == GameKind::et ? et::catalog() : arena::catalog()),
      playback_(map, observed(std::move(options)),
                {.origin = std::move(origin), .hash_interval = frames_between_hashes, .notes = {{"command", "test"}}}) {
  level_ = &playback_.take_over();
  while (level_->now() < settling_time) {
    level_->frame();
    playback_.end_frame();
  }
}

LevelOptions Stage::observed(LevelOptions options) {
  options.event_log = [this](const LogEvent& event) {
    if (level_ != nullptr) latest_.push_back(replay::recorded(event, replay::name_of(*level_, event.entity)));
  };
  return options;
}

Entity Stage::join(input::Join request) {
  request.client = std::countr_one(level_->state().joined);
  if (request.client == max_clients) throw InputError(fmt::format("a level has at most {} players", max_clients));
  level_->apply(request);
  const Entity player = level_->player(request.client);
  habits_of(player) = {.home = level_->shared(player).origin};
  play_frame();
  return player;
}

Habits& Stage::habits_of(Entity player) {
  if (level_->player_state(player) == nullptr) throw InputError("the player has left");
  return habits_.at(player.slot);
}

void Stage::play_frame() {
  if (level_->now() >= limits_.level_time) {
    throw Unmet("the test to end within " + in_seconds(limits_.level_time) + " of level time",
                "it was stopped; is a loop endless? --max-seconds allows more");
  }
  if (std::chrono::steady_clock::now() - started_ > limits_.real_time) {
    throw Unmet("the test to take at most " + in_seconds(limits_.real_time), "it was stopped; --timeout allows more");
  }
  latest_.clear();
  for_each_player(*level_, [&](Entity player, const Client& client) {
    const Habits& habits = habits_.at(player.slot);
    const int number = static_cast<int>(player.slot);
    input::Move move{number, habits.keys};
    move.command.time = level_->next_frame_time();
    // An OpenArena client names its weapon in every command.
    if (!is_et() && move.command.weapon == 0) move.command.weapon = static_cast<std::uint8_t>(client.state.weapon);
    if (level_->alive(habits.escorted) && level_->health(player) > 0) {
      level_->apply(input::Place{number, spot_on(*level_, habits.escorted), client.state.view_angles});
    }
    level_->apply(move);
  });
  level_->frame();
  playback_.end_frame();
}

void Stage::play(Time span) {
  play_until(span, [] { return false; });
}

bool Stage::play_until(Time within, const std::function<bool()>& done) {
  for (const Time end = level_->now() + within; !done(); play_frame()) {
    if (level_->now() >= end) return false;
  }
  return true;
}

const replay::RecordedEvent* Stage::latest(std::string_view kind, Entity entity) const {
  const auto found = std::ranges::find_if(latest_, [&](const replay::RecordedEvent& event) {
    return event.kind == kind && (!entity || event.entity == entity);
  });
  return found != latest_.end() ? &*found : nullptr;
}

}  // namespace gentity::map_test
