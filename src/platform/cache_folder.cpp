#include "platform/cache_folder.hpp"

#include "platform/desktop.hpp"

namespace gentity {

std::filesystem::path user_cache_folder() {
  if (const std::optional<std::string> own = environment_variable("GENTITY_CACHE")) return *own;
  const std::filesystem::path caches = usual_folders().caches;
  return caches.empty() ? caches : caches / "gentity";
}

}  // namespace gentity
