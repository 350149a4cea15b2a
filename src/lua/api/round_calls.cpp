// The binding of gentity/arena/rounds.hpp, in the table `arena`.
#include "gentity/arena/rounds.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct TableOf<arena::Round> {
  static constexpr std::string_view type = "Round";
  static void entries(auto& entry, arena::Round& round) {
    entry({"number", "From 1."}, round.number);
    entry({"starts_at", "The level time that clients count down to. Before it, lava and slime kill at once."},
          round.starts_at);
    entry({"live?", "The round is being fought."}, round.live);
  }
};

void declare_arena_round_calls(Api& api) {
  api.function({.name = "arena.eliminate",
                .arguments = {"player"},
                .binds = "eliminate",
                .help = "Puts a player out of the round. They watch from their team until they are respawned."},
               arena::eliminate);
  api.function({.name = "arena.is_eliminated",
                .arguments = {"player"},
                .binds = "is_eliminated",
                .help = "Whether the player is out of the round."},
               arena::is_eliminated);
  api.function({.name = "arena.respawn_quietly",
                .arguments = {"player"},
                .binds = "respawn_quietly",
                .help = "Begins a new life, with no corpse and no teleport effect."},
               arena::respawn_quietly);
  api.function({.name = "arena.lock_weapons",
                .arguments = {"player", "locked"},
                .binds = "lock_weapons",
                .help = "Keeps a player from firing, changing weapons and using a holdable, or lets them again."},
               arena::lock_weapons);
  api.function({.name = "arena.weapons_are_locked",
                .arguments = {"player"},
                .binds = "weapons_are_locked",
                .help = "Whether the player's weapons are locked."},
               arena::weapons_are_locked);
  api.function({.name = "arena.reward_survivors",
                .arguments = {{"points", -largest_player_stat, largest_player_stat}},
                .binds = "reward_survivors",
                .help = "Adds to the score of all who play and are not eliminated, before any limit is checked."},
               arena::reward_survivors);
  api.function(
      {.name = "arena.set_off_mines", .binds = "set_off_mines", .help = "Explodes every mine in the next frame."},
      arena::set_off_mines);
  api.function({.name = "arena.current_round",
                .binds = "current_round",
                .help = "The round's number, its start time, and whether it is live."},
               arena::current_round);
  api.function({.name = "arena.set_round",
                .arguments = {"round"},
                .binds = "set_round",
                .help = "Sets the round's number, its start time, and whether it is live."},
               arena::set_round);
  api.function({.name = "arena.announce_round",
                .binds = "announce_round",
                .help = "Tells all clients the teams' scores and the round's start time."},
               arena::announce_round);
  api.function({.name = "arena.show_attacking_team",
                .arguments = {"team"},
                .binds = "show_attacking_team",
                .help = "Tells all clients who attacks in one-way CTF elimination."},
               arena::show_attacking_team);
}

}  // namespace gentity::lua
