#include "inspector/viewer.hpp"

#include <fmt/core.h>

#include <utility>

#include "inspector/entity_summary.hpp"
#include "inspector/event_documents.hpp"

namespace gentity::inspector {
namespace {

/// Of frames, requests or reading, before the others get their turn.
constexpr Time slice = 20ms;
constexpr Time poll_interval = 100ms;
/// How long a request may wait for frames that have never been played.
constexpr Time longest_run = 4s;
/// A level that is slower than its speed asks for falls no further behind than this.
constexpr Time longest_debt = 100ms;

std::chrono::steady_clock::time_point now() { return std::chrono::steady_clock::now(); }

}  // namespace

Viewer::Viewer(std::function<Staging()> load, int port) : load_(std::move(load)), inspector_(port), reel_(load_reel()) {
  guarded([this] { reel_->look_ahead(); });
  inspector_.begin_level(level());
}

Viewer::Viewer(replay::Recording recording, replay::PlaybackOptions options, int port)
    : inspector_(port), reel_(std::make_unique<Reel>(std::move(recording), std::move(options))) {
  inspector_.begin_level(level());
}

std::unique_ptr<Reel> Viewer::load_reel() {
  Staging staging = load_();
  for (const std::filesystem::path& file : staging.files) watch_.add(file);
  return std::make_unique<Reel>(std::move(staging));
}

void Viewer::work() {
  if (load_ && now() >= next_poll_) {
    next_poll_ = now() + poll_interval;
    if (watch_.poll()) guarded([this] { reload(); });
  }
  if (awaits_page_ && inspector_.is_watched()) play();
  bool is_reading = false;
  guarded([&] { is_reading = reel_->read_events(deadline_in(slice)); });
  if (is_reading) inspector_.touch();
  guarded([this] { play_due_frames(); });
  inspector_.serve(*this, slice);
  if (is_reading) return;
  const Time until_frame = playing_ ? std::chrono::ceil<Time>(next_frame_due() - now()) : poll_interval;
  inspector_.wait(std::min(until_frame, poll_interval));
}

/// The old level stays until the new one has opened. That is then played to the same moment, with the same pokes.
void Viewer::reload() {
  const std::unique_ptr<Reel> old = std::exchange(reel_, load_reel());
  error_.clear();
  stopped_by_.reset();
  // Handles and lines may mean other things now.
  std::erase_if(breakpoints_, [](const Breakpoint& each) { return each.filter.entity || each.filter.line != 0; });
  inspector_.begin_level(level());
  const Deadline deadline = deadline_in(longest_run);
  reel_->repeat(old->pokes(), deadline);
  reel_->seek_time(old->last_time(), deadline);
  reel_->seek_time(old->level().now(), deadline);
  reel_->look_ahead();
  restart_clock();
}

void Viewer::guarded(const std::function<void()>& step) {
  try {
    step();
  } catch (const InputError& error) {
    error_ = error.what();
    pause();
    inspector_.touch();
  }
}

Viewer::Moment Viewer::next_frame_due() const {
  return shown_at_ + std::chrono::duration_cast<Moment::duration>((level().next_frame_time() - level().now()) / speed_);
}

void Viewer::restart_clock() { shown_at_ = now(); }

void Viewer::play_due_frames() {
  for (const Deadline deadline = deadline_in(slice); playing_ && now() >= next_frame_due() && !has_passed(deadline);) {
    shown_at_ = std::max(next_frame_due(), now() - longest_debt);
    inspector_.touch();
    if (!reel_->advance() || meets_a_breakpoint() || reel_->at_script_end()) pause();
  }
}

bool Viewer::meets_a_breakpoint() {
  if (breakpoints_.empty()) return false;
  reel_->catch_up_on_events();
  const FrameSpan present{reel_->frame(), reel_->frame()};
  for (const Breakpoint& breakpoint : breakpoints_) {
    for (const auto* event :
         chronicle().history().select(breakpoint.filter, present, History::Order::oldest_first, 1)) {
      if (!stopped_by_ || event->id < stopped_by_->id) stopped_by_ = *event;
    }
  }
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
  guarded([&] { reel_->seek_frame(frame, deadline_in(longest_run)); });
  restart_clock();
}

void Viewer::seek_time(Time time) {
  stopped_by_.reset();
  guarded([&] { reel_->seek_time(time, deadline_in(longest_run)); });
  restart_clock();
}

void Viewer::poke(const Poke& poke) {
  reel_->poke(poke);
  stopped_by_.reset();
  if (meets_a_breakpoint()) pause();
  guarded([this] { reel_->look_ahead(); });
  restart_clock();
}

void Viewer::add_breakpoint(EventFilter filter) {
  if (breakpoints_.size() == most_breakpoints) {
    throw InputError(fmt::format("there may be {} breakpoints", most_breakpoints));
  }
  breakpoints_.push_back({++breakpoints_made_, std::move(filter)});
}

void Viewer::remove_breakpoint(std::int64_t id) {
  if (std::erase_if(breakpoints_, [id](const Breakpoint& each) { return each.id == id; }) == 0) {
    throw Refusal(http_status::not_found, fmt::format("there is no breakpoint {}", id));
  }
}

replay::Chain Viewer::causes_of(std::uint64_t event) { return replay::chain_of_causes(recording(), event); }

void Viewer::write_status(JsonWriter& json) const {
  json.member("mode", reel_->can_go_on() ? "level" : "recording");
  json.member("first", reel_->first_time()).member("last", reel_->last_time()).member("speed", speed_);
  write_flag(json, "playing", playing_);
  write_flag(json, "pokes", true);
  json.key("breakpoints").begin_array();
  for (const auto& [id, filter] : breakpoints_) {
    json.begin_object().member("id", id);
    if (!filter.kind.empty()) json.member("kind", filter.kind);
    if (filter.entity) json.member("entity", filter.entity.slot).member("generation", filter.entity.generation);
    if (filter.line != 0) json.member("line", filter.line);
    if (!filter.search.empty()) json.member("search", filter.search.typed());
    json.end_object();
  }
  json.end_array();
  if (stopped_by_) write_event(json.key("stopped_by"), *stopped_by_);
  if (!error_.empty()) json.member("error", error_);
}

}  // namespace gentity::inspector
