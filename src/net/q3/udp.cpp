// Sockets and addresses.
#include "net/q3/udp.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"
#include "platform/datagrams.hpp"

namespace gentity::net::q3 {
namespace {

using asio::ip::udp;

/// Room for what a full server's clients send during a slow frame. The system may grant less.
constexpr int receive_buffer_bytes = 4 << 20;
/// Above any datagram of the games. A longer one is cut.
constexpr std::size_t longest_datagram = 16'384;

asio::ip::address plain_ip(const Address& address) {
  const asio::ip::address_v6 ip(address.host);
  if (ip.is_v4_mapped()) return asio::ip::make_address_v4(asio::ip::v4_mapped, ip);
  return ip;
}

Address from_ip(const asio::ip::address& ip, std::uint16_t port) {
  return {(ip.is_v4() ? asio::ip::make_address_v6(asio::ip::v4_mapped, ip.to_v4()) : ip.to_v6()).to_bytes(), port};
}

}  // namespace

Address Address::parse(std::string_view host, std::uint16_t port) {
  asio::error_code error;
  const asio::ip::address ip = asio::ip::make_address(host == "localhost" ? "127.0.0.1" : std::string(host), error);
  if (error) throw InputError(fmt::format("{} is not a numeric IPv4 or IPv6 address", in_quotes(host)));
  return from_ip(ip, port);
}

std::vector<Address> Address::resolve(std::string_view host, std::uint16_t port) {
  asio::io_context context(1);
  asio::error_code unknown;
  std::vector<Address> found;
  for (const auto& entry : udp::resolver(context).resolve(std::string(host), "", unknown)) {
    const Address address = from_ip(entry.endpoint().address(), port);
    if (std::ranges::find(found, address) == found.end()) found.push_back(address);
  }
  return found;
}

bool Address::is_v4() const { return plain_ip(*this).is_v4(); }
bool Address::is_loopback() const { return plain_ip(*this).is_loopback(); }
std::string Address::host_text() const { return plain_ip(*this).to_string(); }

std::string to_string(const Address& address) {
  const std::string host = address.host_text();
  return fmt::format("{}:{}", address.is_v4() ? host : '[' + host + ']', address.port);
}

struct UdpSocket::Native {
  explicit Native(asio::io_context* shared) : context(shared != nullptr ? *shared : own_context.emplace(1)) {}

  std::optional<asio::io_context> own_context;
  asio::io_context& context;
  udp::socket socket{context};
  bool is_v4 = true;
  /// Whether the context watches the socket. The handler shares it, since that may outlive the socket.
  std::shared_ptr<bool> is_watched = std::make_shared<bool>(false);

  std::vector<std::array<char, longest_datagram>> rooms;
  std::vector<Datagram> received;
  std::vector<std::pair<udp::endpoint, std::size_t>> queued;  ///< With their sizes.
  std::string queued_bytes;
};

UdpSocket::UdpSocket(const Address& local) : native_(std::make_unique<Native>(nullptr)) { open(local); }

UdpSocket::UdpSocket(const Address& local, asio::io_context& context) : native_(std::make_unique<Native>(&context)) {
  open(local);
}

void UdpSocket::open(const Address& local) {
  const udp::endpoint endpoint(plain_ip(local), local.port);
  native_->is_v4 = local.is_v4();
  try {
    udp::socket& socket = native_->socket;
    socket.open(endpoint.protocol());
    if (!local.is_v4()) socket.set_option(asio::ip::v6_only(false));
    socket.set_option(udp::socket::receive_buffer_size(receive_buffer_bytes));
    socket.non_blocking(true);
    socket.bind(endpoint);
  } catch (const asio::system_error& error) {
    throw InputError(fmt::format("cannot listen on {}: {}", to_string(local), error.code().message()));
  }
}

UdpSocket::UdpSocket(UdpSocket&& other) noexcept = default;
UdpSocket::~UdpSocket() = default;

Address UdpSocket::local_address() const {
  const udp::endpoint endpoint = native_->socket.local_endpoint();
  return from_ip(endpoint.address(), endpoint.port());
}

void UdpSocket::send(const Address& to, std::string_view bytes) {
  queue(to, bytes);
  flush();
}

void UdpSocket::queue(const Address& to, std::string_view bytes) {
  const udp::endpoint endpoint(native_->is_v4 ? plain_ip(to) : asio::ip::address_v6(to.host), to.port);
  native_->queued.emplace_back(endpoint, bytes.size());
  native_->queued_bytes += bytes;
  if (native_->queued.size() == datagram_batch) flush();
}

void UdpSocket::flush() {
  if (native_->queued.empty()) return;
  std::array<DatagramBuffer, datagram_batch> buffers;
  std::size_t count = 0;
  char* bytes = native_->queued_bytes.data();
  for (auto& [endpoint, size] : native_->queued) {
    buffers[count++] = {endpoint.data(), endpoint.size(), bytes, size};
    bytes += size;
  }
  send_datagrams(native_->socket.native_handle(), std::span(buffers).first(count));
  native_->queued.clear();
  native_->queued_bytes.clear();
}

std::optional<Datagram> UdpSocket::receive() {
  const std::span<const Datagram> received = receive_up_to(1);
  return received.empty() ? std::nullopt : std::optional(received.front());
}

std::span<const Datagram> UdpSocket::receive_some() { return receive_up_to(most_at_once); }

std::span<const Datagram> UdpSocket::receive_up_to(std::size_t most) {
  static_assert(most_at_once <= datagram_batch);
  if (native_->rooms.size() < most) native_->rooms.resize(most);
  std::array<udp::endpoint, most_at_once> senders;
  std::array<DatagramBuffer, most_at_once> buffers;
  for (std::size_t i = 0; i < most; ++i) {
    buffers[i] = {senders[i].data(), senders[i].capacity(), native_->rooms[i].data(), longest_datagram};
  }
  native_->received.resize(receive_datagrams(native_->socket.native_handle(), std::span(buffers).first(most)));
  for (std::size_t i = 0; i < native_->received.size(); ++i) {
    native_->received[i] = {from_ip(senders[i].address(), senders[i].port()), {buffers[i].bytes, buffers[i].size}};
  }
  return native_->received;
}

void UdpSocket::wait(Time longest) const {
  if (!std::exchange(*native_->is_watched, true)) {
    native_->socket.async_wait(udp::socket::wait_read,
                               [is_watched = native_->is_watched](asio::error_code) { *is_watched = false; });
  }
  native_->context.restart();
  native_->context.run_one_for(longest);
}

}  // namespace gentity::net::q3
