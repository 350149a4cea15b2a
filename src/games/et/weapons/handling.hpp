// The server's side of the weapon in a player's hand: what the move needs to play it, and what its shots then do.
#pragma once

#include "games/et/weapons/weapon_handler.hpp"

namespace gentity::hook {

/// The handling of a weapon has drawn 31 random bits, for recoil or spread. A handler may replace them, as is needed to
/// follow a recording of another server.
struct WeaponDraw {
  static constexpr std::string_view hook_name = "weapon_draw";
  Entity player;
  int bits = 0;
};

}  // namespace gentity::hook

namespace gentity::et {

void declare_handling(Registry& registry, Edition edition);

/// The kind of gun whose seat the player has taken.
Mount mount_of(const Level& level, Entity player);

/// What a client needs to predict the player's weapon. It has no `draw`.
WeaponUser weapon_user_of(const Level& level, Entity player);

/// A player's weapon for the length of one command.
class PlayerWeapon {
 public:
  PlayerWeapon(Level& level, Entity player);

  /// The command to play. A script's is made to ask for its weapon as a client would.
  [[nodiscard]] Command adapt(Command command) const;
  /// For `move_player`.
  [[nodiscard]] HeldWeapon& held() { return handler_; }
  /// Carries out the shots of the move. Call it once the player is linked where the move ended.
  void fire_shots();

 private:
  void fire(const Shot& shot);
  void refund(const Shot& shot);

  Level& level_;
  Entity player_;
  Inventory& inventory_;
  WeaponUser user_;
  WeaponHandler handler_;
  float disturbance_;  ///< From 0 to 1. Shots go by what it was before the command.
};

/// The share of their speed that the weapon in hand leaves a player.
float weapon_speed_scale(const Level& level, Entity player, const Command& command);

}  // namespace gentity::et
