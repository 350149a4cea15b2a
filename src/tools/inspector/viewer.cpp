#include "tools/inspector/viewer.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/level/level_access.hpp"
#include "platform/interrupt_guard.hpp"
#include "tools/inspector/entity_summary.hpp"
#include "tools/inspector/event_documents.hpp"

namespace gentity::inspector {
namespace {

/// The time for playing frames, answering requests or reading events, before the other two get their turn.
constexpr Time time_slice = 20ms;
constexpr Time poll_interval = 100ms;
/// How long a request may wait for frames that have never been played.
constexpr Time longest_run = 4s;
/// A level that cannot keep up with the chosen speed falls no further behind than this.
constexpr Time longest_lag = 100ms;

std::chrono::steady_clock::time_point wall_clock() { return std::chrono::steady_clock::now(); }

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// A sentence on what a poke at the present frame discards; empty if playing on would bring all of it back.
std::string what_a_poke_replaces(const Timeline& timeline, bool is_recording) {
  const auto later =
      std::ranges::count_if(timeline.pokes(), [&](const auto& poke) { return poke.frame >= timeline.frame(); });
  const std::string pokes = counted(later, "later poke");
  if (is_recording && timeline.last_time() > timeline.level().now()) {
    return fmt::format("This poke replaced the remaining {:g} s of the timeline{}.",
                       to_seconds(timeline.last_time() - timeline.level().now()), later == 0 ? "" : ", with " + pokes);
  }
  return later == 0 ? "" : fmt::format("This poke replaced {}.", pokes);
}

}  // namespace

Viewer::Viewer(std::function<LevelSource()> load, int port) : load_(std::move(load)), inspector_(port) {
  timeline_ = load_timeline();
  pause_on_error([this] { timeline_->look_ahead(); });
  inspector_.begin_level(level(), timeline_->origin());
}

Viewer::Viewer(replay::Recording recording, replay::PlaybackOptions options, int port)
    : inspector_(port), timeline_(std::make_unique<Timeline>(std::move(recording), std::move(options))) {
  inspector_.begin_level(level(), timeline_->origin());
}

/// Refuses a script with an error that the present level does not have. An error that it already has is only reported,
/// or else a map with an old fault could never be reloaded.
std::unique_ptr<Timeline> Viewer::load_timeline() {
  LevelSource source = load_();
  for (const std::filesystem::path& file : source.files) watch_.add(file);
  const LevelOptions options = options_for(source.script, source.options);
  auto timeline = std::make_unique<Timeline>(std::move(source));
  std::vector<Diagnostic> errors = script_errors(timeline->level(), options);
  for (const Diagnostic& error : errors) {
    const auto alike = [&](const std::vector<Diagnostic>& all) {
      return std::ranges::count(all, error.rule, &Diagnostic::rule);
    };
    if (timeline_ && alike(errors) > alike(script_errors_)) throw InputError(describe(error));
  }
  error_ = errors.empty() ? "" : describe(errors.front());
  script_errors_ = std::move(errors);
  return timeline;
}

void Viewer::work() {
  if (load_ && wall_clock() >= next_poll_) {
    next_poll_ = wall_clock() + poll_interval;
    if (watch_.poll()) {
      leave_path();
      pause_on_error([this] { replay_from_files(timeline_->poke_log()); });
    }
  }
  if (awaits_page_ && inspector_.is_watched()) play();
  bool is_reading = false;
  pause_on_error([&] { is_reading = timeline_->read_events(deadline_in(time_slice)); });
  if (is_reading) inspector_.touch();
  pause_on_error([this] { play_due_frames(); });
  inspector_.serve(*this, time_slice);
  if (is_reading) return;
  const Time until_frame = playing_ ? std::chrono::ceil<Time>(next_frame_due() - wall_clock()) : poll_interval;
  inspector_.wait(std::min(until_frame, poll_interval));
}

/// The old level stays until the new one has opened. That is then played to the same moment, with the same pokes.
void Viewer::replay_from_files(const Timeline::PokeLog& poke_log) {
  timeline_ = load_timeline();
  stopped_by_.reset();
  notice_.clear();
  undo_.forget_branches();
  breakpoints_.drop_those_of_the_level();
  inspector_.begin_level(level(), timeline_->origin());
  const Deadline deadline = deadline_in(longest_run);
  timeline_->repeat(poke_log.pokes, deadline);
  timeline_->seek_time(poke_log.last, deadline);
  timeline_->seek_time(poke_log.now, deadline);
  timeline_->look_ahead();
  restart_clock();
  if (const std::size_t lost = poke_log.pokes.size() - timeline_->pokes().size(); lost > 0) {
    notice_ = fmt::format("{} could not be made again in the new level.", counted(lost, "poke"));
  }
}

void Viewer::pause_on_error(const std::function<void()>& step) {
  try {
    step();
  } catch (const InputError& error) {
    error_ = error.what();
    pause();
    inspector_.touch();
  }
}

Viewer::TimePoint Viewer::next_frame_due() const {
  return shown_at_ +
         std::chrono::duration_cast<TimePoint::duration>((level().next_frame_time() - level().now()) / speed_);
}

void Viewer::restart_clock() { shown_at_ = wall_clock(); }

void Viewer::play_due_frames() {
  for (const Deadline deadline = deadline_in(time_slice);
       playing_ && wall_clock() >= next_frame_due() && !has_passed(deadline);) {
    shown_at_ = std::max(next_frame_due(), wall_clock() - longest_lag);
    inspector_.touch();
    if (!timeline_->advance() || meets_a_breakpoint() || timeline_->at_script_end()) pause();
  }
}

bool Viewer::meets_a_breakpoint() {
  if (breakpoints_.empty()) return false;
  timeline_->catch_up_on_events();
  if (!stopped_by_) stopped_by_ = breakpoints_.first_met(history().events(), {timeline_->frame(), timeline_->frame()});
  return stopped_by_.has_value();
}

void Viewer::play() {
  if (!playing_) restart_clock();
  playing_ = true;
  awaits_page_ = false;
  stopped_by_.reset();
}

void Viewer::set_speed(double speed) {
  speed_ = speed;
  restart_clock();
}

void Viewer::seek_frame(std::int64_t frame) {
  stopped_by_.reset();
  pause_on_error([&] { timeline_->seek_frame(frame, deadline_in(longest_run)); });
  restart_clock();
}

void Viewer::seek_time(Time time) {
  stopped_by_.reset();
  pause_on_error([&] { timeline_->seek_time(time, deadline_in(longest_run)); });
  restart_clock();
}

void Viewer::go_to(Time time) {
  const std::string old_error = error_;
  for (std::int64_t reached = -1; std::exchange(reached, timeline_->frame()) != timeline_->frame();) {
    seek_time(time);
    if (level().now() >= time || error_ != old_error || InterruptGuard::is_pending()) return;
  }
}

void Viewer::undo() {
  if (undo_.empty()) throw HttpError(http_status::conflict, "there is no poke to undo");
  pause();
  stopped_by_.reset();
  notice_.clear();
  UndoStack::Entry& latest = undo_.latest();
  if (latest.branch) {
    timeline_->revert(*std::move(latest.branch));
  } else {
    replay_from_files(latest.poke_log);
  }
  undo_.pop();
}

void Viewer::show_path(std::string name, replay::Recording recording) {
  replay::PlaybackOptions options{.mods = cpp_mods_of(level()), .map = level().map()};
  auto path = std::make_unique<Timeline>(std::move(recording), std::move(options));
  if (!set_aside_) set_aside_ = {std::move(timeline_), std::move(undo_)};
  set_aside_->path = std::move(name);
  undo_ = {};
  switch_timeline(std::move(path));
}

void Viewer::leave_path() {
  if (!set_aside_) return;
  undo_ = std::move(set_aside_->undo);
  switch_timeline(std::move(set_aside_->timeline));
  set_aside_.reset();
}

void Viewer::switch_timeline(std::unique_ptr<Timeline> timeline) {
  timeline_ = std::move(timeline);
  pause();
  stopped_by_.reset();
  notice_.clear();
  inspector_.begin_timeline();
}

void Viewer::poke(const Poke& poke) {
  const PokePlan plan = plan_poke(poke, level(), JoinPolicy::allowed);
  notice_ = what_a_poke_replaces(*timeline_, /*is_recording=*/!load_ || set_aside_);
  undo_.push({.poke_log = timeline_->poke_log(), .branch = timeline_->branch()});
  if (const std::string no_effect = timeline_->poke(poke, plan); !no_effect.empty()) {
    notice_ = notice_.empty() ? no_effect : no_effect + ' ' + notice_;
  }
  stopped_by_.reset();
  if (meets_a_breakpoint()) pause();
  pause_on_error([this] { timeline_->look_ahead(); });
  restart_clock();
}

replay::CauseChain Viewer::causes_of(std::uint64_t event) {
  replay::CauseChain chain = replay::chain_of_causes(recording(), event);
  for (replay::Cause& cause : chain.causes) history().supply_name(cause.event);
  return chain;
}

void Viewer::write_status(JsonWriter& json) const {
  json.member("mode", timeline_->can_extend() ? "level" : "recording");
  json.member("first", timeline_->first_time()).member("last", timeline_->last_time()).member("speed", speed_);
  write_flag(json, "playing", playing_);
  write_flag(json, "pokes", true);
  write_flag(json, "bots", !timeline_->bot_history().empty());
  json.member("undo", undo_.size());
  if (set_aside_) json.member("path", set_aside_->path);
  if (!notice_.empty()) json.member("notice", notice_);
  breakpoints_.write(json);
  if (stopped_by_) write_event(json.key("stopped_by"), *stopped_by_);
  if (!error_.empty()) json.member("error", error_);
}

}  // namespace gentity::inspector
