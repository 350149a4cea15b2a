// Values that outlast the level; see docs/storage.md. Each mod has keys of its own, under a name that it passes as
// `mod`.
//
// What is read enters the level as an `input::Answer`, so a recording needs no storage. What one frame or input writes
// is stored together or not at all. Every call throws `CallError` past a limit, or if the storage has failed.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

namespace storage_limits {
inline constexpr std::size_t longest_key = 256;  ///< In bytes, as are the others. It holds for a mod's name too.
inline constexpr std::size_t longest_value = std::size_t{64} << 10;
inline constexpr std::size_t bytes_of_entry = 64;  ///< What an entry counts as, on top of its key and value.
inline constexpr std::size_t bytes_of_mod = std::size_t{16} << 20;
inline constexpr std::size_t bytes_in_all = std::size_t{512} << 20;
inline constexpr std::size_t keys_listed = 1000;
}  // namespace storage_limits

/// Keys and values may hold any bytes. A key may not be empty.
std::optional<std::string> storage_get(const Level& level, std::string_view mod, std::string_view key);
void storage_set(Level& level, std::string_view mod, std::string_view key, std::string_view value);
void storage_erase(Level& level, std::string_view mod, std::string_view key);
/// The first `keys_listed` keys that begin with `prefix` and come after `after`, in order of their bytes.
std::vector<std::string> storage_keys(const Level& level, std::string_view mod, std::string_view prefix = {},
                                      std::string_view after = {});

}  // namespace gentity
