#include "tools/inspector/live_inspector.hpp"

#include <utility>

#include "tools/inspector/entity_summary.hpp"
#include "tools/inspector/inspector_server.hpp"
#include "tools/inspector/poke_effects.hpp"

namespace gentity::inspector {
namespace {

/// Events kept of each importance: about 50 MB in all.
constexpr std::size_t live_event_capacity = 50'000;
/// The time in each frame for answering requests. One is answered in any case.
constexpr Time request_budget = 2ms;
/// Bounds a chain of causes: a loop may have run for hours, and the game waits while the chain is followed.
constexpr std::size_t longest_chain = 5000;

}  // namespace

class LiveInspector::Impl final : public LevelDriver {
 public:
  explicit Impl(const LiveOptions& options) : allow_pokes_(options.allow_pokes), inspector_(options.port) {}

  [[nodiscard]] std::string url() const { return inspector_.url(); }

  void record(const LogEvent& event) {
    if (event.id == 1) next_history_.emplace(live_event_capacity);
    (next_history_ ? *next_history_ : history_).record(event);
  }

  void record(const Input& input) { history_.record(input, game_); }

  void begin_level(const Level& level) {
    game_ = level.map().game();
    history_ = std::exchange(next_history_, {}).value_or(FrameHistory(live_event_capacity));
    history_.begin(level);
    notice_.clear();
    inspector_.begin_level(level);
  }

  void after_frame(Level& level, std::chrono::nanoseconds cost) {
    // A level that did not get as far as `begin_level` has failed to open, and the old one goes on.
    next_history_.reset();
    history_.commit_frame(level);
    history_.add_sample(level, cost);
    level_ = &level;
    inspector_.touch();
    inspector_.serve(*this, request_budget);
    level_ = nullptr;
  }

 private:
  [[nodiscard]] const Level& level() const override { return *level_; }
  [[nodiscard]] const FrameHistory& history() const override { return history_; }
  [[nodiscard]] PlaybackControls* controls() override { return nullptr; }

  [[nodiscard]] replay::CauseChain causes_of(std::uint64_t event) override {
    std::size_t followed = 0;
    const auto find = [&](std::uint64_t id) {
      return ++followed > longest_chain ? nullptr : history_.events().find(id);
    };
    return replay::chain_of_causes(find, event);
  }

  void poke(const Poke& poke) override {
    if (!allow_pokes_) throw HttpError(http_status::forbidden, "this server does not allow pokes");
    notice_ = apply_poke(plan_poke(poke, *level_, JoinPolicy::forbidden), *level_, history_);
  }

  void write_status(JsonWriter& json) const override {
    json.member("mode", "live").member("first", history_.samples().front().time).member("last", level_->now());
    write_flag(json, "playing", !level_->paused());
    write_flag(json, "pokes", allow_pokes_);
    if (!notice_.empty()) json.member("notice", notice_);
  }

  bool allow_pokes_;
  std::string notice_;  ///< Why the latest poke had no effect.
  GameKind game_ = GameKind::arena;
  FrameHistory history_{live_event_capacity};
  std::optional<FrameHistory> next_history_;  ///< Collects a new level's events until its `begin_level`.
  Level* level_ = nullptr;                    ///< Only during `after_frame`.
  InspectorServer inspector_;
};

LiveInspector::LiveInspector(const LiveOptions& options) : impl_(std::make_unique<Impl>(options)) {}

LiveInspector::~LiveInspector() = default;

std::string LiveInspector::url() const { return impl_->url(); }

EventLog LiveInspector::event_log() {
  return [impl = impl_.get()](const LogEvent& event) { impl->record(event); };
}

InputLog LiveInspector::input_log() {
  return [impl = impl_.get()](const Input& input) { impl->record(input); };
}

void LiveInspector::begin_level(const Level& level) { impl_->begin_level(level); }

void LiveInspector::after_frame(Level& level, std::chrono::nanoseconds cost) { impl_->after_frame(level, cost); }

}  // namespace gentity::inspector
