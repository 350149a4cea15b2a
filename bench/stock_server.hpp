// The stock server as the peer of a benchmark.
#pragma once

#include <ctime>
#include <stdexcept>

#include "support/process.hpp"

namespace gentity::test {

/// The CPU time of a whole process so far, in the kernel too.
inline double cpu_microseconds(const Process& process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process.id(), &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw std::runtime_error("the server has stopped:\n" + process.output());
  }
  return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
}

/// The command that starts it on loopback, contacting no one. Call `leave_the_network` first.
inline std::vector<std::string> stock_server_call(const ScratchFolder& home) {
  std::vector<std::string> call{
      "/usr/games/openarena-server", "+set", "fs_homepath", home.path(), "+set", "dedicated", "1"};
  call.insert(call.end(), {"+set", "net_ip", "127.0.0.1", "+set", "net_enabled", "1", "+set", "sv_strictAuth", "0"});
  call.insert(call.end(), {"+set", "cl_motd", "0"});
  for (int master = 1; master <= 5; ++master)
    call.insert(call.end(), {"+set", "sv_master" + std::to_string(master), "\"\""});
  call.insert(call.end(), {"+set", "sv_pure", "0"});
  return call;
}

}  // namespace gentity::test
