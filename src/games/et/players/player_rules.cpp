// What mods do to W:ET's players: its half of gentity/player.hpp, and the setters of gentity/et/player.hpp.
#include "games/et/players/player_rules.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/call_errors.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/player_commands.hpp"
#include "games/et/players/life.hpp"
#include "games/et/rules.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/loadout.hpp"

namespace gentity::et {
namespace {

constexpr auto powerup_names = std::to_array<std::string_view>({"adrenaline"});

class EtPlayerRules final : public PlayerRules {
 public:
  [[nodiscard]] const GearCatalog& catalog() const override {
    static const GearCatalog all = et::catalog();
    return all;
  }

  void set_team(Level& level, Entity player, Team team) const override {
    if (team == Team::free) throw CallError("W:ET's teams are axis, allies and spectator");
    put_on_team(level, player, team);
    spawn_player(level, player);
  }

  void slay(Level& level, Entity player) const override { commit_suicide(level, player); }

  bool revive(Level& level, Entity player) const override {
    if (!is_wounded(level, player) || level.health(player) <= gib_health) return false;
    et::revive(level, player, {});
    return true;
  }

  void respawn(Level& level, Entity player) const override {
    dismount(level, player);
    drop_objective(level, player);
    level.log("respawn", player);
    spawn_player(level, player);
  }

  [[nodiscard]] Time protection_left(const Level& level, Entity player) const override {
    return level.get<ClientPersistent>(player).protected_until - level.now();
  }
  void set_protection(Level& level, Entity player, Time duration) const override {
    level.get<ClientPersistent>(player).protected_until = level.now() + duration;
  }

  void move_type_changed(Level& level, Entity player) const override { dismount(level, player); }

  void send_message(Level& level, int client, std::string_view text, MessagePlace place) const override {
    const Entity reader = client < 0 ? all_clients : level.player(client);
    if (place == MessagePlace::center) return center_print(level, reader, text);
    if (place == MessagePlace::chat) return chat_lines(level, reader, text);
    print_to(level, reader, text);
  }

  void take_weapon(Level& level, Entity player, int weapon) const override {
    remove_weapon(level, player, static_cast<Weapon>(weapon));
  }

  [[nodiscard]] std::span<const std::string_view> powerups() const override { return powerup_names; }
  [[nodiscard]] Time powerup_end(const Level& level, Entity player, int /*powerup*/) const override {
    return level.get<PlayerLife>(player).adrenaline_until;
  }
  void set_powerup(Level& level, Entity player, int /*powerup*/, Time duration) const override {
    level.get<PlayerLife>(player).adrenaline_until = level.now() + duration;
  }
};

ClientPersistent& require_et_player(Level& level, Entity player) {
  require_player(level, player);
  auto* persistent = level.find<ClientPersistent>(player);
  if (persistent == nullptr) throw CallError("only W:ET's players have classes, skills and charge");
  return *persistent;
}

}  // namespace

std::shared_ptr<const PlayerRules> make_player_rules() { return std::make_shared<const EtPlayerRules>(); }

std::optional<PlayerClass> player_class_of(const Level& level, Entity entity) {
  const auto* persistent = level.find<ClientPersistent>(entity);
  return persistent != nullptr ? std::optional(persistent->player_class) : std::nullopt;
}

void set_player_class(Level& level, Entity player, PlayerClass player_class, std::string_view main_weapon) {
  ClientPersistent& persistent = require_et_player(level, player);
  const std::string_view class_name = class_names.at(static_cast<std::size_t>(player_class));
  const Weapon weapon = weapon_named(lowercase(main_weapon)).value_or(Weapon::none);
  if (!main_weapon.empty() && !may_carry(player_class, weapon)) {
    throw CallError(fmt::format("the class {} cannot have {} as its main weapon", class_name, in_quotes(main_weapon)));
  }
  persistent.player_class = persistent.next_class = player_class;
  persistent.next_weapon = weapon;
  persistent.disguised = false;
  if (!is_standing(level, player) && !is_wounded(level, player)) return;
  dismount(level, player);
  PlayerState& state = player_state_of(level, player);
  state.weapons = 0;
  state.weapon_state = WeaponState::ready;
  state.weapon_time = 0;
  level.get<Inventory>(player) = {};
  give_loadout(level, player);
}

void set_skill_level(Level& level, Entity player, Skill skill, int skill_level) {
  ClientPersistent& persistent = require_et_player(level, player);
  require_within("a skill's level", skill_level, 0, highest_skill_level);
  persistent.skill_levels.at(static_cast<std::size_t>(skill)) = skill_level;
}

float skill_points_of(const Level& level, Entity player, Skill skill) {
  const auto* persistent = level.find<ClientPersistent>(player);
  return persistent != nullptr ? persistent->skill_points.at(static_cast<std::size_t>(skill)) : 0;
}

float charge_share(const Level& level, Entity player) {
  if (!player_class_of(level, player)) return 0;
  const Time full = full_charge(level, player);
  return full > 0ms ? to_seconds(charge_of(level, player)) / to_seconds(full) : 1;
}

void set_charge_share(Level& level, Entity player, float share) {
  ClientPersistent& persistent = require_et_player(level, player);
  require_living(level, player);
  require_within("the charge", share, 0, 1);
  persistent.charge_empty_at =
      level.now() - Time(std::llround(static_cast<double>(full_charge(level, player).count()) * share));
}

}  // namespace gentity::et
