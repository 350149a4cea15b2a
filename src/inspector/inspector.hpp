// Joins the HTTP server's threads to the thread that runs a level.
#pragma once

#include "inspector/http_server.hpp"
#include "inspector/mailbox.hpp"
#include "inspector/routes.hpp"

namespace gentity::inspector {

/// The public members are for the level's thread. Requests wait until it calls `serve`.
class Inspector final : Access {
 public:
  /// Throws `InputError` if the port cannot be had.
  explicit Inspector(int port);
  ~Inspector();
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;

  [[nodiscard]] std::string url() const { return server_.url(); }
  [[nodiscard]] bool is_watched() const { return server_.is_watched(); }

  /// The page starts afresh.
  void begin_level(const Level& level);
  /// Something that the page shows has changed.
  void touch() { ++revision_; }
  /// Answers a waiting request, and more until `budget` is spent. Then tells the pages if anything has changed.
  void serve(Driver& driver, std::chrono::nanoseconds budget);
  /// Returns as soon as there is a request.
  void wait(Time longest) { mailbox_.wait(longest); }

 private:
  [[nodiscard]] std::shared_ptr<const Atlas> atlas() const override;
  Reply ask(const Question& question) override;
  Reply change(const std::function<void(Driver&)>& deed) override;
  Reply status() override;

  [[nodiscard]] std::string status_of(const Driver& driver) const;

  mutable std::mutex atlas_mutex_;
  std::shared_ptr<const Atlas> atlas_;
  std::int64_t level_id_ = 0;
  std::int64_t revision_ = 0;
  std::int64_t published_ = -1;
  Driver* driver_ = nullptr;  ///< Only during `serve`.
  Mailbox mailbox_;
  HttpServer server_;  ///< Last, so that its threads start after the rest, and end before it.
};

}  // namespace gentity::inspector
