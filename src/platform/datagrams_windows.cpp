#include <winsock2.h>

#include "platform/datagrams.hpp"

namespace gentity {

std::size_t receive_datagrams(std::uintptr_t socket, std::span<DatagramBuffer> buffers) {
  std::size_t count = 0;
  while (count < buffers.size()) {
    DatagramBuffer& buffer = buffers[count];
    auto address_size = static_cast<int>(buffer.address_size);
    const int size = recvfrom(socket, buffer.bytes, static_cast<int>(buffer.size), 0,
                              static_cast<sockaddr*>(buffer.address), &address_size);
    if (size >= 0) {
      buffer.address_size = address_size;
      buffer.size = size;
      ++count;
      continue;
    }
    // Windows reports here that an earlier datagram found nobody, or that this one is too long. More may be waiting.
    const int error = WSAGetLastError();
    if (error != WSAECONNREFUSED && error != WSAECONNRESET && error != WSAENETRESET && error != WSAEMSGSIZE) break;
  }
  return count;
}

void send_datagrams(std::uintptr_t socket, std::span<const DatagramBuffer> buffers) {
  for (const DatagramBuffer& buffer : buffers) {
    sendto(socket, buffer.bytes, static_cast<int>(buffer.size), 0, static_cast<const sockaddr*>(buffer.address),
           static_cast<int>(buffer.address_size));
  }
}

}  // namespace gentity
