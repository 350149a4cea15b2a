// What ET: Legacy's client needs of the configstrings.
#pragma once

#include <map>

#include "tools/load/client_files.hpp"

namespace gentity::load {

// These throw `ClientFault`. `files` may be null.

/// One that is empty is checked too, for some must be set.
void check_configstring(int index, std::string_view text, const ClientFiles* files);
void check_configstring_total(const std::map<int, std::string>& configstrings);

}  // namespace gentity::load
