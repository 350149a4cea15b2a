// What happens in a level, for mods to react to and in part to prevent:
//
//   registry.on<hook::Damage>([](Level& level, hook::Damage& event) { event.vetoed = event.hit.attacker ==
//   event.target; });
//
// A hook is any struct with a `hook_name`, so a game or a mod can declare and raise its own. Handlers run in the order
// in which they were declared. If the struct has `vetoed` and a handler sets it, the later handlers do not run. Views
// in a hook are valid only while its handlers run.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gentity/level.hpp"
#include "gentity/player.hpp"

namespace gentity {

namespace detail {
/// `vetoed` points into `event`, or is null.
void run_hook(Level& level, Symbol name, void* event, const bool* vetoed);
}  // namespace detail

/// Runs the handlers of a hook. Returns false if one of them has vetoed it.
template <class Hook>
bool raise(Level& level, Hook&& event) {
  constexpr Symbol name(std::remove_reference_t<Hook>::hook_name);
  if constexpr (requires { event.vetoed; }) {
    detail::run_hook(level, name, &event, &event.vetoed);
    return !event.vetoed;
  } else {
    detail::run_hook(level, name, &event, nullptr);
    return true;
  }
}

namespace hook {

/// The map's entities have spawned.
struct Start {
  static constexpr std::string_view hook_name = "start";
};

/// The entities have had their turns in this frame.
struct Frame {
  static constexpr std::string_view hook_name = "frame";
};

/// The round is decided.
struct Finish {
  static constexpr std::string_view hook_name = "finish";
  std::string_view winner;  ///< A team, in a free for all a player's name, or "nobody".
};

/// A client asks to join. A refused client is not recorded, so a handler must not change the level.
struct Connect {
  static constexpr std::string_view hook_name = "connect";
  input::Join request;
  std::string reason;  ///< What a refused client is told.
  bool vetoed = false;
};

struct Join {
  static constexpr std::string_view hook_name = "join";
  Entity player;
};

/// A player has changed their name or other user info.
struct UserInfo {
  static constexpr std::string_view hook_name = "user_info";
  Entity player;
};

/// A player is about to leave.
struct Leave {
  static constexpr std::string_view hook_name = "leave";
  Entity player;
};

/// A player has begun a life. This is raised at the end of the input or frame in which that happened.
struct PlayerSpawn {
  static constexpr std::string_view hook_name = "player_spawn";
  Entity player;
};

/// A player has died, or in W:ET fallen wounded, and the game has dealt with it.
struct Death {
  static constexpr std::string_view hook_name = "death";
  Entity player;
  Hit hit;
};

/// An entity is hit, before armor and protection. A handler may change the hit.
struct Damage {
  static constexpr std::string_view hook_name = "damage";
  Entity target;
  Hit hit;
  bool vetoed = false;
};

/// A hit would take the last of an entity's health. Its amount is what remains after armor and protection. After a
/// veto the entity keeps the health that it has then.
struct LethalDamage {
  static constexpr std::string_view hook_name = "lethal_damage";
  Entity target;
  Hit hit;
  bool vetoed = false;
};

/// A player, who may be dead or a spectator, has pressed a key. This is raised before the command is played.
struct Press {
  static constexpr std::string_view hook_name = "press";
  Entity player;
  PlayerKey key = PlayerKey::attack;
};

/// A weapon in a player's hand is about to go off.
struct Fire {
  static constexpr std::string_view hook_name = "fire";
  Entity player;
  std::string_view weapon;
  bool vetoed = false;
};

/// A missile has been launched and is fully set up. This is raised at the end of the turn or input that launched it.
struct Launch {
  static constexpr std::string_view hook_name = "launch";
  Entity missile;
  Entity shooter;  ///< Who gets the credit. It may be null or dead.
};

/// A player is about to take an item or an objective that the game would let them take.
struct Pickup {
  static constexpr std::string_view hook_name = "pickup";
  Entity player;
  Entity item;
  bool vetoed = false;
};

/// A client has sent a command.
struct Command {
  static constexpr std::string_view hook_name = "command";
  Entity player;
  std::string_view verb;  ///< In lower case.
  std::span<const std::string> words;
  bool vetoed = false;
};

/// A client has sent `say`, `say_team` or `tell`; in W:ET also `say_buddy`, or a voice chat with a text.
struct Chat {
  static constexpr std::string_view hook_name = "chat";
  Entity player;
  std::string_view text;
  std::string_view verb;
  bool vetoed = false;
};

/// The server's console has sent a command that some mod has.
struct Console {
  static constexpr std::string_view hook_name = "console";
  std::string_view verb;
  std::span<const std::string> words;
  bool vetoed = false;
};

}  // namespace hook
}  // namespace gentity
