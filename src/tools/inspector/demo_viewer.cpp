#include "tools/inspector/demo_viewer.hpp"

#include <algorithm>

#include "tools/inspector/entity_summary.hpp"
#include "tools/inspector/event_documents.hpp"

namespace gentity::inspector {
namespace {

[[noreturn]] void refuse_for_a_demo(std::string_view request) {
  throw HttpError(http_status::conflict, "a demo holds only what one client saw, so it cannot " + std::string(request));
}

}  // namespace

DemoViewer::DemoViewer(std::unique_ptr<net::Demo> demo, const Map& map, int port)
    : demo_(std::move(demo)),
      shown_(map, demo_->summary()),
      history_(demo_->summary().events.size() + 1),
      inspector_(port) {
  std::uint64_t id = 0;
  for (const net::DemoEvent& event : demo_->summary().events) {
    const Entity player = event.client ? shown_.player(*event.client) : Entity{};
    history_.add({.frame = static_cast<std::int64_t>(event.frame),
                  .time = times().at(event.frame),
                  .id = ++id,
                  .kind = std::string(event.kind),
                  .entity = player,
                  .classname = player ? "demo_player" : "",
                  .name = event.name,
                  .text = event.text});
  }
  show(0);
  inspector_.begin_level(level());
}

void DemoViewer::work() {
  if (awaits_page_ && inspector_.is_watched()) play();
  if (playing_) play_due_frames();
  inspector_.serve(*this, 20ms);
  inspector_.wait(playing_ ? 10ms : 100ms);
}

/// Frames that it has no time to show are skipped.
void DemoViewer::play_due_frames() {
  const auto played = std::chrono::duration_cast<Time>((std::chrono::steady_clock::now() - started_at_) * speed_);
  std::int64_t due = frame_at(started_from_ + played);
  stopped_by_ = breakpoints_.first_met(history_.events(), {frame_ + 1, due});
  if (stopped_by_) due = stopped_by_->frame;
  if (due != frame_) show(due);
  if (!stopped_by_ && due + 1 < std::ssize(times())) return;
  pause();
  inspector_.touch();
}

std::int64_t DemoViewer::frame_at(Time time) const {
  return std::max<std::int64_t>(std::ranges::upper_bound(times(), time) - times().begin() - 1, 0);
}

void DemoViewer::show(std::int64_t frame) {
  const auto start = std::chrono::steady_clock::now();
  frame_ = frame;
  net::DemoFrame contents = demo_->frame(frame);
  shown_.show(contents, frame, times().at(frame));
  players_ = std::move(contents.players);
  history_.add_sample(level(), std::chrono::steady_clock::now() - start);
  inspector_.touch();
}

void DemoViewer::restart_clock() {
  started_at_ = std::chrono::steady_clock::now();
  started_from_ = times().at(frame_);
}

void DemoViewer::play() {
  if (!playing_) restart_clock();
  playing_ = true;
  awaits_page_ = false;
  stopped_by_.reset();
}

void DemoViewer::set_speed(double speed) {
  speed_ = speed;
  restart_clock();
}

void DemoViewer::seek_frame(std::int64_t frame) {
  stopped_by_.reset();
  show(std::clamp<std::int64_t>(frame, 0, std::ssize(times()) - 1));
  restart_clock();
}

replay::CauseChain DemoViewer::causes_of(std::uint64_t event) {
  replay::CauseChain chain{.root = replay::RootCause::unrecorded};
  if (const RecordedEvent* found = history_.events().find(event)) chain.causes.push_back({*found});
  return chain;
}

void DemoViewer::poke(const Poke& /*poke*/) { refuse_for_a_demo("be poked"); }
void DemoViewer::undo() { refuse_for_a_demo("be poked"); }
const replay::Recording& DemoViewer::recording() { refuse_for_a_demo("be saved as a recording"); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): the interface's
void DemoViewer::show_path(std::string /*name*/, replay::Recording /*recording*/) {
  refuse_for_a_demo("play another path; view the map for that");
}

void DemoViewer::write_players(JsonWriter& json) const {
  for (const net::DemoPlayer& player : players_) {
    write_player(json, level().map().game(), player.client, player.name, player.team);
  }
}

void DemoViewer::write_status(JsonWriter& json) const {
  json.member("mode", "recording").member("first", times().front()).member("last", times().back());
  json.member("speed", speed_).member("undo", 0);
  write_flag(json, "playing", playing_);
  write_flag(json, "pokes", false);
  if (!demo_->summary().left_out.empty()) json.member("notice", demo_->summary().left_out);
  breakpoints_.write(json);
  if (stopped_by_) write_event(json.key("stopped_by"), *stopped_by_);
}

}  // namespace gentity::inspector
