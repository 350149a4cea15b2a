// Finds where a script's braces have slipped, or a quote was left open, and mends them.
//
// After one lost brace the game misreads all that follows, and complains far from the cause, if at all. The words tell
// where the braces were meant to be. With those mended, the game's own reading finds the script's other faults.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gentity::check {

struct Slip {
  int line = 0;
  std::string message;
  bool harmless = false;  ///< W:ET 2.60 reads the script as it was meant.
  std::string_view rule = "script-brace";
};

struct Mended {
  std::string text;  ///< Every word is on the line where it was.
  std::vector<Slip> slips;
};

Mended mend_braces(std::string_view text);

}  // namespace gentity::check
