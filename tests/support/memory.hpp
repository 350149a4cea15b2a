#pragma once

#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace gentity::test {

/// This process's resident memory.
inline double resident_mib() {
  std::ifstream figures("/proc/self/statm");
  double pages = 0;
  figures >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

/// What this process has allocated and not freed.
inline std::size_t heap_bytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

}  // namespace gentity::test
