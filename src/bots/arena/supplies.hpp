// Which item a bot fetches. It knows where the map's items belong, and whether one is there only once it has looked.
#pragma once

#include "bots/arena/item_map.hpp"
#include "bots/brain.hpp"

namespace gentity::bots {

/// The items of a level, as all its bots share them.
struct Stock {
  std::span<const ItemSpot> spots;
  std::vector<Entity> items;  ///< By spot; null if the level lacks it.
  std::vector<Entity> loose;  ///< What players have dropped, apart from team items.

  /// Null unless the entity is the item of a spot.
  [[nodiscard]] const nav::FlowField* way_to(Entity item) const;
};

/// How much the player would gain by an item: 1 for a first good weapon, and 0 if they cannot take it.
float item_worth(const PlayerState& player, int item);

class Supplies {
 public:
  struct Wish {
    float most_seconds = 1e9F;  ///< No item that is further than this is fetched.
    float least_worth = 0;      ///< With 0, the bot also tours items that it has no use for.
    bool needs_air = false;
    /// The way to where the bot is bound. With it, `most_seconds` limits the detour, however far ahead the item is.
    const nav::FlowField* onward = nullptr;
  };

  explicit Supplies(const Stock& stock) : stock_(stock), known_(stock.spots.size()) {}

  /// Keeps the runner on the way to the best item. Returns false, and leaves the runner alone, if there is none.
  bool fetch(const Turn& turn, const Wish& wish, Intent& intent);
  /// Call this after sending the runner elsewhere.
  void interrupt();

 private:
  struct Belief {
    Time back_at{};       ///< The item is thought to be gone until then.
    Time visited_at{};    ///< When the bot last went there.
    Time barred_until{};  ///< It could not get there.
  };

  [[nodiscard]] bool is_fetching() const { return spot_ || loose_; }
  void check_progress(const Turn& turn);
  bool is_seen_missing(const Turn& turn, std::size_t spot);
  [[nodiscard]] std::optional<std::size_t> best_spot(const Turn& turn, const Wish& wish) const;
  bool choose_loose(const Turn& turn, const Wish& wish);
  void choose(const Turn& turn, const Wish& wish, Intent& intent);

  const Stock& stock_;
  std::vector<Belief> known_;  ///< By spot.
  std::optional<std::size_t> spot_;
  bool was_there_ = false;  ///< The item of `spot_`, in the last frame.
  Entity loose_;
  Entity shunned_loose_;
  Time next_choice_{};
  Time next_check_{};
  std::uint32_t whim_ = 0;  ///< Makes each trip's preferences a little different.
};

}  // namespace gentity::bots
