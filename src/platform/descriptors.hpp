// The system's calls on files, for the rest of this layer. A call that fails returns -1 or false, and sets `errno`.
// Files are binary, are not inherited, and can be renamed and removed while they are open.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace gentity::os {

inline constexpr int standard_input = 0;

enum class OutputTarget : std::uint8_t {
  missing,
  file,      ///< A regular file that may be written.
  device,    ///< Or a pipe. It cannot be replaced.
  unusable,  ///< `errno` says why.
};
OutputTarget output_target(const std::filesystem::path& path);

/// The file that the path leads to, if its last part is a symbolic link.
std::filesystem::path follow_links(std::filesystem::path path);

int open_to_read(const std::filesystem::path& path);
int open_device(const std::filesystem::path& path);
/// To read and write.
int open_or_create(const std::filesystem::path& path);
/// Fails if the file exists. It gets the permissions of `model`, if that exists.
int create_like(const std::filesystem::path& path, const std::filesystem::path& model);
int duplicate(int descriptor);
/// Takes -1 too, and then returns false.
bool close_descriptor(int descriptor);

/// These return how many bytes were moved, which may be fewer than asked for.
std::ptrdiff_t write_some(int descriptor, std::string_view bytes);
std::ptrdiff_t read_some_at(int descriptor, std::span<char> bytes, std::uint64_t offset);
/// Waits until what was written is on the disk.
bool flush_to_disk(int descriptor);

/// In one step, replacing any file at `to`.
bool rename_file(const std::filesystem::path& from, const std::filesystem::path& to);

enum class LockKind : std::uint8_t { shared, exclusive };
/// An advisory lock. It does not wait: `errno` is `EWOULDBLOCK` if another holds the file.
bool try_lock(int descriptor, LockKind kind);
void unlock(int descriptor);

/// Waits for an advisory lock on a folder. Returns 0 where the file system has none.
std::intptr_t lock_folder(const std::filesystem::path& folder);
void unlock_folder(std::intptr_t lock);

/// When the file was last written, as finely as the system keeps it, in its own unit. 0 for a missing file.
std::int64_t write_stamp(const std::filesystem::path& path);

/// What a value of `errno` means.
std::string error_text(int number);

}  // namespace gentity::os
