// Listens to a level while it reacts to a deed: keeps a trace of what runs, and tells when all has settled.
#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "plan/search/model.hpp"

namespace gentity::plan {

/// A waiting handler that was lost, because another of its entity began to wait. Both are actions.
struct Discard {
  int victim = none;
  int culprit = none;
};

/// A wait or a move that a deed can land in.
struct Window {
  int action = none;
  Entity entity;
  Time opens{};  ///< From the start of the step.
};

/// What happened in one step of a search.
struct StepTrace {
  std::vector<int> handlers;  ///< This and `actions` are in the order of their first runs.
  std::vector<int> actions;
  std::set<std::pair<int, bool>> tests;  ///< Each test that ran, and whether its condition held.
  /// The values that accumulators were given, one of each class that the script can tell apart.
  std::vector<std::pair<int, std::int32_t>> values;
  std::vector<Discard> discards;
  std::vector<std::string> announcements;
  std::vector<Diagnostic> diagnostics;
  /// A vehicle, and a construction or objective of the other team that it drove through.
  std::optional<std::pair<Entity, Entity>> drove_through;
  Time work{};      ///< How long the deed itself takes, with the fuse of dynamite.
  Time reaction{};  ///< How long the map then went on changing, with the time for which a player stayed in a trigger.
  Time held{};      ///< How much of that the player stayed.
  Time driven{};    ///< How much of it passed until an escorted vehicle last moved.
  bool settled = true;
};

class Watcher {
 public:
  explicit Watcher(const Model& model) : model_(model) {}

  /// Starts a new trace. The level must stay where it is until the next call.
  void begin(const Level& level);
  void hear(const LogEvent& event);
  /// Call this after each frame, and after a deed.
  void look();
  /// Counts the present moment as a change, so that every loop gets another turn before the level has settled.
  void stir();

  /// Whether nothing new has happened for a while, no short timer or move is pending, and every running script is in a
  /// long wait or has gone round its loop.
  [[nodiscard]] bool is_settled();
  [[nodiscard]] Time last_change() const { return last_change_; }
  /// The windows that have opened since the last call and still are open. Each action opens only one in a trace.
  std::vector<Window> take_windows();
  [[nodiscard]] bool is_open(const Window& window) const;

  StepTrace trace;

 private:
  void hear_action(Entity entity, int action);
  void hear_block(Entity entity, int action);
  void open_window(Entity entity, int action);
  [[nodiscard]] int arrivals(Entity entity, int action) const;
  [[nodiscard]] bool is_busy(Entity entity) const;

  const Model& model_;
  const Level* level_ = nullptr;
  Time began_{};
  Time last_change_{};
  Time last_novelty_{};
  std::vector<bool> handlers_run_;
  std::vector<bool> actions_run_;
  std::vector<bool> windows_opened_;
  std::unordered_set<std::uint64_t> seen_;  ///< Hashes of the entities' keys and the accumulators' values so far.
  std::vector<Entity> dirty_;               ///< The entities that had an event since the last `look`.
  /// How often an entity has come to a wait, or has thought, since the last novelty.
  std::unordered_map<std::uint64_t, int> arrivals_;
  std::unordered_map<std::uint32_t, int> waiting_;  ///< By slot: the action that its script is blocked at.
  std::vector<Window> windows_;
  Entity last_busy_;
};

}  // namespace gentity::plan
