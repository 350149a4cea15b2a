// The files of the cache folder. Each is named by a hash of all that it depends on, and begins with a checksum.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace gentity::nav {

/// What was written under this key. Nothing if the file is missing, unreadable or damaged.
std::optional<std::string> read_cache_file(const std::filesystem::path& folder, std::uint64_t key,
                                           std::string_view extension);

/// Writes the file whole, and removes the oldest of its kind if they take too much room. A folder that cannot be
/// written is passed over.
void write_cache_file(const std::filesystem::path& folder, std::uint64_t key, std::string_view extension,
                      std::string_view bytes);

}  // namespace gentity::nav
