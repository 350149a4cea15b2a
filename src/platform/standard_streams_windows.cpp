#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>

#include "platform/descriptors.hpp"
#include "platform/standard_streams.hpp"
#include "platform/wide_windows.hpp"

namespace gentity {
namespace {

HANDLE stream_handle(StandardStream stream) {
  return GetStdHandle(stream == standard_output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// A line at a time, so that a name in Latin-1 does not spoil the UTF-8 of other lines.
bool write_to_console(HANDLE console, std::string_view text) {
  std::wstring wide;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    wide += os::to_wide(text.substr(0, length));
    text.remove_prefix(length);
  }
  DWORD count = 0;
  for (std::wstring_view rest = wide; !rest.empty(); rest.remove_prefix(count)) {
    if (WriteConsoleW(console, rest.data(), static_cast<DWORD>(rest.size()), &count, nullptr) == 0) {
      return os::fail_with_last_error();
    }
  }
  return true;
}

}  // namespace

void guard_standard_streams() {
  for (int descriptor = 0; descriptor <= standard_error; ++descriptor) {
    // The C library gives -2 for a stream that the process was started without.
    if (_get_osfhandle(descriptor) < 0) {
      const int null = _open("NUL", _O_RDWR);
      if (null != descriptor && _dup2(null, descriptor) == 0) _close(null);
    }
    _setmode(descriptor, _O_BINARY);
  }
  for (const StandardStream stream : {standard_output, standard_error}) {
    if (DWORD mode = 0; GetConsoleMode(stream_handle(stream), &mode) != 0) {
      SetConsoleMode(stream_handle(stream), mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
}

bool write_to_stream(StandardStream stream, std::string_view text) {
  if (os::is_console(stream_handle(stream))) return write_to_console(stream_handle(stream), text);
  while (!text.empty()) {
    const std::ptrdiff_t count = os::write_some(stream, text);
    if (count < 0) return false;
    text.remove_prefix(count);
  }
  return true;
}

bool is_terminal(StandardStream stream) {
  DWORD mode = 0;
  return GetConsoleMode(stream_handle(stream), &mode) != 0 && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::string read_standard_input() {
  constexpr DWORD most = 4096;
  const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  DWORD count = 0;
  if (os::is_console(input)) {
    std::array<wchar_t, most> typed{};
    if (ReadConsoleW(input, typed.data(), most, &count, nullptr) == 0) return {};
    return os::to_utf8({typed.data(), count});
  }
  std::array<char, most> bytes{};
  if (ReadFile(input, bytes.data(), most, &count, nullptr) == 0) return {};
  return {bytes.data(), count};
}

}  // namespace gentity
