#include "games/arena/pickup.hpp"

#include "engine/level/client.hpp"
#include "engine/level/item_figures.hpp"
#include "engine/level/items.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/items.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/team_items.hpp"
#include "games/arena/user_info.hpp"

namespace gentity::arena {
namespace {

constexpr int most_ammo = 200;

// The seconds after which each kind comes back.
constexpr int ammo_respawn = 40;
constexpr int armor_respawn = 25;
constexpr int health_respawn = 35;
constexpr int powerup_respawn = 120;
constexpr int holdable_respawn = 60;
constexpr int never = -1;

class ItemPickup {
 public:
  ItemPickup(Level& level, Entity item, Entity player)
      : level_(level),
        entity_(item),
        player_(player),
        state_(player_state_of(level, player)),
        item_(level.get<Item>(item)),
        type_(item_types()[item_.index]),
        usual_amount_(item_figures(level, item_.index).amount.value_or(type_.amount)),
        amount_(std::clamp(item_.count != 0 ? item_.count : usual_amount_, -1'000'000, 1'000'000)) {}

  std::optional<int> take() {
    if (type_.kind != ItemKind::team && !(is_wanted() && allows_pickup(level_, entity_, player_))) return std::nullopt;
    switch (type_.kind) {
      case ItemKind::weapon: return weapon();
      case ItemKind::ammo: return ammo();
      case ItemKind::armor: return armor();
      case ItemKind::health: return health();
      case ItemKind::powerup: return powerup();
      case ItemKind::holdable: return holdable();
      case ItemKind::rune: return rune();
      default:
        return call_team_item_hook(level_, &TeamItemHooks::touch, entity_, player_) ? std::optional(never)
                                                                                    : std::nullopt;
    }
  }

 private:
  [[nodiscard]] bool is_wanted() const {
    switch (type_.kind) {
      case ItemKind::ammo: return state_.ammo.at(type_.tag) < most_ammo && !has_unlimited_ammo(state_, type_.tag);
      case ItemKind::armor: return !has_rune(state_, powerup::scout) && state_.armor < boosted_limit();
      case ItemKind::health: return level_.health(player_) < health_limit();
      case ItemKind::holdable: return state_.holdable_item == 0;
      case ItemKind::rune: return game_type(level_).allows_runes && state_.persistent_item == 0 && !is_for_other_team();
      default: return true;
    }
  }

  [[nodiscard]] bool is_for_other_team() const {
    const std::uint32_t flags = level_.spawnflags(entity_);
    const Team team = level_.get<Client>(player_).team;
    return ((flags & rune_for_red) != 0 && team != Team::red) || ((flags & rune_for_blue) != 0 && team != Team::blue);
  }

  /// The smallest and the mega health go past the maximum.
  [[nodiscard]] int health_limit() const {
    return type_.amount == 5 || type_.amount == 100 ? boosted_limit() : state_.max_health;
  }

  void add_ammo(int rounds) {
    if (has_unlimited_ammo(state_, type_.tag)) return;
    state_.ammo.at(type_.tag) = std::min(state_.ammo.at(type_.tag) + rounds, most_ammo);
  }

  /// The most health or armor that items give: twice the maximum. Guard has already doubled the maximum, and allows no
  /// more.
  [[nodiscard]] int boosted_limit() const {
    return has_rune(state_, powerup::guard) ? state_.max_health : 2 * state_.max_health;
  }

  int weapon() {
    const bool scarce = game_type(level_).scarce_weapons;
    int rounds = std::max(amount_, 0);
    // A weapon that stays on the map only tops up, so that camping on it does not pay.
    if (!item_.dropped && !scarce && amount_ >= 0) rounds = std::max(rounds - state_.ammo.at(type_.tag), 1);
    state_.weapons |= std::uint64_t{1} << type_.tag;
    add_ammo(rounds);
    if (type_.tag == weapon::hook) state_.ammo[weapon::hook] = -1;
    return scarce ? arena_settings(level_).weapon_team_respawn : arena_settings(level_).weapon_respawn;
  }

  int ammo() {
    add_ammo(amount_);
    return ammo_respawn;
  }

  int armor() {
    state_.armor = std::min(state_.armor + usual_amount_, boosted_limit());
    return armor_respawn;
  }

  int health() {
    level_.set_health(player_, std::min(level_.health(player_) + amount_, health_limit()));
    return health_respawn;
  }

  int powerup() {
    Time& expiry = state_.powerups.at(type_.tag);
    // A powerup expires on a whole second, so that several count down in step.
    if (expiry == 0ms) expiry = level_.now() - (level_.now() - clock_of(level_).start) % 1s;
    expiry += std::chrono::seconds(amount_);
    for_each_player(level_, [&](Entity rival, Client& client) {
      if (rival != player_ && level_.health(rival) > 0 && !same_team(level_, rival, player_)) deny(client.state);
    });
    return powerup_respawn;
  }

  /// Plays "denied" to a rival who is near the powerup and looking at it.
  void deny(PlayerState& rival) const {
    constexpr float nearby = 192;
    constexpr float in_view = 0.4F;
    constexpr int denied = 1;
    const Vec3 place = net_of(level_, entity_).pos.base;
    const Vec3 toward = place - rival.origin;
    if (length(toward) > nearby) return;
    if (dot(normalized(toward), axes_of(rival.view_angles).forward) < in_view) return;
    if (level_.trace({.start = rival.origin, .end = place}).fraction == 1) rival.standing.player_events ^= denied;
  }

  int holdable() {
    state_.holdable_item = item_.index;
    if (type_.tag == holdable::kamikaze) state_.flags |= entity_flag::kamikaze;
    return holdable_respawn;
  }

  int rune() {
    state_.persistent_item = item_.index;
    level_.get<PlayerLife>(player_).rune = entity_;
    if (type_.tag == powerup::scout) state_.armor = 0;
    if (type_.tag == powerup::guard) {
      state_.max_health = state_.armor = 2 * handicap_of(level_.get<Client>(player_));
      level_.set_health(player_, state_.max_health);
    }
    return never;
  }

  Level& level_;
  Entity entity_;
  Entity player_;
  PlayerState& state_;
  const Item& item_;
  const ItemType& type_;
  int usual_amount_;
  int amount_;
};

}  // namespace

std::optional<int> pick_up(Level& level, Entity item, Entity player) { return ItemPickup(level, item, player).take(); }

}  // namespace gentity::arena
