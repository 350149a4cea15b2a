// The two slow results that the page can ask for: a level's navigation graph, and the exploration of its map.
#pragma once

#include "app/json_writer.hpp"
#include "nav/graph.hpp"
#include "tools/explore/explore.hpp"
#include "tools/inspector/background_job.hpp"
#include "tools/inspector/map_info.hpp"

namespace gentity::inspector {

using GraphStatus = BackgroundJob<nav::Graph>::Status;
using ExplorationStatus = BackgroundJob<explore::Exploration>::Status;

/// Each search starts at its first request. Every member returns at once.
class Searches {
 public:
  /// The graph for the level's present settings. Call it on the level's thread.
  GraphStatus graph(const MapInfo& map_info, const Level& level);
  ExplorationStatus exploration(const MapInfo& map_info);
  /// Call it when another map, script or mod has been loaded.
  void cancel();

 private:
  BackgroundJob<nav::Graph> graph_;
  BackgroundJob<explore::Exploration> exploration_;
};

/// Opens a reply with the search's `state`, and its `error` or its progress.
JsonWriter& begin_search_reply(JsonWriter& json, const auto& status) {
  json.begin_object();
  if (status.result) return json.member("state", "ready");
  if (!status.error.empty()) return json.member("state", "failed").member("error", status.error);
  return json.member("state", "working").member("step", status.step).member("done", status.done);
}

std::string exploration_document(const ExplorationStatus& status);

/// The win or finding of this name. Throws `HttpError` if there is none, or real players have not played it.
const explore::Walkthrough& recorded_walkthrough(const ExplorationStatus& status, std::string_view name);

}  // namespace gentity::inspector
