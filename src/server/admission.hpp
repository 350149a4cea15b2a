// Who may play here: bans, ping limits and `cl_guid`.
#pragma once

#include <deque>

#include "server/bans/address_bans.hpp"
#include "server/bans/sanctions.hpp"

namespace gentity::server {

class Admission {
 public:
  /// Adds the commands for bans and mutes to the console, and tells `clients` who is muted.
  Admission(Context& context, Console& console, Clients& clients);

  /// Reads the files, and warns of what in them has no effect.
  void start();
  /// Before the clients enter a later level. It reads the files again, and drops those who could not join now.
  void begin_level();

  /// The client has been sent a challenge. The time until its `connect` is its ping.
  void challenged(const net::q3::Address& address);
  /// Empty if no ban is in the client's way.
  [[nodiscard]] std::string why_banned(const ConnectRequest& request) const;
  /// The same for the ping limits.
  [[nodiscard]] std::string why_ping_is_refused(const net::q3::Address& address);
  /// The same for the `cl_guid`. It drops a client that holds the same one, and has fallen silent.
  [[nodiscard]] std::string claim_guid(const ConnectRequest& request);

  [[nodiscard]] Sanctions& sanctions() { return sanctions_; }

 private:
  struct Handshake {
    Time challenged_at{};
    std::optional<Time> ping;  ///< Kept, since a refused client repeats its `connect`.
  };

  void refresh_files();

  Context& context_;
  Console& console_;
  Clients& clients_;
  AddressBans address_bans_{context_, console_, clients_};
  Sanctions sanctions_{context_, console_, clients_};
  std::map<net::q3::Address, Handshake> handshakes_;
  std::deque<net::q3::Address> handshake_order_;
};

}  // namespace gentity::server
