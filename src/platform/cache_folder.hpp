// Where the user's system keeps files that can be made again.
#pragma once

#include <filesystem>

namespace gentity {

/// `$GENTITY_CACHE`, or else `gentity` in the usual folder for caches. Empty if there is no such folder, or if
/// `GENTITY_CACHE` is set to nothing. The folder may not exist yet.
std::filesystem::path user_cache_folder();

}  // namespace gentity
