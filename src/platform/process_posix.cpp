#include <malloc.h>
#include <sys/mman.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <new>
#include <random>

#include "platform/process.hpp"

namespace gentity {

std::vector<std::string> start_program(int argc, const char* const* argv) { return {argv, argv + argc}; }

std::vector<int> stop_signals() {
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler == SIG_IGN) return {SIGINT, SIGTERM};
  return {SIGINT, SIGTERM, SIGHUP};
}

std::chrono::nanoseconds thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

std::uint32_t system_random() { return std::random_device("/dev/urandom")(); }

bool listeners_reuse_addresses() { return true; }

void* allocate_aligned(std::size_t bytes, std::size_t alignment) {
  void* const memory = std::aligned_alloc(alignment, bytes);
  if (memory == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (alignment == huge_page_bytes) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_aligned(void* memory) { std::free(memory); }

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace gentity
