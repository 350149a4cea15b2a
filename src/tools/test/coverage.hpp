// Which lines of the maps' scripts the tests ran.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "gentity/log_event.hpp"
#include "gentity/map.hpp"

namespace gentity {
class JsonWriter;
}

namespace gentity::map_test {

/// How often one level started each handler and each action, by line.
struct ScriptRuns {
  std::map<int, std::uint64_t> handlers;
  std::map<int, std::uint64_t> actions;

  void count(const LogEvent& event);
};

struct ActionCoverage {
  int line = 0;
  std::uint64_t runs = 0;
};

struct HandlerCoverage {
  std::string name;  ///< The block's name, the event and its parameter, as in "gate trigger open".
  int line = 0;
  std::uint64_t runs = 0;
  std::vector<ActionCoverage> actions;
};

struct ScriptCoverage {
  std::string file;
  std::vector<HandlerCoverage> handlers;
};

/// The sum over all tests, for each script that one of them used.
class Coverage {
 public:
  /// Does nothing for a map that has no script.
  void add(const Map& map, const ScriptRuns& runs);

  /// For each script, the totals, and then a line for each handler that did not run to its end.
  [[nodiscard]] std::string as_text() const;
  /// The tracefile format of lcov, which editors and CI services show. A handler is a function.
  [[nodiscard]] std::string as_lcov() const;
  /// Writes an array, with an object for each script.
  void write(JsonWriter& json) const;

 private:
  std::vector<ScriptCoverage> scripts_;
};

}  // namespace gentity::map_test
