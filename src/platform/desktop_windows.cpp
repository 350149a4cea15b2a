#include <array>

#include "platform/desktop.hpp"
#include "platform/wide_windows.hpp"
// These need windows.h before them.
#include <shellapi.h>
#include <shlobj.h>

namespace gentity {
namespace {

std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
  wchar_t* name = nullptr;
  const bool is_known = SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name));
  std::filesystem::path folder = is_known ? name : L"";
  CoTaskMemFree(name);
  return folder;
}

std::filesystem::path folder_in_registry(HKEY root, const wchar_t* key, const wchar_t* value) {
  std::array<wchar_t, 1024> text{};
  DWORD bytes = sizeof text;
  if (RegGetValueW(root, key, value, RRF_RT_REG_SZ, nullptr, text.data(), &bytes) != ERROR_SUCCESS) return {};
  return std::filesystem::path(text.data()).make_preferred();
}

}  // namespace

bool open_in_browser(const std::string& url) {
  constexpr INT_PTR highest_error = 32;
  // The shell may hand the URL on through COM.
  const bool has_com = SUCCEEDED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE));
  const auto result =
      reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", os::to_wide(url).c_str(), nullptr, nullptr, SW_SHOW));
  if (has_com) CoUninitialize();
  return result > highest_error;
}

bool has_own_console() {
  // An editor that runs us gives us a console too, but reads our output through a pipe.
  std::array<DWORD, 2> processes{};
  return os::is_console(GetStdHandle(STD_INPUT_HANDLE)) && os::is_console(GetStdHandle(STD_OUTPUT_HANDLE)) &&
         GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

void wait_for_key() {
  const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  if (!os::is_console(input)) return;
  // A server's console may still be waiting for a line, and would take the key. So it is given an empty one first.
  constexpr DWORD time_to_take_line_ms = 100;
  INPUT_RECORD event{};
  event.EventType = KEY_EVENT;
  event.Event.KeyEvent.bKeyDown = TRUE;
  event.Event.KeyEvent.wRepeatCount = 1;
  event.Event.KeyEvent.wVirtualKeyCode = VK_RETURN;
  event.Event.KeyEvent.uChar.UnicodeChar = L'\r';
  DWORD written = 0;
  WriteConsoleInputW(input, &event, 1, &written);
  Sleep(time_to_take_line_ms);
  FlushConsoleInputBuffer(input);
  for (DWORD count = 0; ReadConsoleInputW(input, &event, 1, &count) != 0;) {
    // A key without a character, such as Alt on the way to another window, does not count.
    const KEY_EVENT_RECORD& key = event.Event.KeyEvent;
    if (event.EventType == KEY_EVENT && key.bKeyDown != 0 && key.uChar.UnicodeChar != 0) return;
  }
}

std::optional<std::string> environment_variable(const std::string& name) {
  const std::wstring wide_name = os::to_wide(name);
  std::wstring value(GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
  if (value.empty()) return std::nullopt;
  value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), static_cast<DWORD>(value.size())));
  return os::to_utf8(value);
}

UsualFolders usual_folders() {
  UsualFolders folders{
      .home = known_folder(FOLDERID_Profile),
      .documents = known_folder(FOLDERID_Documents),
      .caches = known_folder(FOLDERID_LocalAppData),
      .programs = {known_folder(FOLDERID_ProgramFiles), known_folder(FOLDERID_ProgramFilesX86),
                   known_folder(FOLDERID_Windows).root_path()},
      .user_data = {known_folder(FOLDERID_RoamingAppData), known_folder(FOLDERID_LocalAppData)},
      .steam = {folder_in_registry(HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath"),
                folder_in_registry(HKEY_LOCAL_MACHINE, L"Software\\WOW6432Node\\Valve\\Steam", L"InstallPath")}};
  for (auto* each : {&folders.programs, &folders.user_data, &folders.steam}) std::erase(*each, std::filesystem::path());
  return folders;
}

}  // namespace gentity
