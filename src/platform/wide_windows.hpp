// Windows' own header, and the UTF-16 that its functions take. Only for files named *_windows.cpp.
#pragma once

#include <windows.h>

#include <string>
#include <string_view>

namespace gentity::os {

/// Text that is not UTF-8 is taken as Latin-1, which the games' own files use.
std::wstring to_wide(std::string_view text);
std::string to_utf8(std::wstring_view text);

inline bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0;
}

/// Sets `errno` from `GetLastError`, and returns false.
bool fail_with_last_error();

}  // namespace gentity::os
