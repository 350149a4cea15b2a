// What the passes of an exploration share.
#pragma once

#include "plan/search/planner.hpp"
#include "plan/search/searches.hpp"
#include "plan/search/verdicts.hpp"
#include "tools/explore/explore.hpp"
#include "tools/explore/spawn_state.hpp"

namespace gentity::explore {

/// What a replay by real players must show.
enum class Claim : std::uint8_t {
  win,
  dead_end,       ///< The search finds no win from the level that the replay leaves.
  no_way_to_win,  ///< The same, on foot.
  script_fault,   ///< The level reports the same diagnostic.
  line_runs,      ///< The finding's line runs.
  spawn_fault,
  spawn_change,   ///< The spawns end as `Case::spawns` has them.
  no_way,         ///< There is no way to the place of `Case::deed`.
  drove_through,  ///< The subject of `Case::deed` still stands after the vehicle has passed.
  drove_broken,   ///< The vehicle, the subject of `Case::deed`, has no health after its drive.
};

/// Deeds that show a win or a finding.
struct Case {
  Claim claim = Claim::win;
  Team team = Team::free;
  plan::Path path;
  plan::Path attempts;  ///< What the team then tries in vain.
  plan::Deed deed;
  bool by_clock = false;
  SpawnState spawns;
};

/// A finding before it has been replayed and given its place in a file.
struct Lead {
  Diagnostic diagnostic;  ///< With no file, it is at its script line, or else at its entity, or else at the map.
  std::optional<Case> shown_by;
  bool needs_proof = false;  ///< It stays an error only if the replay shows it.
};

struct Context {
  const ExploreOptions& options;
  const plan::Model& model;
  plan::StateGraph& graph;
  plan::Planner& planner;
  int root = plan::none;
  std::vector<Lead> leads;
  std::vector<std::string> left_out;

  void leave_out(std::string sentence);
  /// The level in a node's state. It is valid until the graph is next asked for anything.
  [[nodiscard]] const Level& level_at(int node) const;
  /// Whether the deed has a way in a node's state.
  [[nodiscard]] bool has_way(int node, const plan::Deed& deed) const;
  /// A finding at a script line; for line 0, at the entity.
  [[nodiscard]] Diagnostic finding(Severity severity, std::string_view rule, std::string message, int line,
                                   Entity entity = {}) const;
};

/// A path with the deeds added that open its ways.
struct WalkedPath {
  plan::Path path;
  int end = plan::none;               ///< The node that it leads to.
  std::optional<plan::Deed> blocked;  ///< The first deed that has no way; the path ends before it.
  plan::Plan failure;                 ///< The search for that way.
};

/// With `team`, only that team opens gates.
WalkedPath make_walkable(Context& context, const plan::Path& path, std::optional<Team> team = {});

/// The best path that ends with this edge, made walkable if need be. Nothing if that cannot be done.
std::optional<WalkedPath> walkable_path_through(Context& context, const plan::PathTree& paths, int edge);

/// The position of an entity of the start in the map's entity list, unless the script made it.
std::optional<int> map_position_of(const plan::Model& model, Entity entity);

}  // namespace gentity::explore
