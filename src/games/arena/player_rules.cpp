#include "games/arena/player_rules.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/arena/animation.hpp"
#include "games/arena/catalog.hpp"
#include "games/arena/death.hpp"
#include "games/arena/items.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/spawning.hpp"
#include "games/arena/user_info.hpp"
#include "games/arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

// In the order of their numbers, from `powerup::quad` and from `holdable::teleporter`.
constexpr auto powerup_names =
    std::to_array<std::string_view>({"quad", "battle_suit", "haste", "invisibility", "regeneration", "flight"});
constexpr auto holdable_names =
    std::to_array<std::string_view>({"teleporter", "medkit", "kamikaze", "portal", "invulnerability"});

void stand_still(PlayerState& state) {
  state.legs_animation = animation::started(state.legs_animation, animation::idle);
  state.torso_animation = animation::started(state.torso_animation, animation::stand);
  state.legs_timer = state.torso_timer = 0;
}

/// The nearest place to the body at which the player can crouch. Whoever revives them may well be standing on it.
std::optional<Vec3> room_to_get_up(const Level& level, Entity player) {
  constexpr Bounds crouching{standing_box.mins, {15, 15, 16}};
  constexpr float step = 32;
  const Vec3 body = player_state_of(level, player).origin;
  for (const Vec3 way : {Vec3{}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}) {
    const Vec3 spot = level.trace({body, body + way * step, crouching, mask::dead_solid}, player).end;
    if (!level.trace({spot, spot, crouching, mask::player_solid}, player).start_solid) return spot;
  }
  return std::nullopt;
}

class ArenaPlayerRules final : public PlayerRules {
 public:
  [[nodiscard]] const GearCatalog& catalog() const override {
    static const GearCatalog all = arena::catalog();
    return all;
  }

  void set_team(Level& level, Entity player, Team team) const override {
    if (team != Team::spectator && is_team_game(level) == (team == Team::free)) {
      throw CallError(is_team_game(level) ? "this game type's teams are red, blue and spectator"
                                          : "this game type's teams are free and spectator");
    }
    put_on_team(level, player, team);
  }

  void slay(Level& level, Entity player) const override { commit_suicide(level, player, player); }

  bool revive(Level& level, Entity player) const override {
    if (level.get<ClientPersistent>(player).eliminated) return false;
    const std::optional<Vec3> spot = room_to_get_up(level, player);
    if (!spot) return false;
    auto& client = level.get<Client>(player);
    level.log("revive", player);
    defuse_kamikaze(level, player);
    level.set_origin(player, *spot);
    client.wounds = {};
    client.state.move_type = MoveType::normal;
    client.state.move_flags = move_flag::ducked | move_flag::respawned;
    client.state.weapon_state = WeaponState::ready;
    stand_still(client.state);
    auto& life = level.get<PlayerLife>(player);
    life = {.spawn_time = life.spawn_time, .spawn_protected = false, .air_until = level.now() + air_supply};
    give_body(level, player);
    set_view(level, player, client.state.view_angles);
    level.link(player);
    return true;
  }

  void respawn(Level& level, Entity player) const override {
    if (level.health(player) <= 0) return respawn_player(level, player);
    release_belongings(level, player);
    level.unlink(player);
    spawn_player(level, player);
    level.log("respawn", player);
    show_arrival(level, player);
  }

  [[nodiscard]] Time protection_left(const Level& level, Entity player) const override {
    return spawn_protection_end(level, player) - level.now();
  }
  void set_protection(Level& level, Entity player, Time duration) const override {
    level.get<PlayerLife>(player).spawn_protected = false;
    if (duration == 0ms && level.find<PlayerOverrides>(player) == nullptr) return;
    level.add<PlayerOverrides>(player).protected_until = level.now() + duration;
  }

  void move_type_changed(Level& level, Entity player) const override {
    PlayerState& state = player_state_of(level, player);
    level.get<PlayerLife>(player).noclip = state.move_type == MoveType::noclip;
    if (!is_held_back(state)) return;
    release_hook(level, player);
    stand_still(state);
  }

  [[nodiscard]] std::string_view model(const Level& level, Entity player) const override {
    return shown_model(level, player);
  }
  void set_model(Level& level, Entity player, std::string_view model) const override {
    if (!model.empty() && !is_model_name(model)) {
      throw CallError(
          fmt::format(R"(a player's model is a name such as "sarge" or "major/red", unlike {})", in_quotes(model)));
    }
    if (level.add<PlayerOverrides>(player).model == model) return;
    level.get<PlayerOverrides>(player).model = model;
    publish_player(level, player);
  }

  [[nodiscard]] std::span<const std::string_view> powerups() const override { return powerup_names; }
  [[nodiscard]] Time powerup_end(const Level& level, Entity player, int index) const override {
    return player_state_of(level, player).powerups.at(powerup::quad + index);
  }
  void set_powerup(Level& level, Entity player, int index, Time duration) const override {
    register_item(level, item_index(ItemKind::powerup, powerup::quad + index));
    player_state_of(level, player).powerups.at(powerup::quad + index) = duration > 0ms ? level.now() + duration : 0ms;
  }

  [[nodiscard]] std::span<const std::string_view> holdables() const override { return holdable_names; }
  [[nodiscard]] std::optional<int> holdable(const PlayerState& player) const override {
    if (player.holdable_item == 0) return std::nullopt;
    return item_types()[player.holdable_item].tag - holdable::teleporter;
  }
  void set_holdable(Level& level, Entity player, std::optional<int> index) const override {
    PlayerState& state = player_state_of(level, player);
    const int tag = index ? holdable::teleporter + *index : int{holdable::none};
    state.holdable_item = index ? item_index(ItemKind::holdable, tag) : 0;
    state.flags =
        tag == holdable::kamikaze ? state.flags | entity_flag::kamikaze : state.flags & ~entity_flag::kamikaze;
    if (index) register_item(level, state.holdable_item);
  }
};

}  // namespace

std::shared_ptr<const PlayerRules> make_player_rules() { return std::make_shared<const ArenaPlayerRules>(); }

}  // namespace gentity::arena
