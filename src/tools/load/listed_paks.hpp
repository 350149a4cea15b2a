// The paks that a server lists in its system info.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gentity::load {

struct ListedPak {
  std::string name;  ///< Such as "etmain/supply". Empty if the server gave too few names.
  std::int32_t checksum = 0;
};

enum class PakList : std::uint8_t {
  pure,        ///< If there are any, the client reads only these.
  referenced,  ///< The client downloads those that it lacks.
};

std::vector<ListedPak> listed_paks(std::string_view system_info, PakList list);

/// `pak0` to `pak8` of a game's own folder, which no client downloads.
bool is_retail_pak(std::string_view name);
/// Whether the name is a folder and a file, which stay inside any folder that they are put in, on any system.
bool is_safe_pak_name(std::string_view name);

}  // namespace gentity::load
