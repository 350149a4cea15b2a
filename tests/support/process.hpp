// Programs that run beside a test.
#pragma once

#include <sys/types.h>

#include <functional>

#include "gentity/math.hpp"
#include "support/outside.hpp"

namespace gentity::test {

/// Asks again and again. Throws, naming `what`, if it is not so within a time that even a very busy machine meets.
void wait_until(std::string_view what, const std::function<bool()>& condition);

/// Leaves this process and its children only a loopback of their own, for good. False if the system does not allow it.
bool leave_the_network();

/// It is killed with this object, or with the test's process.
class Process {
 public:
  /// Both its output streams go to `log`. `environment` holds NAME=VALUE texts to add.
  Process(std::vector<std::string> arguments, std::string log, const std::vector<std::string>& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }
  void write(std::string_view text) const;
  void close_input();
  /// Sends the signal, and returns the exit status.
  int end(int signal);

  /// From this offset on.
  [[nodiscard]] std::string output(std::size_t from = 0) const;
  /// Returns the rest of the line that the text stands in. Throws, with the output, if it does not come.
  std::string wait_for(std::string_view text, std::size_t from = 0);

 private:
  std::string log_;
  pid_t id_ = 0;
  int input_ = -1;
};

/// `gentity serve` on a free port of loopback, with a home of its own.
class Served {
 public:
  explicit Served(std::vector<std::string> arguments);

  /// The console's answer, with whatever else was printed meanwhile.
  std::string type(std::string_view line);
  /// Of the first entity that `entitylist` shows for this class or name.
  Vec3 origin_of(std::string_view what);

  ScratchFolder home;
  Process process;
  std::string endpoint;  ///< "127.0.0.1:1234"
  std::uint16_t port = 0;
};

}  // namespace gentity::test
