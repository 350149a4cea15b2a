// The HTTP API, which docs/inspector.md describes.
#pragma once

#include "inspector/atlas.hpp"
#include "inspector/driver.hpp"

namespace gentity::inspector {

/// How a route, which runs on one of the HTTP server's threads, gets at the level.
class Access {
 public:
  using Question = std::function<Reply(Driver&)>;

  [[nodiscard]] virtual std::shared_ptr<const Atlas> atlas() const = 0;
  /// Has the level's thread answer, between two frames.
  virtual Reply ask(const Question& question) = 0;
  /// Has it make a change, and replies with the status after that.
  virtual Reply change(const std::function<void(Driver&)>& deed) = 0;
  virtual Reply status() = 0;

 protected:
  ~Access() = default;
};

/// Throws `Refusal` or `InputError`.
Reply route(const Request& request, Access& access);

}  // namespace gentity::inspector
