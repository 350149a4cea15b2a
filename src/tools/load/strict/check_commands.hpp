// What ET: Legacy's client needs of the server's commands.
#pragma once

#include <optional>
#include <span>
#include <string>

namespace gentity::load {

class CommandChecker {
 public:
  /// Whether the map's command map has layers. While that is unknown, `entnfo` may have either form.
  std::optional<bool> has_layers;

  /// Throws `ClientFault`.
  void check(std::span<const std::string> words);

 private:
  int score_rows_ = 0;
};

}  // namespace gentity::load
