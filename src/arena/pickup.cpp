#include "arena/pickup.hpp"

#include "arena/flags.hpp"
#include "arena/items.hpp"
#include "arena/match.hpp"
#include "arena/player.hpp"
#include "arena/user_info.hpp"
#include "game/lookup.hpp"
#include "game/tuning.hpp"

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

class Pickup {
 public:
  Pickup(Level& level, Entity item, Entity player)
      : level_(level),
        entity_(item),
        player_(player),
        state_(player_state_of(level, player)),
        item_(level.get<Item>(item)),
        type_(item_types()[item_.index]),
        usual_amount_(tuned(level, item_.index, Figure::amount, type_.amount)),
        amount_(std::clamp(item_.count != 0 ? item_.count : usual_amount_, -1'000'000, 1'000'000)) {}

  std::optional<int> take() {
    switch (type_.kind) {
      case ItemKind::weapon: return weapon();
      case ItemKind::ammo: return ammo();
      case ItemKind::armor: return armor();
      case ItemKind::health: return health();
      case ItemKind::powerup: return powerup();
      case ItemKind::holdable: return holdable();
      case ItemKind::rune: return rune();
      default: return touch_flag(level_, entity_, player_) ? std::optional(never) : std::nullopt;
    }
  }

 private:
  void add_ammo(int rounds) { state_.ammo.at(type_.tag) = std::min(state_.ammo.at(type_.tag) + rounds, most_ammo); }

  /// Guard doubles the maximum itself, and allows nothing above that.
  [[nodiscard]] int boosted_limit() const {
    return has_rune(state_, powerup::guard) ? state_.max_health : 2 * state_.max_health;
  }

  int weapon() {
    const bool team_deathmatch = game_type(level_) == GameType::team_deathmatch;
    int rounds = std::max(amount_, 0);
    // A weapon that stays on the map only tops up, so that camping on it does not pay.
    if (!item_.dropped && !team_deathmatch && amount_ >= 0) rounds = std::max(rounds - state_.ammo.at(type_.tag), 1);
    state_.weapons |= std::uint64_t{1} << type_.tag;
    add_ammo(rounds);
    if (type_.tag == weapon::hook) state_.ammo[weapon::hook] = -1;
    return team_deathmatch ? arena_settings(level_).weapon_team_respawn : arena_settings(level_).weapon_respawn;
  }

  std::optional<int> ammo() {
    if (state_.ammo.at(type_.tag) >= most_ammo) return std::nullopt;
    add_ammo(amount_);
    return ammo_respawn;
  }

  std::optional<int> armor() {
    if (has_rune(state_, powerup::scout) || state_.armor >= boosted_limit()) return std::nullopt;
    state_.armor = std::min(state_.armor + usual_amount_, boosted_limit());
    return armor_respawn;
  }

  std::optional<int> health() {
    // The smallest and the mega health go past the maximum.
    const bool boosts = type_.amount == 5 || type_.amount == 100;
    const int limit = boosts ? boosted_limit() : state_.max_health;
    if (state_.health >= limit) return std::nullopt;
    level_.set_health(player_, state_.health = std::min(level_.health(player_) + amount_, limit));
    return health_respawn;
  }

  int powerup() {
    Time& expiry = state_.powerups.at(type_.tag);
    // On whole seconds, so that several count down in step.
    if (expiry == 0ms) expiry = level_.now() - (level_.now() - clock_of(level_).start) % 1s;
    expiry += std::chrono::seconds(amount_);
    for_each_player(level_, [&](Entity rival, Client& client) {
      if (rival != player_ && !same_team(level_, rival, player_)) deny(client.state);
    });
    return powerup_respawn;
  }

  /// Tells a rival who was just about to take it.
  void deny(PlayerState& rival) const {
    constexpr float nearby = 192;
    constexpr float in_view = 0.4F;
    constexpr int denied = 1;
    const Vec3 place = net_of(level_, entity_).pos.base;
    const Vec3 toward = place - rival.origin;
    if (rival.health <= 0 || length(toward) > nearby) return;
    if (dot(normalized(toward), axes_of(rival.view_angles).forward) < in_view) return;
    if (level_.trace({.start = rival.origin, .end = place}).fraction == 1) rival.standing.player_events ^= denied;
  }

  std::optional<int> holdable() {
    if (state_.holdable_item != 0) return std::nullopt;
    state_.holdable_item = item_.index;
    if (type_.tag == holdable::kamikaze) state_.flags |= entity_flag::kamikaze;
    return holdable_respawn;
  }

  std::optional<int> rune() {
    const std::uint32_t flags = level_.spawnflags(entity_);
    const Team team = state_.standing.team;
    const bool barred =
        ((flags & rune_for_red) != 0 && team != Team::red) || ((flags & rune_for_blue) != 0 && team != Team::blue);
    if (state_.persistent_item != 0 || barred) return std::nullopt;
    state_.persistent_item = item_.index;
    level_.get<Life>(player_).rune = entity_;
    if (type_.tag == powerup::scout) state_.armor = 0;
    if (type_.tag == powerup::guard) {
      state_.health = state_.max_health = state_.armor = 2 * handicap_of(level_.get<Client>(player_));
      level_.set_health(player_, state_.health);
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

std::optional<int> pick_up(Level& level, Entity item, Entity player) { return Pickup(level, item, player).take(); }

}  // namespace gentity::arena
