#include <sys/socket.h>

#include <algorithm>
#include <array>

#include "platform/datagrams.hpp"

namespace gentity {
namespace {

struct MessageHeaders {
  explicit MessageHeaders(std::span<const DatagramBuffer> buffers) {
    for (std::size_t i = 0; i < buffers.size(); ++i) {
      contents.at(i) = {.iov_base = buffers[i].bytes, .iov_len = buffers[i].size};
      msghdr& header = headers[i].msg_hdr;
      header.msg_name = buffers[i].address;
      header.msg_namelen = static_cast<socklen_t>(buffers[i].address_size);
      header.msg_iov = &contents[i];
      header.msg_iovlen = 1;
    }
  }

  std::array<iovec, datagram_batch> contents{};
  std::array<mmsghdr, datagram_batch> headers{};
};

}  // namespace

std::size_t receive_datagrams(std::uintptr_t socket, std::span<DatagramBuffer> buffers) {
  MessageHeaders messages(buffers);
  const int count =
      std::max(recvmmsg(static_cast<int>(socket), messages.headers.data(), buffers.size(), 0, nullptr), 0);
  for (int i = 0; i < count; ++i) {
    buffers[i].address_size = messages.headers[i].msg_hdr.msg_namelen;
    buffers[i].size = messages.headers[i].msg_len;
  }
  return count;
}

void send_datagrams(std::uintptr_t socket, std::span<const DatagramBuffer> buffers) {
  MessageHeaders messages(buffers);
  // The call stops at a datagram that cannot be sent, and fails if that is its first.
  for (std::size_t done = 0; done < buffers.size();) {
    done += std::max(sendmmsg(static_cast<int>(socket), &messages.headers[done], buffers.size() - done, 0), 1);
  }
}

}  // namespace gentity
