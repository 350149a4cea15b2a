// Sends and receives many datagrams in one call of the system, where it has such a call. The socket must not block.
#pragma once

#include <cstdint>
#include <span>

namespace gentity {

/// What `receive_datagrams` fills has the sizes of its room at first, and those of its contents afterwards.
struct DatagramBuffer {
  void* address = nullptr;  ///< A `sockaddr`.
  std::size_t address_size = 0;
  char* bytes = nullptr;
  std::size_t size = 0;
};

/// The most buffers that either function takes.
inline constexpr std::size_t datagram_batch = 64;

/// Returns how many it filled: fewer than all only if no more are waiting. One that is too long is cut or passed over.
std::size_t receive_datagrams(std::uintptr_t socket, std::span<DatagramBuffer> buffers);
/// What cannot be sent is lost, as it might be on the way.
void send_datagrams(std::uintptr_t socket, std::span<const DatagramBuffer> buffers);

}  // namespace gentity
