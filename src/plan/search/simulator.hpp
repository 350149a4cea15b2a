// Does deeds in a level of its own through puppets, and runs the level until it has settled. Each thread needs its own.
#pragma once

#include <functional>

#include "plan/search/watcher.hpp"

namespace gentity::plan {

/// A second deed that lands while the map still reacts to the first.
struct Race {
  Window window;
  Time delay{};  ///< How long after the window opens the deed can land, at the earliest.
  Deed deed;
};

struct Step {
  Deed deed;
  std::optional<Race> race;
};

using Path = std::vector<Step>;

/// A level's save, packed.
class Snapshot {
 public:
  Snapshot() = default;
  explicit Snapshot(const Level& level);
  void restore_into(Level& level) const;

 private:
  std::string packed_;
  std::size_t size_ = 0;
};

class Simulator {
 public:
  explicit Simulator(const Model& model);
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;

  [[nodiscard]] Level& level() { return level_; }
  /// The deed whose player is staying in a trigger.
  [[nodiscard]] const std::optional<Deed>& held() const { return held_; }

  /// Goes to a state, and starts a new trace. `held` is the deed that was being held there.
  void load(const Snapshot& snapshot, const std::optional<Deed>& held = std::nullopt);
  /// Does a deed that is possible now. The map's reaction is left to `settle`.
  void perform(const Deed& deed);
  /// Does a race's deed, from the moment when its window has opened. Returns false if by the time that the deed can
  /// land the window has closed, or the deed is no longer possible.
  bool interrupt(const Race& race);

  /// Is told of each window as it opens, and returns true to stop there.
  using WindowVisitor = std::function<bool(const Window&)>;
  /// Runs until the level has settled, first with any held deed and then without. Returns false if `visit` stopped it.
  bool settle(const WindowVisitor& visit = nullptr);

  /// The trace since `load`.
  StepTrace take_trace();

 private:
  void frame();
  bool run_until_settled(Time limit, const WindowVisitor& visit);
  void do_deed(const Deed& deed, bool is_prepared);
  [[nodiscard]] Entity actor_of(const Deed& deed) const;
  void build(const Deed& deed, bool is_prepared);
  void let_decay(const Deed& deed);
  void attack(const Deed& deed, Means means);
  void drop(const Deed& deed);
  void wait(const Deed& deed);
  void look_for_collision();

  const Model& model_;
  Level level_;
  Watcher watcher_;
  std::optional<Deed> held_;
  Entity vehicle_;  ///< What the held deed escorts.
  Time landed_{};   ///< When the latest deed had its effect.
};

}  // namespace gentity::plan
