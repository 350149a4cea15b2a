// Mods' storage in an SQLite file. Link gentity::storage for it; the rest of the library does not need SQLite.
#pragma once

#include <filesystem>

#include "gentity/host.hpp"

namespace gentity {

/// Reads the whole file, or creates it, and from then on writes changes to it on a thread of its own. Throws
/// `InputError`, and leaves the file as it is, if it is not gentity's storage, is damaged or of a later format, or is
/// open as storage elsewhere.
std::shared_ptr<Storage> open_storage(const std::filesystem::path& file);

}  // namespace gentity
