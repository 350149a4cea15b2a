// Windows cannot tell whether a write would block, as it does while text is selected in the console. So a thread
// writes.
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "platform/standard_streams.hpp"
#include "platform/unblocked_stream.hpp"

namespace gentity {

struct UnblockedStream::Native {
  /// As much as a pipe holds on Linux.
  static constexpr std::size_t room = std::size_t{64} << 10;

  void write_until_closed(StandardStream stream) {
    std::unique_lock lock(mutex);
    while (!is_broken) {
      changed.wait(lock, [&] { return !queued.empty() || is_closed; });
      if (queued.empty()) return;
      const std::string text = std::exchange(queued, {});
      is_writing = true;
      lock.unlock();
      const bool worked = write_to_stream(stream, text);
      lock.lock();
      is_writing = false;
      is_broken = !worked;
      changed.notify_all();
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::string queued;
  bool is_writing = false;
  bool is_broken = false;
  bool is_closed = false;
};

UnblockedStream::UnblockedStream(int descriptor) : native_(std::make_shared<Native>()) {
  // The thread may be blocked for ever, so it is never joined.
  std::thread(&Native::write_until_closed, native_, static_cast<StandardStream>(descriptor)).detach();
}

UnblockedStream::~UnblockedStream() {
  Native& native = *native_;
  std::unique_lock lock(native.mutex);
  native.is_closed = true;
  native.changed.notify_all();
  native.changed.wait_for(lock, 2s, [&] { return native.is_broken || (native.queued.empty() && !native.is_writing); });
}

std::optional<std::size_t> UnblockedStream::write(std::string_view bytes, Time timeout) {
  Native& native = *native_;
  std::unique_lock lock(native.mutex);
  const auto is_ready = [&] { return native.is_broken || native.queued.size() < Native::room; };
  if (!native.changed.wait_for(lock, timeout, is_ready)) return 0;
  if (native.is_broken) return std::nullopt;
  native.queued += bytes;
  native.changed.notify_all();
  return bytes.size();
}

}  // namespace gentity
