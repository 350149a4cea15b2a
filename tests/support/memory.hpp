#pragma once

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

}  // namespace gentity::test
