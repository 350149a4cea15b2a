// One connected client.
#pragma once

#include "net/q3/connection.hpp"
#include "server/demo_recorder.hpp"
#include "server/rate_limit.hpp"

namespace gentity::server {

/// Of the user info: the id by which a client says who it is.
inline constexpr std::string_view guid_key = "cl_guid";

/// What a `connect` has proved and asked for.
struct ConnectRequest {
  net::q3::Address address;
  std::uint16_t qport = 0;
  std::int32_t challenge = 0;
  std::vector<KeyValue> user_info;
};

/// It outlasts levels, where the client's player does not.
struct ClientSlot {
  ClientSlot(net::q3::GameState& game_state, int client, const ConnectRequest& request, Time now)
      : number(client),
        address(request.address),
        qport(request.qport),
        challenge(request.challenge),
        connected_at(now),
        connection(game_state, client, request.challenge, request.qport, now) {}

  int number;
  net::q3::Address address;
  std::uint16_t qport;
  std::int32_t challenge;
  Time connected_at;
  net::q3::Connection connection;
  bool is_bot = false;  ///< A bot has no address, and its connection is never used.
  float bot_skill = 0;
  bool has_sent_message = false;
  bool has_entered = false;  ///< Any level.
  bool is_leaving = false;
  std::optional<std::int32_t> pure_for_feed;  ///< The checksum feed under which it last passed the pure check.

  std::string guid;      ///< As it was in the `connect`. May be empty.
  std::string password;  ///< From the latest user info, which is kept without it.
  LeakyBucket mute_notices;
  std::vector<KeyValue> user_info;
  bool user_info_changed = false;  ///< To the level.
  LeakyBucket user_info_changes;
  std::string name;
  Command last_move;

  net::OverflowCounts counted_overflow;  ///< How much of the connection's is in the metrics.
  net::q3::TrafficStats counted_traffic;

  std::optional<DemoRecorder> demo_recorder;
  std::filesystem::path demo_file;       ///< The name that the demo is to have.
  std::filesystem::path demo_temp_file;  ///< The recorder's own, since another program may take that name meanwhile.
};

}  // namespace gentity::server
