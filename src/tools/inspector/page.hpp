// The files of web/, which cmake/web.cmake bundles into the program.
#pragma once

#include <span>
#include <string_view>

namespace gentity::inspector {

struct PageFile {
  std::string_view path;  ///< The path of its URL.
  std::string_view type;
  std::string_view bytes;
};

/// Empty in a build without Node.js.
std::span<const PageFile> page_files();

inline constexpr std::string_view why_there_is_no_page =
    "this gentity was built without the inspector's page: install Node.js 18 or later and npm, and build it again with "
    "GENTITY_WEB on";

}  // namespace gentity::inspector
