#include "inspector/reel.hpp"

#include <utility>

#include "game/client.hpp"
#include "inspector/entity_summary.hpp"

namespace gentity::inspector {
namespace {

/// Of each importance: at most 250 MB in all.
constexpr std::size_t event_room = 250'000;
/// A recording keeps a second of events together.
constexpr std::int64_t frames_per_read = 40;
/// Entities times frames. It is not a time, so that the timeline is the same on every machine.
constexpr std::size_t look_ahead_work = 500'000;

replay::PlaybackOptions with_log(replay::PlaybackOptions options, EventLog log) {
  options.event_log = std::move(log);
  return options;
}

}  // namespace

Reel::Reel(Staging staging) : chronicle_(event_room), script_(std::move(staging.script)), playback_(open(staging)) {
  chronicle_.begin(level());
}

Reel::Reel(replay::Recording recording, replay::PlaybackOptions options)
    : chronicle_(event_room),
      script_{.length = 0ms},
      is_new_(false),
      playback_(std::move(recording), with_log(std::move(options), listener())),
      plays_on_(false),
      unread_from_(playback_.first().frame) {
  chronicle_.begin(level());
  script_.frame_length = clock_of(level()).frame_length;
}

EventLog Reel::listener() {
  return [this](const LogEvent& event) {
    if (is_new_) chronicle_.hear(event);
  };
}

replay::Playback Reel::open(Staging& staging) {
  // A trial, for the script's edits of the map and for errors that name its lines.
  const Map edited = open_level(staging.map, script_, staging.options).map();
  LevelOptions options = options_for(script_, std::move(staging.options));
  options.event_log = listener();
  return {edited, options, {.origin = std::move(staging.origin)}};
}

bool Reel::at_script_end() const {
  const Time end = clock_of(level()).start + script_.end();
  return !script_.steps.empty() && level().now() <= end && level().next_frame_time() > end;
}

bool Reel::advance() {
  if (!playback_.at_end()) {
    is_new_ = false;
    const auto start = std::chrono::steady_clock::now();
    const bool stepped = playback_.step();
    chronicle_.add_sample(level(), std::chrono::steady_clock::now() - start);
    return stepped;
  }
  if (!plays_on_ || level().paused()) return false;
  play_new_frame(take_over());
  return true;
}

void Reel::seek_frame(std::int64_t target, Deadline deadline) {
  is_new_ = false;
  if (const std::int64_t known = std::min(target, playback_.last().frame); known != frame()) {
    player_.reset();
    playback_.seek(known);
  }
  while (frame() < target && !has_passed(deadline) && advance()) continue;
}

void Reel::seek_time(Time time, Deadline deadline) {
  seek_frame(time > last_time() ? playback_.last().frame : recording().frame_at(time), deadline);
  while (level().now() < time && !has_passed(deadline) && advance()) continue;
}

void Reel::look_ahead() {
  if (script_.steps.empty()) return;
  const std::int64_t present = frame();
  const Time end = clock_of(level()).start + script_.end();
  const auto come_back = [&] { seek_frame(present, {}); };
  try {
    std::size_t work = 0;
    while (level().next_frame_time() <= end && work < look_ahead_work && advance()) work += level().entity_count();
  } catch (const InputError&) {
    come_back();
    throw;
  }
  come_back();
}

Level& Reel::take_over() {
  if (unread_from_) catch_up_on_events();
  unread_from_.reset();
  chronicle_.drop_future(level());
  while (!pokes_.empty() && pokes_.back().frame >= frame()) pokes_.pop_back();
  is_new_ = false;
  Level& level = playback_.take_over();
  if (!player_) player_.emplace(script_).skip_to(level);
  plays_on_ = is_new_ = true;
  return level;
}

void Reel::play_new_frame(Level& level) {
  const auto start = std::chrono::steady_clock::now();
  const auto finish = [&] {
    const auto cost = std::chrono::steady_clock::now() - start;
    playback_.end_frame();
    chronicle_.file_events(level);
    chronicle_.add_sample(level, cost);
  };
  try {
    send_idle_commands(level);
    player_->play_frame(level);
  } catch (const InputError&) {
    // The frame is played without the rest of its lines, so that the history ends on a whole one.
    level.frame();
    player_.reset();
    finish();
    throw;
  }
  finish();
}

/// A player moves, falls and touches triggers only on a command, so those whom the script does not play get empty ones.
void Reel::send_idle_commands(Level& level) const {
  for_each_player(level, [&](Entity player, const Client& client) {
    const int number = static_cast<int>(player.slot);
    if (player_->plays(number)) return;
    const Command idle{.time = level.next_frame_time(),
                       .angles = client.command.angles,
                       .weapon = static_cast<std::uint8_t>(client.state.weapon)};
    level.apply(input::Move{number, idle});
  });
}

void Reel::poke(const Poke& poke) {
  const std::vector<Input> inputs = inputs_of(poke, level(), Joining::allowed);
  PastPoke past{poke, frame()};
  if (poke.needs_entity()) {
    const Entity entity = level().state().pool.at(poke.slot);
    past.classname = level().classname(entity);
    past.name = name_of(level(), entity);
  }
  Level& level = take_over();
  // A recording may have been made with the clock stopped.
  if (level.paused()) level.apply(input::Pause{false});
  try {
    for (const Input& input : inputs) level.apply(input);
  } catch (const InputError&) {
    play_new_frame(level);
    throw;
  }
  pokes_.push_back(std::move(past));
  play_new_frame(level);
}

void Reel::repeat(std::span<const PastPoke> pokes, Deadline deadline) {
  for (const PastPoke& past : pokes) {
    seek_frame(past.frame, deadline);
    if (frame() != past.frame) return;
    Poke again = past.poke;
    again.generation.reset();
    if (again.needs_entity()) {
      // Its own slot if that still fits, and else the first entity of its class and name.
      const auto fits = [&](Entity entity) {
        return entity && level().classname(entity) == past.classname && name_of(level(), entity) == past.name;
      };
      if (!fits(level().state().pool.at(again.slot))) {
        const std::vector<Entity> all = level().entities();
        const auto found = std::ranges::find_if(all, fits);
        if (past.name.empty() || found == all.end()) continue;
        again.slot = found->slot;
      }
    }
    try {
      poke(again);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it no longer fits, as when its player is gone
    }
  }
}

bool Reel::read_events(Deadline deadline) {
  if (!unread_from_) return false;
  const std::int64_t last = playback_.last().frame;
  do {
    read_events_to(std::min(*unread_from_ + frames_per_read, last));
  } while (*unread_from_ <= last && !has_passed(deadline));
  if (*unread_from_ > last) unread_from_.reset();
  return true;
}

void Reel::catch_up_on_events() {
  if (unread_from_ && *unread_from_ <= frame()) read_events_to(frame());
}

void Reel::read_events_to(std::int64_t last) {
  // Moved on first, so that a damaged part is reported once.
  const std::int64_t first = *std::exchange(unread_from_, last + 1);
  const auto keep = [this](const RecordedEvent& event) {
    chronicle_.history().add(event);
    return true;
  };
  recording().for_each_event(keep, first, last);
}

}  // namespace gentity::inspector
