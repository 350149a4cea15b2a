#include "inspector/live_inspector.hpp"

#include <utility>

#include "inspector/entity_summary.hpp"
#include "inspector/inspector.hpp"

namespace gentity::inspector {
namespace {

/// Of each importance: about 50 MB in all.
constexpr std::size_t event_room = 50'000;
/// What browsers may take of each frame, after the first answer.
constexpr Time budget = 2ms;
/// A loop may have run for hours, and the game waits while it is followed.
constexpr std::size_t longest_chain = 5000;

}  // namespace

class LiveInspector::Subject final : public Driver {
 public:
  explicit Subject(const LiveOptions& options) : allow_pokes_(options.allow_pokes), inspector_(options.port) {}

  [[nodiscard]] std::string url() const { return inspector_.url(); }

  void hear(const LogEvent& event) {
    if (event.id == 1) opening_.emplace(event_room);
    (opening_ ? *opening_ : chronicle_).hear(event);
  }

  void hear(const Input& input) { chronicle_.hear(input, game_); }

  void begin_level(const Level& level) {
    game_ = level.map().game();
    chronicle_ = std::exchange(opening_, {}).value_or(Chronicle(event_room));
    chronicle_.begin(level);
    inspector_.begin_level(level);
  }

  void after_frame(Level& level, std::chrono::nanoseconds cost) {
    // A level that did not get as far as `begin_level` has failed to open, and the old one goes on.
    opening_.reset();
    chronicle_.file_events(level);
    chronicle_.add_sample(level, cost);
    level_ = &level;
    inspector_.touch();
    inspector_.serve(*this, budget);
    level_ = nullptr;
  }

 private:
  [[nodiscard]] const Level& level() const override { return *level_; }
  [[nodiscard]] const Chronicle& chronicle() const override { return chronicle_; }
  [[nodiscard]] Transport* transport() override { return nullptr; }

  [[nodiscard]] replay::Chain causes_of(std::uint64_t event) override {
    std::size_t followed = 0;
    const auto find = [&](std::uint64_t id) {
      return ++followed > longest_chain ? nullptr : chronicle_.history().find(id);
    };
    return replay::chain_of_causes(find, event);
  }

  void poke(const Poke& poke) override {
    if (!allow_pokes_) throw Refusal(http_status::forbidden, "this server does not allow pokes");
    for (const Input& input : inputs_of(poke, *level_, Joining::forbidden)) level_->apply(input);
  }

  void write_status(JsonWriter& json) const override {
    json.member("mode", "live").member("first", chronicle_.samples().front().time).member("last", level_->now());
    write_flag(json, "playing", !level_->paused());
    write_flag(json, "pokes", allow_pokes_);
  }

  bool allow_pokes_;
  GameKind game_ = GameKind::arena;
  Chronicle chronicle_{event_room};
  std::optional<Chronicle> opening_;  ///< Of a level from its first event until `begin_level`.
  Level* level_ = nullptr;            ///< Only during `after_frame`.
  Inspector inspector_;
};

LiveInspector::LiveInspector(const LiveOptions& options) : subject_(std::make_unique<Subject>(options)) {}

LiveInspector::~LiveInspector() = default;

std::string LiveInspector::url() const { return subject_->url(); }

EventLog LiveInspector::event_log() {
  return [subject = subject_.get()](const LogEvent& event) { subject->hear(event); };
}

InputLog LiveInspector::input_log() {
  return [subject = subject_.get()](const Input& input) { subject->hear(input); };
}

void LiveInspector::begin_level(const Level& level) { subject_->begin_level(level); }

void LiveInspector::after_frame(Level& level, std::chrono::nanoseconds cost) { subject_->after_frame(level, cost); }

}  // namespace gentity::inspector
