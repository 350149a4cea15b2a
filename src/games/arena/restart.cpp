#include "games/arena/restart.hpp"

#include "engine/core/outbox.hpp"
#include "engine/level/server_link.hpp"
#include "games/arena/match.hpp"
#include "gentity/arena/match.hpp"
#include "gentity/server.hpp"

namespace gentity::arena {
namespace {

/// If the level is still there after this long, the server has failed to replace it.
constexpr Time patience_with_server = 10s;

/// A part of the world entity, once a restart has been asked for.
struct MatchRestart {
  static constexpr std::string_view part_name = "match_restart";

  std::optional<Time> due_at;
  bool into_play = false;
  bool server_is_asked = false;
  std::optional<Time> last_at;

  void declare(Fields& fields) {
    fields.state("due_at", due_at);
    fields.state("into_play", into_play);
    fields.state("server_is_asked", server_is_asked);
    fields.state("last_at", last_at, "When the match last started again within this level.");
  }
};

const MatchRestart* find_restart(const Level& level) { return level.find<MatchRestart>(world_entity); }

}  // namespace

void declare_restart(Registry& registry) { registry.add(part<MatchRestart>); }

bool request_restart(Level& level, RestartRequest request) {
  auto& restart = level.add<MatchRestart>(world_entity);
  if (is_restart_due(level) || (restart.due_at && request.delay > 0ms)) return false;
  restart.due_at = level.now() + request.delay;
  restart.into_play = request.into_play;
  if (request.delay > 0ms)
    outbox_of(level).set_configstring(configstring::warm_up, std::to_string(client_time(level, *restart.due_at)));
  return true;
}

bool is_restart_due(const Level& level) {
  const MatchRestart* restart = find_restart(level);
  return restart != nullptr && restart->due_at && level.now() >= *restart->due_at;
}

bool restarts_into_play(const Level& level) { return is_restart_due(level) && find_restart(level)->into_play; }

std::optional<Time> restarted_at(const Level& level) {
  const MatchRestart* restart = find_restart(level);
  return restart != nullptr ? restart->last_at : std::nullopt;
}

bool take_due_restart(Level& level) {
  if (!is_restart_due(level)) return false;
  auto& restart = level.get<MatchRestart>(world_entity);
  if (!restart.server_is_asked && is_hosted(level)) {
    restart.server_is_asked = true;
    restart_map(level);
  }
  if (restart.server_is_asked && level.now() - *restart.due_at < patience_with_server) return false;
  restart = {.last_at = level.now()};
  return true;
}

}  // namespace gentity::arena
