// What ET: Legacy's client needs of the system info before it can load.
#pragma once

#include "tools/load/client_files.hpp"

namespace gentity::load {

/// Throws `ClientFault`. `files` may be null.
void check_system_info(std::string_view system_info, const ClientFiles* files);

/// Whether a server that lists paks lets the client read this map. After the downloads. Throws `ClientFault`.
void check_map_is_allowed(std::string_view system_info, const std::string& map, const ClientFiles* files);

}  // namespace gentity::load
