// How gentity reports bad content and unusable input.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

namespace gentity {

/// A fault in a map or mod. The level goes on.
struct Diagnostic {
  std::string rule;  ///< A stable name for the kind of fault, such as "missing-shader".
  std::string message;
  std::string file;
  int line = 0;               ///< From 1; 0 if there is none.
  std::optional<int> entity;  ///< Position in the map's entity list, where the world is 0.
};

/// "file:line: warning: message [rule]", with control characters escaped.
std::string to_string(const Diagnostic& diagnostic);

/// A file or argument that cannot be used. The message names it, the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gentity
