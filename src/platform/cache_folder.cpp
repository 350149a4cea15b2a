#include "platform/cache_folder.hpp"

#include <cstdlib>

namespace gentity {

std::filesystem::path user_cache_folder() {
  if (const char* const own = std::getenv("GENTITY_CACHE")) return own;
  // The XDG specification says to ignore a relative path.
  const auto absolute = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::filesystem::path(value != nullptr && value[0] == '/' ? value : "");
  };
  if (const auto caches = absolute("XDG_CACHE_HOME"); !caches.empty()) return caches / "gentity";
  const auto home = absolute("HOME");
  return home.empty() ? home : home / ".cache" / "gentity";
}

}  // namespace gentity
