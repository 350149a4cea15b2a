#include "games/et/players/late_commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/level/player_events.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/movement/player_move.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/moving.hpp"
#include "games/et/round.hpp"

namespace gentity::et {
namespace {

constexpr Time longest_piece = 50ms;
/// Beyond the length of a frame, in which commands come without the level's clock moving.
constexpr Time allowed_lead = 25ms;
constexpr Time longest_backlog = 800ms;
constexpr Time backlog_after_cut = 600ms;
constexpr Time latest_stamp = 200ms;
constexpr int most_silent_frames = 4;

Time frame_length(const Level& level) { return clock_of(level).now - clock_of(level).previous; }

bool is_paced(const Level& level, Entity player) {
  return move_settings(level).anti_warp && is_standing(level, player) && !round_of(level).intermission;
}

/// Only time on the move counts, so a backlog is caught up as soon as the player stands still.
int cost_of(const PlayerState& state, const Command& command, Time span) {
  constexpr float full_key = 127;
  const int strongest = std::max({std::abs(command.forward), std::abs(command.right), std::abs(command.up)});
  const float coasting = length(state.velocity) / (running_share * static_cast<float>(std::max(state.speed, 1)));
  const float share = std::min(std::max(static_cast<float>(strongest) / full_key, coasting), 1.0F);
  return to_int(static_cast<float>(span.count()) * share);
}

void play_as_latest(Level& level, Entity player, const Command& command) {
  auto& client = level.get<Client>(player);
  const Command latest = std::exchange(client.command, command);
  play_command(level, player);
  if (level.alive(player)) client.command = latest;
}

void play_waiting(Level& level, Entity player, LateCommands& late) {
  const PlayerState& state = player_state_of(level, player);
  const Time allowance = std::max(frame_length(level), longest_piece) + allowed_lead;
  while (!late.waiting.empty() && level.alive(player)) {
    const bool paced = is_paced(level, player);
    if (paced && Time(late.ahead_ms) >= allowance) return;
    Command piece = late.waiting.front();
    if (paced) piece.time = std::min(piece.time, state.command_time + longest_piece);
    const Time before = state.command_time;
    const bool is_last_piece = piece.time == late.waiting.front().time;
    if (is_last_piece) late.waiting.erase(late.waiting.begin());
    if (paced && piece.time > before) late.ahead_ms += cost_of(state, piece, piece.time - before);
    play_as_latest(level, player, piece);
    // Each piece must get further, or this would never end.
    if (!is_last_piece && state.command_time <= before) late.waiting.clear();
  }
}

void cut_backlog(PlayerState& state, LateCommands& late) {
  const Time newest = late.waiting.back().time;
  if (newest - state.command_time < longest_backlog) return;
  state.command_time = newest - backlog_after_cut;
  std::erase_if(late.waiting, [&](const Command& command) { return command.time <= state.command_time; });
}

}  // namespace

void LateCommands::declare(Fields& fields) {
  fields.state("waiting", waiting, "Commands that came in a burst, the oldest first.");
  fields.state("ahead_ms", ahead_ms, "How far movement has run ahead of the frames.");
  fields.state("silent_frames", silent_frames, "Since the latest command.");
}

void run_player_command(Level& level, Entity player) {
  if (level.map().edition() != Edition::legacy || !is_remote(level, player)) return play_command(level, player);
  auto& client = level.get<Client>(player);
  auto& late = level.add<LateCommands>(player);
  late.silent_frames = 0;
  if (late.waiting.empty() && !is_paced(level, player)) return play_command(level, player);

  Command command = client.command;
  command.time = std::clamp(command.time, level.now() - longest_backlog, level.now() + latest_stamp);
  if (command.time <= (late.waiting.empty() ? client.state.command_time : late.waiting.back().time)) return;
  late.waiting.push_back(command);
  cut_backlog(client.state, late);
  play_waiting(level, player, late);
}

void play_late_commands(Level& level) {
  for_each_player(level, [&](Entity player, Client& client) {
    auto* late = level.find<LateCommands>(player);
    if (late == nullptr) return;
    late->silent_frames = std::min(late->silent_frames, most_silent_frames) + 1;
    std::uint32_t& flags = client.state.flags;
    flags =
        late->silent_frames > most_silent_frames ? flags | entity_flag::connection : flags & ~entity_flag::connection;

    late->ahead_ms = std::max(late->ahead_ms - static_cast<int>(frame_length(level).count()), 0);
    if (late->waiting.empty()) return;
    const PlayerEvents events(level, player);
    play_waiting(level, player, *late);
    events.announce();
  });
}

Time late_command_time(const Level& level, Entity player) {
  const auto* late = level.find<LateCommands>(player);
  if (late == nullptr || late->waiting.empty()) return 0ms;
  return std::max(late->waiting.back().time - player_state_of(level, player).command_time, 0ms);
}

}  // namespace gentity::et
