// Joins the HTTP server's threads to the thread that runs a level.
#pragma once

#include "tools/inspector/http_server.hpp"
#include "tools/inspector/request_queue.hpp"
#include "tools/inspector/routes.hpp"

namespace gentity::inspector {

/// The public members are for the level's thread. Requests wait until it calls `serve`.
class InspectorServer final : RouteContext {
 public:
  /// Throws `InputError` if the port cannot be had.
  explicit InspectorServer(int port);
  ~InspectorServer();
  InspectorServer(const InspectorServer&) = delete;
  InspectorServer& operator=(const InspectorServer&) = delete;

  [[nodiscard]] std::string url() const { return server_.url(); }
  [[nodiscard]] bool is_watched() const { return server_.is_watched(); }

  /// Makes the page discard what it knows of the previous level.
  void begin_level(const Level& level, const replay::MapOrigin& origin = {});
  /// The same for another timeline of the same map, whose findings and searches still hold.
  void begin_timeline();
  /// Notes that something on the page has changed, so that the next `serve` tells it.
  void touch() { ++revision_; }
  /// Answers a waiting request, and more until `budget` is spent. Then tells the pages if anything has changed.
  void serve(LevelDriver& driver, std::chrono::nanoseconds budget);
  /// Waits for a request, for at most this long.
  void wait(Time longest) { requests_.wait(longest); }

 private:
  [[nodiscard]] std::shared_ptr<const MapInfo> map_info() const override;
  Searches& searches() override { return searches_; }
  HttpResponse ask(const LevelQuery& query) override;
  HttpResponse change(const std::function<void(LevelDriver&)>& action) override;
  HttpResponse status() override;

  [[nodiscard]] std::string status_of(const LevelDriver& driver) const;

  mutable std::mutex map_info_mutex_;
  std::shared_ptr<const MapInfo> map_info_;
  std::int64_t level_id_ = 0;
  std::int64_t revision_ = 0;
  std::int64_t published_ = -1;
  LevelDriver* driver_ = nullptr;  ///< Only during `serve`.
  Searches searches_;
  RequestQueue requests_;
  HttpServer server_;  ///< Last, so that its threads start after the rest, and end before it.
};

}  // namespace gentity::inspector
