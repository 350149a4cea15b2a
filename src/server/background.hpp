// Work that may wait for a disk or a name server, and so must not hold up a frame.
#pragma once

#include <future>
#include <thread>

#include "server/options.hpp"

namespace gentity::server {

/// The task must own all that it uses, since nothing waits for it: the future may be dropped at any time.
template <class Task>
auto in_background(const ServerOptions& options, Task task) {
  std::packaged_task<decltype(task())()> packaged(std::move(task));
  auto result = packaged.get_future();
  if (options.uses_threads) {
    std::thread(std::move(packaged)).detach();
  } else {
    packaged();
  }
  return result;
}

template <class T>
bool is_ready(const std::future<T>& future) {
  return future.valid() && future.wait_for(0s) == std::future_status::ready;
}

}  // namespace gentity::server
