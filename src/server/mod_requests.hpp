// The server's end of gentity/server.hpp: answers what mods read, and carries out what they ask.
#pragma once

#include <deque>

#include "gentity/host.hpp"
#include "server/bans/sanctions.hpp"
#include "server/map_rotation.hpp"

namespace gentity::server {

class ModRequests final : public ServerQueries {
 public:
  static constexpr std::size_t most_waiting = 4096;
  static constexpr int most_per_frame = 64;
  /// After a mod has replaced the level, the next request waits this long, so that a loop cannot lock the server up.
  static constexpr Time pause_after_new_level = 1s;

  ModRequests(Context& context, Console& console, Game& game, Clients& clients, MapRotation& rotation,
              Sanctions& sanctions)
      : context_(context),
        console_(console),
        game_(game),
        clients_(clients),
        rotation_(rotation),
        sanctions_(sanctions) {}

  [[nodiscard]] std::optional<std::string> setting(std::string_view name) const override;
  [[nodiscard]] int ping(int client) const override;
  [[nodiscard]] std::vector<std::string> maps() const override { return context_.match->maps(); }
  [[nodiscard]] std::vector<std::string> campaigns() const override { return context_.match->campaigns(); }
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const override {
    return context_.match->list(name);
  }

  /// Once a frame has been sent: kicks at once, and queues the rest, which may replace the level.
  void collect();
  /// Outside any frame and any command: runs what is queued. Returns what the commands have to say.
  ConsoleOutput run();
  /// Gives a command that the server lacks to the mods, and prints their replies. Returns false if none has it.
  bool offer_command(Words words);

 private:
  ConsoleOutput carry_out(const ServerRequest& request);
  void log_reply(std::string_view text);

  Context& context_;
  Console& console_;
  Game& game_;
  Clients& clients_;
  MapRotation& rotation_;
  Sanctions& sanctions_;
  std::deque<ServerRequest> waiting_;
  Time resumes_at_{};
  bool has_overflowed_ = false;  ///< Since `waiting_` was last empty.
};

}  // namespace gentity::server
