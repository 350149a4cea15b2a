// What OpenArena's bots share: the level's items, and the missiles to dodge.
#include "bots/arena/arena_bots.hpp"

#include <algorithm>

#include "bots/arena/arena_brain.hpp"
#include "engine/core/slot_set.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/cheats.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/items.hpp"
#include "gentity/missile.hpp"

namespace gentity::bots {
namespace {

constexpr Time between_scans = 200ms;
/// A smaller blast is not worth dodging.
constexpr int least_dodged_blast = 50;
/// A level with more missiles than this leaves no room to dodge them.
constexpr std::size_t most_hazards = 64;
constexpr float invisible_seen_within = 200;

class ArenaTactics final : public Tactics {
 public:
  explicit ArenaTactics(const Knowledge& knowledge) {
    if (knowledge.game) stock_.spots = static_cast<const ItemMap&>(*knowledge.game).spots;
    stock_.items.resize(stock_.spots.size());
  }

  void complete(const Level& /*level*/, input::Join& request) override {
    // A client who names no team would begin a team game as a spectator.
    if (!request.team) request.team = Team::free;
  }

  void observe(const Level& level, Surroundings& around) override {
    if (level.now() >= next_scan_) scan(level, around);
    for (Presence& presence : around.players) {
      if ((no_targets_ >> presence.player.slot & 1) != 0) presence.seen_within = presence.heard_within = -1;
      const PlayerState& state = *level.player_state(presence.player);
      if (arena::has(state, arena::powerup::invisibility) && (state.flags & entity_flag::firing) == 0)
        presence.seen_within = std::min(presence.seen_within, invisible_seen_within);
    }
    std::erase_if(around.hazards, [&](Hazard& hazard) {
      const NetState* net = level.find_net(hazard.entity);
      if (net == nullptr || net->type != EntityType::missile) return true;
      hazard.origin = level.shared(hazard.entity).origin;
      hazard.velocity = net->pos.velocity(level.now());
      return false;
    });
  }

  std::unique_ptr<Brain> make_brain(Entity /*player*/) override { return std::make_unique<ArenaBrain>(stock_); }

 private:
  void scan(const Level& level, Surroundings& around) {
    next_scan_ = level.now() + between_scans;
    around.hazards.clear();
    stock_.loose.clear();
    no_targets_ = 0;
    for (const Presence& presence : around.players) {
      if (arena::is_no_target(level, presence.player)) no_targets_ |= std::uint64_t{1} << presence.player.slot;
    }
    const SlotSet& slots = networked_slots(level);
    for (std::uint32_t slot = slots.next(max_clients); slot != SlotSet::none; slot = slots.next(slot + 1)) {
      if (slot < noted_.size() && level.alive(noted_[slot])) continue;
      const Entity entity = entity_at(level, slot);
      const EntityType type = net_of(level, entity).type;
      if (type == EntityType::item) note_item(level, entity);
      const auto* missile = type == EntityType::missile ? level.find<Missile>(entity) : nullptr;
      if (missile != nullptr && missile->splash_radius >= least_dodged_blast && around.hazards.size() < most_hazards) {
        around.hazards.push_back(
            {.entity = entity, .owner = missile->parent, .radius = static_cast<float>(missile->splash_radius)});
      }
    }
  }

  /// A new round makes the map's items anew, so they are matched with their spots as they turn up.
  void note_item(const Level& level, Entity entity) {
    const auto* item = level.find<Item>(entity);
    if (item == nullptr) return;
    const int map_index = record_of(level, entity).map_index;
    if (map_index < 0) {
      if (!arena::is_team_item(level, entity)) stock_.loose.push_back(entity);
      return;
    }
    const auto spot = std::ranges::find(stock_.spots, map_index, &ItemSpot::map_index);
    if (spot != stock_.spots.end()) stock_.items[static_cast<std::size_t>(spot - stock_.spots.begin())] = entity;
    noted_.resize(std::max<std::size_t>(noted_.size(), entity.slot + 1));
    noted_[entity.slot] = entity;
  }

  Stock stock_;
  std::vector<Entity> noted_;     ///< By slot: the map's item that has been noted there.
  std::uint64_t no_targets_ = 0;  ///< A bit for each client who is to be left alone.
  Time next_scan_{};
};

std::unique_ptr<Tactics> make_arena_tactics(const Level& /*level*/, const Knowledge& knowledge) {
  return std::make_unique<ArenaTactics>(knowledge);
}

}  // namespace

const GameBots& arena_bots() {
  static constexpr GameBots bots{map_items, make_arena_tactics};
  return bots;
}

}  // namespace gentity::bots
