// Chooses names for recordings and demos that replace no file.
#pragma once

#include <filesystem>
#include <string_view>

#include "platform/file_lock.hpp"

namespace gentity::server {

/// The folder that the recordings of `--record WISH` go to. A wish that ends in a slash is created.
std::filesystem::path recording_folder(const std::filesystem::path& requested);

/// The wish itself for the first level, if that replaces nothing. Otherwise STEM-0002-MAP.EXT beside it, or in a
/// folder 0001-MAP.rec. The number is above those in use, so that the names sort in the order of play.
std::filesystem::path next_recording(const std::filesystem::path& requested, std::string_view map, bool is_first_level);

/// Renames `file` to `requested`, or to STEM-2.EXT and so on if that is taken. Returns the new name. Throws
/// `InputError`.
std::filesystem::path rename_without_replacing(const std::filesystem::path& file,
                                               const std::filesystem::path& requested);

}  // namespace gentity::server
