// All that a search knows about a W:ET map before it starts: the deeds, what depends on what, and when two levels count
// as the same state. It never changes, so any thread may read it.
#pragma once

#include "plan/search/dependencies.hpp"
#include "plan/search/idle_run.hpp"

namespace gentity::plan {

/// A wait that has more than this left is not sat out. It becomes part of the state, and a `wait` deed ends it.
inline constexpr Time long_wait = 10s;

class Model {
 public:
  /// Only the seed, settings and mods of `options` are used. Throws `InputError` if no level opens with them.
  Model(const Map& given, const LevelOptions& options);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  const Map map;
  const ScriptIndex index;

 private:
  // These are filled while `start_` is made, so they must come before it.
  std::vector<int> start_handlers_;
  std::vector<int> start_actions_;
  std::vector<Deed> deeds_;
  Time time_limit_{};
  Level start_;

 public:
  const Dependencies dependencies;

  /// The level after its first second, with puppets and without a time limit.
  [[nodiscard]] const Level& start() const { return start_; }
  /// The handlers and actions that ran in that second.
  [[nodiscard]] const std::vector<int>& start_handlers() const { return start_handlers_; }
  [[nodiscard]] const std::vector<int>& start_actions() const { return start_actions_; }
  /// The limit that the map or the settings give; 0 if there is none.
  [[nodiscard]] Time time_limit() const { return time_limit_; }

  /// Every deed on the entities of the start, apart from waiting.
  [[nodiscard]] const std::vector<Deed>& deeds() const { return deeds_; }
  /// The deeds that are possible now, wherever the players are.
  [[nodiscard]] std::vector<Deed> possible_deeds(const Level& level) const;
  /// Those of `deeds` that can affect the script.
  [[nodiscard]] const std::vector<Deed>& scripted_deeds() const { return scripted_deeds_; }
  [[nodiscard]] bool covers(const Slice& slice, const Deed& deed) const;

  /// All that can affect who wins, and when.
  [[nodiscard]] const Slice& win_slice() const { return win_slice_; }
  /// The handlers that set the winner or end the round.
  [[nodiscard]] const std::vector<int>& deciding_handlers() const { return deciding_handlers_; }
  /// All that can affect where players spawn.
  [[nodiscard]] const Slice& spawn_slice() const { return spawn_slice_; }
  /// What happens in the slice that a search does not cover, a sentence each. If there is any, it cannot say "never".
  [[nodiscard]] std::vector<std::string> gaps_in(const Slice& slice) const;

  /// A hash of the state, in which no time, angle, health or untested accumulator has a share.
  [[nodiscard]] std::uint64_t key(const Level& level) const;
  /// One entity's share of it. The world's holds the global accumulators.
  [[nodiscard]] std::uint64_t key_of(const Level& level, Entity entity) const;

  /// The entities of the start that can change, apart from those that do so for ever and cannot affect the win.
  [[nodiscard]] const std::vector<Entity>& watched() const { return watched_; }
  [[nodiscard]] bool is_watched(Entity entity) const;
  /// Whether the action is in a loop that runs by itself.
  [[nodiscard]] bool is_idle(int action) const { return idle_.repeated_actions[action]; }
  /// Whether the action is idle and cannot affect the win, so that nothing needs to wait for it.
  [[nodiscard]] bool is_ignored(int action) const {
    return is_idle(action) && !Dependencies::has_handler(win_slice_, index.actions[action].handler);
  }
  [[nodiscard]] bool ignores_think_of(Entity entity) const;
  /// When the entity's script or think is next due, if that is a long wait away.
  [[nodiscard]] std::optional<Time> long_timer_of(const Level& level, Entity entity) const;
  /// A hash of what the tests say of the accumulators that count by themselves. It is 0 if there is none.
  [[nodiscard]] std::uint64_t clock_key(const Level& level) const;

 private:
  Level open_start(const LevelOptions& options);
  void find_mod_classes();
  void find_slices();
  [[nodiscard]] bool is_of_mod(const Level& level, Entity entity) const;
  /// The entities of mods' classes that were made after the start.
  [[nodiscard]] std::vector<Entity> later_mod_entities(const Level& level) const;
  [[nodiscard]] std::uint64_t accumulators_key(const Level& level, int block, Entity owner) const;

  IdleRun idle_;
  std::vector<bool> mod_classes_;  ///< By class; empty if no mod declares or changes one.
  std::vector<int> deciding_handlers_;
  Slice win_slice_;
  Slice spawn_slice_;
  std::vector<int> clock_handlers_;  ///< Those that run when time is up.
  std::vector<Deed> scripted_deeds_;
  std::vector<Entity> watched_;
  std::vector<bool> is_watched_;  ///< By slot.
};

}  // namespace gentity::plan
