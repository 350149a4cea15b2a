// Answers what comes from outside any connection: queries, the handshake and rcon.
#pragma once

#include "server/clients.hpp"
#include "server/secrets.hpp"

namespace gentity::server {

class Gate {
 public:
  /// Runs an authorised command, and returns the answer.
  using RemoteCommand = std::function<std::string(Words words)>;

  Gate(Context& context, Game& game, Clients& clients, RemoteCommand run)
      : context_(context), game_(game), clients_(clients), run_(std::move(run)) {}

  void receive(const net::Address& from, std::string_view datagram);

 private:
  /// One limit for each source, and one for all, which bounds what forged requests can aim at others.
  struct Limit {
    Rate each;
    Rate all;
    SourceAllowances sources;
    Allowance everyone;
  };

  bool allows(Limit& limit, const net::Address& from);
  bool may_guess(const net::Address& from);
  void reply(const net::Address& to, std::string_view text);
  void answer_info(const net::Address& to, const std::string& token);
  void answer_status(const net::Address& to, const std::string& token);
  void connect(const net::Address& from, std::string_view text);
  void rcon(const net::Address& from, Words words);

  Context& context_;
  Game& game_;
  Clients& clients_;
  RemoteCommand run_;
  Challenges challenges_;
  Limit queries_{.each = {10, 1s}, .all = {200, 10ms}};
  /// Roomy enough for 64 players behind one router.
  Limit handshakes_{.each = {256, 50ms}, .all = {2000, 1ms}};
  SourceAllowances wrong_passwords_;
};

}  // namespace gentity::server
