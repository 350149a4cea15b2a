// Colours for a terminal.
#pragma once

#include <string>
#include <string_view>

namespace gentity::cli {

/// Colours the first "error:", "warning:" or "note:" of each line, where that starts the line or follows ": ".
std::string with_colours(std::string_view text);

}  // namespace gentity::cli
