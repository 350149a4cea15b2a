// The life of an item: it settles, waits, is taken, and comes back. What taking it does is for the game to say.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

inline constexpr Bounds usual_item_box{{-15, -15, -15}, {15, 15, 15}};

struct Item {
  static constexpr std::string_view part_name = "item";
  static constexpr std::uint32_t suspended = 1;

  int count = 0;
  float wait = 0;
  float random = 0;
  int index = 0;  ///< The item's index in the game's table, by which clients know it.
  bool dropped = false;

  void declare(Fields& fields);
};

/// A map class for an item, with no spawn function or `touch` yet.
Class item_class(std::string name, std::string help);

/// Gives a map item its size and drops it to the floor. Returns false if it started in solid and was removed, or stays
/// hidden because it belongs to a team or waits for a use; otherwise the caller shows it or sets a time for that.
bool settle_item(Level& level, Entity self, const Bounds& box = usual_item_box);

/// Shows an item, or a random member of its team, and returns the one shown.
Entity show_item(Level& level, Entity self);

/// Makes a hidden item visible and within reach, with no event.
void reveal_item(Level& level, Entity self);

/// Makes an item invisible and impossible to pick up. It stays linked.
void hide_item(Level& level, Entity self);

/// Hides an item that has been taken. Returns when it should come back, if ever: its keys override `usual_seconds`,
/// which is negative for never.
std::optional<Time> retire_item(Level& level, Entity self, int usual_seconds);

/// Raises `hook::Pickup`. Returns false if a mod has vetoed it, removed the item or killed the player.
bool allows_pickup(Level& level, Entity item, Entity player);

/// Makes a newly spawned entity a loose item, which falls and can be taken at once.
void throw_item(Level& level, Entity self, Vec3 velocity, const Bounds& box = usual_item_box);

}  // namespace gentity
