#include "tools/inspector/searches.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/gentity.hpp"
#include "nav/graph_cache.hpp"
#include "platform/worker_pool.hpp"

namespace gentity::inspector {

GraphStatus Searches::graph(const MapInfo& map_info, const Level& level) {
  std::string key = std::to_string(map_info.id());
  LevelOptions options = map_info.options();
  options.settings.clear();
  for (const auto& [name, value] : given_settings(level)) {
    key += fmt::format("\n{} {}", name, value);
    options.settings.push_back({name, value});
  }
  return graph_.poll(key, [map = map_info.map(), options](const std::stop_token& /*stop*/, const auto& /*progress*/) {
    return nav::graph_for(open_level(map, options));
  });
}

ExplorationStatus Searches::exploration(const MapInfo& map_info) {
  // One core is left to the level and the browser.
  const int threads = std::max(1, static_cast<int>(thread_count()) - 1);
  explore::ExploreOptions options{.level = map_info.options(), .threads = threads, .origin = map_info.origin()};
  return exploration_.poll(std::to_string(map_info.id()),
                           [map = map_info.map(), options](const std::stop_token& stop, const auto& progress) {
                             explore::ExploreOptions watched = options;
                             watched.progress = progress;
                             watched.should_stop = [stop] { return stop.stop_requested(); };
                             return std::make_shared<const explore::Exploration>(explore::explore_map(map, watched));
                           });
}

void Searches::cancel() {
  graph_.cancel();
  exploration_.cancel();
}

std::string exploration_document(const ExplorationStatus& status) {
  std::string text;
  JsonWriter json(text);
  begin_search_reply(json, status);
  if (status.result) json.key("result").raw(explore::as_json(*status.result));
  json.end_object();
  return text;
}

const explore::Walkthrough& recorded_walkthrough(const ExplorationStatus& status, std::string_view name) {
  if (!status.result) throw HttpError(http_status::conflict, "the map has not been explored yet");
  std::vector<const explore::Walkthrough*> all;
  for (const explore::Win& win : status.result->wins) all.push_back(&win.walkthrough);
  for (const explore::Finding& finding : status.result->findings) {
    if (finding.walkthrough) all.push_back(&*finding.walkthrough);
  }
  const auto found = std::ranges::find_if(all, [&](const auto* each) { return each->name == name && each->recording; });
  if (found == all.end()) throw HttpError(http_status::not_found, "there is no recorded path " + in_quotes(name));
  return **found;
}

}  // namespace gentity::inspector
