// The HTTP API, which docs/inspector.md describes.
#pragma once

#include "tools/inspector/level_driver.hpp"
#include "tools/inspector/searches.hpp"

namespace gentity::inspector {

/// How a route, which runs on one of the HTTP server's threads, gets at the level.
class RouteContext {
 public:
  using LevelQuery = std::function<HttpResponse(LevelDriver&)>;

  [[nodiscard]] virtual std::shared_ptr<const MapInfo> map_info() const = 0;
  virtual Searches& searches() = 0;
  /// Runs the query on the level's thread, between two frames.
  virtual HttpResponse ask(const LevelQuery& query) = 0;
  /// Runs a change on the level's thread, and replies with the status after it.
  virtual HttpResponse change(const std::function<void(LevelDriver&)>& action) = 0;
  virtual HttpResponse status() = 0;

 protected:
  ~RouteContext() = default;
};

/// Throws `HttpError` or `InputError`.
HttpResponse route(const HttpRequest& request, RouteContext& context);

}  // namespace gentity::inspector
