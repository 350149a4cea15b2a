#include <malloc.h>

#include <csignal>
#include <new>
#include <random>
#include <tuple>

#include "platform/process.hpp"
#include "platform/wide_windows.hpp"
// This needs windows.h before it.
#include <mmsystem.h>

// The C library's, but in no header. It splits the command line as it does for `wmain`.
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment, int expand_wildcards,
                              int* new_mode);

namespace gentity {
namespace {

/// Runs on a thread of its own. Ctrl-C is left to the C library, which makes it SIGINT.
BOOL WINAPI terminate_on_console_event(DWORD event) {
  if (event != CTRL_BREAK_EVENT && event != CTRL_CLOSE_EVENT) return FALSE;
  const auto handler = std::signal(SIGTERM, SIG_DFL);
  if (handler == SIG_DFL) return FALSE;
  handler(SIGTERM);
  // Windows ends the process when this returns, or else after five seconds, in which files can be finished.
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, const char* const* /*argv*/) {
  timeBeginPeriod(1);
  // The latest handler is asked first, and this call makes the C library install its own.
  std::ignore = std::signal(SIGINT, SIG_DFL);
  SetConsoleCtrlHandler(terminate_on_console_event, TRUE);

  int count = 0;
  wchar_t** wide = nullptr;
  wchar_t** environment = nullptr;
  int new_mode = 0;
  if (__wgetmainargs(&count, &wide, &environment, 1, &new_mode) < 0) throw std::bad_alloc();
  std::vector<std::string> arguments;
  arguments.reserve(count);
  for (int i = 0; i < count; ++i) arguments.push_back(os::to_utf8(wide[i]));
  return arguments;
}

std::vector<int> stop_signals() { return {SIGINT, SIGTERM}; }

std::chrono::nanoseconds thread_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

std::uint32_t system_random() { return std::random_device("rand_s")(); }

bool listeners_reuse_addresses() { return false; }

void* allocate_aligned(std::size_t bytes, std::size_t alignment) {
  void* const memory = _aligned_malloc(bytes, alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void free_aligned(void* memory) { _aligned_free(memory); }

void release_free_memory() { _heapmin(); }

}  // namespace gentity
