// The one version of ET: Legacy that the server is made for. Others number animations and more in other ways.
#pragma once

#include <string_view>

namespace gentity::server::legacy {

/// As in `mod_version`, and in the name of the mod's archive.
inline constexpr std::string_view mod_version = "v2.85.0";
/// How the `etVersion` of its clients begins.
inline constexpr std::string_view client_version = "ET Legacy v2.85.";

}  // namespace gentity::server::legacy
