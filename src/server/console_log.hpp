// A copy of the server's output in a file of the home, while `logfile` is on.
#pragma once

#include "server/context.hpp"

namespace gentity::server {

class ConsoleLog {
 public:
  explicit ConsoleLog(const Context& context) : context_(context) {}

  /// Callbacks that also copy what they are given to this log, which must outlast them.
  [[nodiscard]] OutputCallbacks attach(OutputCallbacks outputs);
  /// Adds what has been copied to the file.
  void flush();

 private:
  const Context& context_;
  std::string pending_;
  bool is_failing_ = false;
};

}  // namespace gentity::server
