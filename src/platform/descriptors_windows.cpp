// Files are opened with Windows' own calls, because the C library's cannot be renamed while open. They are then given a
// descriptor of the C library, which zlib needs.
#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <vector>

#include "platform/descriptors.hpp"
#include "platform/wide_windows.hpp"

namespace gentity::os {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_path = 32'768;
constexpr std::size_t most_bytes_at_once = std::size_t{1} << 24;

HANDLE open_handle(const fs::path& path, DWORD access, DWORD creation, DWORD flags = FILE_ATTRIBUTE_NORMAL,
                   SECURITY_ATTRIBUTES* security = nullptr) {
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, security, creation,
                     flags, nullptr);
}

int descriptor_for(HANDLE handle) {
  if (handle == INVALID_HANDLE_VALUE) {
    fail_with_last_error();
    return -1;
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY | _O_NOINHERIT);
  if (descriptor < 0) CloseHandle(handle);
  return descriptor;
}

HANDLE as_handle(std::intptr_t number) {
  return reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr)
}

HANDLE handle_of(int descriptor) { return as_handle(_get_osfhandle(descriptor)); }

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

/// Windows' locks keep others from reading what they cover, so ours cover one byte beyond the end of any file.
OVERLAPPED locked_byte() { return at_offset(std::uint64_t{1} << 62); }

/// Takes a folder too.
bool inspect(const fs::path& path, BY_HANDLE_FILE_INFORMATION& found) {
  const HANDLE handle = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (handle == INVALID_HANDLE_VALUE) return fail_with_last_error();
  const bool is_known = GetFileInformationByHandle(handle, &found) != 0 || fail_with_last_error();
  CloseHandle(handle);
  return is_known;
}

/// NUL, CON and named pipes all have a full name that starts with \\.\.
bool names_a_device(const fs::path& path) {
  std::wstring full(longest_path, L'\0');
  GetFullPathNameW(path.c_str(), longest_path, full.data(), nullptr);
  return full.starts_with(LR"(\\.\)");
}

}  // namespace

OutputTarget output_target(const fs::path& path) {
  if (names_a_device(path)) return OutputTarget::device;
  BY_HANDLE_FILE_INFORMATION found{};
  if (!inspect(path, found)) return errno == ENOENT && !path.empty() ? OutputTarget::missing : OutputTarget::unusable;
  if ((found.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) == 0) return OutputTarget::file;
  errno = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? EISDIR : EACCES;
  return OutputTarget::unusable;
}

fs::path follow_links(fs::path path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return path;
  const HANDLE handle = open_handle(path, 0, OPEN_EXISTING);
  if (handle == INVALID_HANDLE_VALUE) return path;
  std::wstring target(longest_path, L'\0');
  target.resize(GetFinalPathNameByHandleW(handle, target.data(), longest_path, 0));
  CloseHandle(handle);
  return target.empty() ? path : fs::path(target);
}

int open_to_read(const fs::path& path) { return descriptor_for(open_handle(path, GENERIC_READ, OPEN_EXISTING)); }

int open_device(const fs::path& path) { return descriptor_for(open_handle(path, GENERIC_WRITE, OPEN_EXISTING)); }

int open_or_create(const fs::path& path) {
  return descriptor_for(open_handle(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS));
}

int create_like(const fs::path& path, const fs::path& model) {
  DWORD size = 0;
  GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> permissions(size);
  const bool has_model =
      size != 0 && GetFileSecurityW(model.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size) != 0;
  SECURITY_ATTRIBUTES security{sizeof security, has_model ? permissions.data() : nullptr, FALSE};
  return descriptor_for(open_handle(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, &security));
}

int duplicate(int descriptor) {
  HANDLE copy = INVALID_HANDLE_VALUE;
  const HANDLE self = GetCurrentProcess();
  const bool worked = DuplicateHandle(self, handle_of(descriptor), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) != 0;
  return descriptor_for(worked ? copy : INVALID_HANDLE_VALUE);
}

bool close_descriptor(int descriptor) { return descriptor >= 0 && _close(descriptor) == 0; }

std::ptrdiff_t write_some(int descriptor, std::string_view bytes) {
  DWORD count = 0;
  const auto size = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
  if (WriteFile(handle_of(descriptor), bytes.data(), size, &count, nullptr) != 0) return count;
  fail_with_last_error();
  return -1;
}

std::ptrdiff_t read_some_at(int descriptor, std::span<char> bytes, std::uint64_t offset) {
  DWORD count = 0;
  OVERLAPPED place = at_offset(offset);
  const auto size = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
  if (ReadFile(handle_of(descriptor), bytes.data(), size, &count, &place) != 0) return count;
  if (GetLastError() == ERROR_HANDLE_EOF) return 0;
  fail_with_last_error();
  return -1;
}

bool flush_to_disk(int descriptor) { return FlushFileBuffers(handle_of(descriptor)) != 0 || fail_with_last_error(); }

bool rename_file(const fs::path& from, const fs::path& to) {
  // Virus scanners and the search index hold a file for a moment after it was written, and an open file cannot be
  // replaced.
  constexpr int attempts = 20;
  constexpr DWORD pause_ms = 25;
  for (int attempt = 1; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++attempt) {
    fail_with_last_error();
    if (errno != EACCES && errno != EBUSY) return false;
    if (attempt == attempts) return false;
    Sleep(pause_ms);
  }
  return true;
}

bool try_lock(int descriptor, LockKind kind) {
  OVERLAPPED place = locked_byte();
  const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (kind == LockKind::exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  return LockFileEx(handle_of(descriptor), flags, 0, 1, 0, &place) != 0 || fail_with_last_error();
}

void unlock(int descriptor) {
  OVERLAPPED place = locked_byte();
  UnlockFileEx(handle_of(descriptor), 0, 1, 0, &place);
}

// A folder cannot be locked, so the lock is a mutex that is named after the folder's identity.
std::intptr_t lock_folder(const fs::path& folder) {
  BY_HANDLE_FILE_INFORMATION found{};
  if (!inspect(folder, found)) return 0;
  std::wstring name = L"Global\\gentity-folder";
  for (const DWORD part : {found.dwVolumeSerialNumber, found.nFileIndexHigh, found.nFileIndexLow}) {
    name.append(L"-").append(std::to_wstring(part));
  }
  const HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
  if (mutex != nullptr) WaitForSingleObject(mutex, INFINITE);
  return reinterpret_cast<std::intptr_t>(mutex);
}

void unlock_folder(std::intptr_t lock) {
  if (lock == 0) return;
  ReleaseMutex(as_handle(lock));
  CloseHandle(as_handle(lock));
}

// The standard library gives whole seconds here.
std::int64_t write_stamp(const fs::path& path) {
  BY_HANDLE_FILE_INFORMATION found{};
  if (!inspect(path, found)) return 0;
  return std::int64_t{found.ftLastWriteTime.dwHighDateTime} << 32 | found.ftLastWriteTime.dwLowDateTime;
}

std::string error_text(int number) {
  if (number == EBUSY) return "Another program has it open";
  if (number == EINVAL) return "Windows does not allow this name";
  return std::generic_category().message(number);
}

}  // namespace gentity::os
