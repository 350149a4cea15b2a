#pragma once

#include <string>

namespace gentity::cli {

/// Whether the program's first argument is a file or a map for `open`, and not a command or a misspelt one.
bool can_be_opened(const std::string& word);

}  // namespace gentity::cli
