// The figures of weapons and items that mods change. They follow from the mods' sources, so they are not saved.
#pragma once

#include <map>
#include <utility>

#include "game/level_state.hpp"

namespace gentity {

enum class Figure : std::uint8_t {
  // Of a weapon. Times are in milliseconds.
  damage,
  splash_damage,
  splash_radius,
  speed,
  fuse,
  refire,
  spread,
  range,
  // Of an item.
  amount,
  respawn,  ///< In seconds.
};

class Tuning {
 public:
  /// `subject` is the game's number of a weapon or index of an item.
  void set(int subject, Figure figure, int value) { values_[{subject, figure}] = value; }

  template <class Number>
  [[nodiscard]] Number value_or(int subject, Figure figure, Number usual) const {
    const auto found = values_.find({subject, figure});
    return found != values_.end() ? Number(found->second) : usual;
  }

 private:
  std::map<std::pair<int, Figure>, int> values_;
};

/// Only for a level that has Lua mods.
const Tuning& tuning_of(const Level& level);

/// The game's `usual` figure, unless a mod has changed it.
template <class Subject, class Number>
Number tuned(const Level& level, Subject subject, Figure figure, Number usual) {
  if (level.state().setup.mod_host == nullptr) return usual;
  return tuning_of(level).value_or(static_cast<int>(subject), figure, usual);
}

struct Missile;

/// Gives a missile the damage and splash that mods want for this weapon.
void tune_payload(const Level& level, int weapon, Missile& missile);

/// Asks the mods whether a player's shot goes off.
bool may_fire(Level& level, Entity player, std::string_view weapon);

}  // namespace gentity
