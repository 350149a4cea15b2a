#include "arena/rules.hpp"

#include "arena/classes.hpp"
#include "arena/command.hpp"
#include "arena/corpse.hpp"
#include "arena/damage.hpp"
#include "arena/end_frame.hpp"
#include "arena/flags.hpp"
#include "arena/items.hpp"
#include "arena/match.hpp"
#include "arena/match_end.hpp"
#include "arena/player.hpp"
#include "arena/player_commands.hpp"
#include "arena/save_checks.hpp"
#include "arena/spawn_points.hpp"
#include "arena/spawning.hpp"
#include "arena/user_info.hpp"
#include "arena/weapons/weapons.hpp"
#include "game/lookup.hpp"
#include "game/settings.hpp"

namespace gentity::arena {
namespace {

constexpr Figures arena_figures{.missiles_move_last = true,
                                .missiles_stop_in_solid = true,
                                .shader_swap_configstring = configstring::shader_swaps,
                                .gib_health = gib_health,
                                .item_reach = {{-50, -36, -36}, {44, 36, 36}}};

class ArenaRules final : public Rules {
 public:
  ArenaRules() : Rules(arena_figures) {}

  void declare(Registry& registry) const override {
    registry.add_settings(part<ArenaSettings>);
    declare_classes(registry);
    declare_player(registry);
    declare_corpses(registry);
    declare_spawn_points(registry);
    declare_items(registry);
    declare_flags(registry);
    declare_weapons(registry);
    declare_outcome(registry);
  }

  [[nodiscard]] bool check_setting(std::string_view name, std::string_view value) const override {
    return arena::check_setting(name, value);
  }

  void check_saved(const Level& level, Entity entity) const override { arena::check_saved(level, entity); }

  void begin_level(Level& level) const override {
    make_corpse_slots(level);
    // The stock game draws the sides for its elimination modes here; drawing too keeps our choices equal to its.
    level.random().next();
    register_item(level, item_index(ItemKind::weapon, weapon::gauntlet));
    register_item(level, item_index(ItemKind::weapon, weapon::machinegun));
    const ArenaSettings& settings = arena_settings(level);
    for (int item = 1; settings.preload_items && item < std::ssize(item_types()); ++item) register_item(level, item);
    outbox_of(level).set_configstring(configstring::motd, settings.motd);
  }

  [[nodiscard]] std::optional<std::string> admit(const Level& level, const MapKeys& keys) const override {
    if (keys.integer(is_team_game(level) ? "notteam" : "notfree") != 0 || keys.integer("notq3a") != 0) return {};
    const auto names_this_type = [&](const std::string& list) {
      return list.find(key_name(game_type(level))) != std::string::npos;
    };
    if (names_this_type(keys.text("!gametype"))) return {};
    if (const auto only = keys.find("gametype"); only && !names_this_type(*only)) return {};

    const std::string classname = keys.text("classname");
    const std::string_view replacement = given_setting(level, "replace_" + classname).value_or("");
    const std::string_view chosen = replacement.empty() ? classname : replacement;
    return std::string(chosen == "info_player_start" ? "info_player_deathmatch" : chosen);
  }

  void end_frame(Level& level) const override { arena::end_frame(level); }
  [[nodiscard]] std::optional<Outcome> outcome(const Level& level) const override { return match_outcome(level); }

  void check_join(const Level& /*level*/, const input::Join& request) const override {
    if (!request.player_class.empty()) throw InputError("players have classes only in W:ET");
    if (!request.main_weapon.empty()) throw InputError("players choose a main weapon only in W:ET");
  }
  void join(Level& level, Entity player, const input::Join& request) const override {
    arena::join(level, player, request);
  }
  void user_info_changed(Level& level, Entity player, std::string_view old_name) const override {
    arena::user_info_changed(level, player, old_name);
  }
  void leave(Level& level, Entity player) const override { arena::leave(level, player); }
  void respawn(Level& level, Entity player) const override { spawn_player(level, player); }
  void run_command(Level& level, Entity player) const override {
    note_command(level, player);
    arena::run_command(level, player);
  }
  bool client_command(Level& level, Entity player, std::string_view verb, std::string_view rest) const override {
    return arena::client_command(level, player, verb, rest);
  }

  void give(Level& level, Entity player, const input::Give& gift) const override {
    const int which = weapon_number(gift.weapon);
    PlayerState& state = player_state_of(level, player);
    state.weapons |= std::uint64_t{1} << which;
    state.ammo.at(which) = std::clamp(gift.ammo, -1, 32767);
  }

  void fire(Level& level, Entity player, const input::Fire& shot) const override {
    fire_from_input(level, player, shot);
  }
  void player_jumped(Level& level, Entity player) const override { forget_positions(level, player); }
  void teleport(Level& level, Entity player, Vec3 origin, Vec3 angles) const override {
    teleport_player(level, player, origin, angles);
  }
  [[nodiscard]] bool can_be_launched(const PlayerState& player) const override {
    return Rules::can_be_launched(player) && !has(player, powerup::flight);
  }

  void damage(Level& level, Entity target, Hit hit) const override { deal_damage(level, target, hit); }
  [[nodiscard]] std::optional<int> blast_damage(const Level& level, const Blast& blast, Entity target) const override {
    return arena::blast_damage(level, blast, target);
  }
  [[nodiscard]] Entity crush_credit(const Level& level, Entity mover, Entity activator) const override {
    return arena_settings(level).award_pushing ? activator : mover;
  }

  void missile_impact(Level& level, Entity missile, const Trace& hit) const override {
    arena::missile_impact(level, missile, hit);
  }
  void explode(Level& level, Entity missile) const override { explode_missile(level, missile); }
  bool recall(Level& level, Entity object) const override { return recall_flag(level, object); }
};

}  // namespace

std::shared_ptr<const Rules> make_rules() { return std::make_shared<const ArenaRules>(); }

}  // namespace gentity::arena
