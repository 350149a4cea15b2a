// Answers what comes from outside any connection: queries, the handshake and rcon.
#pragma once

#include "server/admission.hpp"
#include "server/heartbeats.hpp"
#include "server/secrets.hpp"

namespace gentity::server {

class ConnectionlessHandler {
 public:
  /// Runs an authorised command, and returns the answer.
  using RemoteCommand = std::function<std::string(Words words)>;

  ConnectionlessHandler(Context& context, Game& game, Clients& clients, Admission& admission,
                        const Heartbeats& heartbeats, RemoteCommand run)
      : context_(context),
        game_(game),
        clients_(clients),
        admission_(admission),
        heartbeats_(heartbeats),
        run_(std::move(run)) {}

  void receive(const net::q3::Address& from, std::string_view datagram, bool hears_only_rcon);

 private:
  /// One limit for each source, and one for all, which bounds what forged requests can aim at others.
  struct RequestLimit {
    RateLimit each;
    RateLimit all;
    LeakyBucketTable sources;
    LeakyBucket everyone;
  };

  bool allows(RequestLimit& limit, const net::q3::Address& from);
  bool allows_query(const net::q3::Address& from, const std::string& token);
  bool may_try_password(const net::q3::Address& from);
  void reply(const net::q3::Address& to, std::string_view text);
  void answer_info(const net::q3::Address& to, const std::string& token);
  void answer_status(const net::q3::Address& to, const std::string& token);
  void connect(const net::q3::Address& from, std::string_view text);
  void rcon(const net::q3::Address& from, Words words);

  Context& context_;
  Game& game_;
  Clients& clients_;
  Admission& admission_;
  const Heartbeats& heartbeats_;
  RemoteCommand run_;
  ChallengeIssuer challenges_;
  RequestLimit queries_{.each = {10, 1s}, .all = {200, 10ms}};
  RequestLimit masters_queries_{.each = {20, 200ms}, .all = {200, 10ms}};
  /// Roomy enough for 64 players behind one router.
  RequestLimit handshakes_{.each = {256, 50ms}, .all = {2000, 1ms}};
  LeakyBucketTable wrong_passwords_;
};

}  // namespace gentity::server
