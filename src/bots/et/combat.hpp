// How a W:ET bot fights: with which weapon, on the move or standing, and when it throws or calls for support instead.
#pragma once

#include "bots/et/et_turn.hpp"

namespace gentity::bots {

/// Takes over the hands, and the feet too unless the bot `presses_on` with its journey.
void fight(const EtTurn& turn, const Contact& enemy, bool presses_on);

/// With no enemy in sight: draws the gun, and reloads it.
void ready_gun(const EtTurn& turn);

/// A rocket leaves a while after the trigger is pulled. Until then the bot must not move or turn to a wall.
void hold_rocket_steady(const EtTurn& turn);

/// Throws hand grenades and the canisters of air strikes, and calls for artillery.
class Thrower {
 public:
  /// Returns whether a throw is under way, which then has the bot's hands, eyes and feet. `enemy` may be null.
  bool step(const EtTurn& turn, const Contact* enemy);

 private:
  struct Throw {
    et::Weapon weapon = et::Weapon::none;  ///< `binoculars` for artillery.
    Vec3 aim;
    Entity target;
    Time begun_at{};
    std::optional<Time> pressed_at;
  };

  struct Target {
    Entity player;
    Vec3 origin;
    bool is_in_sight = false;
  };

  /// The enemy whom the bot knows of, or else one who has been seen lying in wait.
  [[nodiscard]] static std::optional<Target> choose_target(const EtTurn& turn, const Contact* enemy);
  [[nodiscard]] static std::optional<Throw> consider(const EtTurn& turn, const Target& target);

  std::optional<Throw> throw_;
  Time next_thought_{};
};

}  // namespace gentity::bots
