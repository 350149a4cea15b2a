// An OpenArena client. It does what the stock one does on the wire, so it can play on the stock server too.
#pragma once

#include "net/oa/messages.hpp"
#include "tools/load/client_connection.hpp"

namespace gentity::load {

namespace oa = net::oa;

class HeadlessClient final : public ClientConnection {
 public:
  /// `user_info` adds to a name, a model and a rate, or replaces them.
  HeadlessClient(std::uint16_t qport, const std::vector<KeyValue>& user_info = {},
                 std::shared_ptr<ClientFiles> files = nullptr);

  /// Returns the snapshot that the datagram completed, if any. It lasts until the next call.
  const oa::WireSnapshot* receive(std::string_view datagram, Time now) {
    return take(datagram, now) ? snapshot_ : nullptr;
  }
  /// The latest that is usable; null before the first of a map.
  [[nodiscard]] const oa::WireSnapshot* snapshot() const { return snapshot_; }

 private:
  Decoded decode(q3::BitReader& in, std::uint32_t sequence) override;
  void on_load() override;

  oa::ServerMessageReader reader_;
  const oa::WireSnapshot* snapshot_ = nullptr;
};

}  // namespace gentity::load
