#include "tools/inspector/timeline.hpp"

#include <utility>

#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/controller.hpp"
#include "tools/inspector/entity_summary.hpp"
#include "tools/inspector/poke_effects.hpp"

namespace gentity::inspector {
namespace {

/// Events kept of each importance: at most 250 MB in all.
constexpr std::size_t event_capacity = 250'000;
/// A recording packs a second of events into one block, so fewer frames would cost as much to read.
constexpr std::int64_t frames_per_read = 40;
/// The limit of `look_ahead`, in entities times frames. It is not a time, so that the timeline is the same on every
/// machine.
constexpr std::size_t look_ahead_work = 500'000;

replay::PlaybackOptions with_log(replay::PlaybackOptions options, EventLog log) {
  options.event_log = std::move(log);
  return options;
}

}  // namespace

Timeline::Timeline(LevelSource source)
    : history_(event_capacity),
      script_(std::move(source.script)),
      playback_(open(source)),
      bots_(source.bots, script_) {
  playtest::check_lineup(level(), source.bots);
  opened_ = &level();
  history_.begin(level());
}

Timeline::Timeline(replay::Recording recording, replay::PlaybackOptions options)
    : history_(event_capacity),
      script_{.length = 0ms},
      is_new_(false),
      playback_(std::move(recording), with_log(std::move(options), listener())),
      can_extend_(false),
      unread_from_(playback_.first().frame),
      bots_({}, script_) {
  opened_ = &level();
  history_.begin(level());
  script_.frame_length = clock_of(level()).frame_length;
}

EventLog Timeline::listener() {
  return [this](const LogEvent& event) {
    if (is_new_) history_.record(event, opened_ != nullptr ? name_of(*opened_, event.entity) : "");
  };
}

replay::Playback Timeline::open(LevelSource& source) {
  // This throwaway level applies the script's edits of the map, and reports errors with the script's lines.
  const Map edited = open_level(source.map, script_, source.options).map();
  LevelOptions options = options_for(script_, std::move(source.options));
  options.event_log = listener();
  return {edited, options, {.origin = std::move(source.origin)}};
}

bool Timeline::at_script_end() const {
  const Time end = clock_of(level()).start + script_.end();
  return !script_.steps.empty() && level().now() <= end && level().next_frame_time() > end;
}

bool Timeline::advance() {
  if (!playback_.at_end()) {
    is_new_ = false;
    const auto start = std::chrono::steady_clock::now();
    const bool stepped = playback_.step();
    history_.add_sample(level(), std::chrono::steady_clock::now() - start);
    return stepped;
  }
  if (!can_extend_ || level().paused()) return false;
  play_new_frame(take_over());
  return true;
}

void Timeline::seek_frame(std::int64_t target, Deadline deadline) {
  is_new_ = false;
  if (const std::int64_t known = std::min(target, playback_.last().frame); known != frame()) {
    player_.reset();
    // A seek times no frame, so a target frame that has no timing yet is reached by playing it.
    const bool needs_timing = known > playback_.first().frame && history_.sample_of(known) == nullptr;
    playback_.seek(needs_timing ? known - 1 : known);
    if (needs_timing) advance();
  }
  while (frame() < target && !has_passed(deadline) && advance()) continue;
}

void Timeline::seek_time(Time time, Deadline deadline) {
  seek_frame(time > last_time() ? playback_.last().frame : recording().frame_at(time), deadline);
  while (level().now() < time && !has_passed(deadline) && advance()) continue;
}

void Timeline::look_ahead() {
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

Level& Timeline::take_over() {
  if (unread_from_) catch_up_on_events();
  unread_from_.reset();
  history_.drop_future(level());
  bot_history_.drop_after(frame());
  while (!pokes_.empty() && pokes_.back().frame >= frame()) pokes_.pop_back();
  is_new_ = false;
  Level& level = playback_.take_over();
  if (!player_) player_.emplace(script_).skip_to(level);
  can_extend_ = is_new_ = true;
  return level;
}

void Timeline::play_new_frame(Level& level) {
  const auto start = std::chrono::steady_clock::now();
  const auto finish = [&] {
    const auto cost = std::chrono::steady_clock::now() - start;
    playback_.end_frame();
    history_.commit_frame(level);
    bot_history_.add(level, bots_.bots());
    history_.add_sample(level, cost);
  };
  try {
    bots_.play(level);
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

/// A player moves, falls and touches triggers only on a command, so those whom nothing else plays get empty ones.
void Timeline::send_idle_commands(Level& level) const {
  IdleController idle;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    const int number = static_cast<int>(player.slot);
    if (player_->plays(number) || bots_.bots().has(number)) return;
    send_command(level, number, idle, level.next_frame_time());
  });
}

Timeline::Branch Timeline::branch() {
  catch_up_on_events();
  return {recording(),
          frame(),
          pokes_,
          can_extend_,
          unread_from_,
          history_.drop_future(level()),
          bot_history_.drop_after(frame())};
}

void Timeline::revert(Branch branch) {
  is_new_ = false;
  player_.reset();
  playback_.revert(std::move(branch.recording), branch.frame);
  history_.replace_future(level(), std::move(branch.future));
  bot_history_.replace_after(branch.frame, std::move(branch.future_of_bots));
  pokes_ = std::move(branch.pokes);
  can_extend_ = branch.can_extend;
  unread_from_ = branch.unread_from;
}

std::string Timeline::poke(const Poke& poke, const PokePlan& plan) {
  PastPoke past{poke, frame()};
  if (poke.needs_entity()) {
    const Entity entity = entity_at(level(), poke.slot);
    past.classname = level().classname(entity);
    past.name = name_of(level(), entity);
  }
  Level& level = take_over();
  // A recording may have been made with the clock stopped.
  if (level.paused()) level.apply(input::Pause{false});
  std::string no_effect;
  try {
    no_effect = apply_poke(plan, level, history_);
  } catch (const InputError&) {
    play_new_frame(level);
    throw;
  }
  pokes_.push_back(std::move(past));
  play_new_frame(level);
  return no_effect;
}

void Timeline::repeat(std::span<const PastPoke> pokes, Deadline deadline) {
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
      if (!fits(entity_at(level(), again.slot))) {
        const std::vector<Entity> all = level().entities();
        const auto found = std::ranges::find_if(all, fits);
        if (past.name.empty() || found == all.end()) continue;
        again.slot = found->slot;
      }
    }
    try {
      poke(again, plan_poke(again, level(), JoinPolicy::allowed));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it no longer fits, as when its player is gone
    }
  }
}

bool Timeline::read_events(Deadline deadline) {
  if (!unread_from_) return false;
  const std::int64_t last = playback_.last().frame;
  do {
    read_events_to(std::min(*unread_from_ + frames_per_read, last));
  } while (*unread_from_ <= last && !has_passed(deadline));
  if (*unread_from_ > last) unread_from_.reset();
  return true;
}

void Timeline::catch_up_on_events() {
  if (unread_from_ && *unread_from_ <= frame()) read_events_to(frame());
}

void Timeline::read_events_to(std::int64_t last) {
  // `unread_from_` advances first, so that a damaged part is reported once.
  const std::int64_t first = *std::exchange(unread_from_, last + 1);
  const auto keep = [this](const RecordedEvent& event) {
    history_.add(event);
    return true;
  };
  recording().for_each_event(keep, first, last);
}

}  // namespace gentity::inspector
