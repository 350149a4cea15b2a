#include "games/arena/rules.hpp"

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/missile_impact.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/settings.hpp"
#include "games/arena/cheats.hpp"
#include "games/arena/classes.hpp"
#include "games/arena/command_timing.hpp"
#include "games/arena/corpse.hpp"
#include "games/arena/damage.hpp"
#include "games/arena/end_frame.hpp"
#include "games/arena/inactivity.hpp"
#include "games/arena/items.hpp"
#include "games/arena/load_out.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_frame.hpp"
#include "games/arena/match_rules.hpp"
#include "games/arena/match_settings.hpp"
#include "games/arena/modifiers.hpp"
#include "games/arena/player.hpp"
#include "games/arena/player_commands.hpp"
#include "games/arena/player_rules.hpp"
#include "games/arena/restart.hpp"
#include "games/arena/save_checks.hpp"
#include "games/arena/scoreboard.hpp"
#include "games/arena/spawn_points.hpp"
#include "games/arena/spawning.hpp"
#include "games/arena/spectator.hpp"
#include "games/arena/sprees.hpp"
#include "games/arena/stored_scores.hpp"
#include "games/arena/team_items.hpp"
#include "games/arena/user_info.hpp"
#include "games/arena/votes/votes.hpp"
#include "games/arena/warm_up.hpp"
#include "games/arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

/// The keys by which a map leaves an entity out of some games.
namespace admission_key {
using enum KeyDescription::Kind;
using enum CommonKey::Lookup;
constexpr Choices game_types{"ffa tournament single team ctf oneflag obelisk harvester elimination lms dd dom",
                             "it names no game type", Choices::Match::contained};
constexpr CommonKey notfree{"notfree", integer, "With 1 it is left out of games without teams.", spawn_var};
constexpr CommonKey notteam{"notteam", integer, "With 1 it is left out of team games.", spawn_var};
constexpr CommonKey notsingle{"notsingle", integer, "With 1 it is left out of single play.", spawn_var};
constexpr CommonKey notq3a{"notq3a", integer, "With 1 it is left out, except in Quake 3's mission pack.", spawn_var};
constexpr CommonKey notta{"notta", integer, "With 1 it is left out of that mission pack.", spawn_var};
constexpr CommonKey only_in{"gametype", text, "The only game types that it is in.", spawn_var, game_types};
constexpr CommonKey not_in{"!gametype", text, "Game types that it is left out of.", spawn_var, game_types};
constexpr std::array all{notfree, notteam, notsingle, notq3a, notta, only_in, not_in};
}  // namespace admission_key

constexpr GameConstants arena_constants{.keys = {admission_key::all},
                                        .missiles_move_last = true,
                                        .missiles_stop_in_solid = true,
                                        .players_have_armor = true,
                                        .shader_swap_configstring = configstring::shader_swaps,
                                        .gib_health = gib_health,
                                        .item_reach = {{-50, -36, -36}, {44, 36, 36}}};

class ArenaRules final : public Rules {
 public:
  ArenaRules() : Rules(arena_constants) {}

  void declare(Registry& registry, Edition /*edition*/) const override {
    registry.add_settings(part<ArenaSettings>);
    registry.add_settings(part<LoadOutSettings>);
    registry.add_settings(part<ModifierSettings>);
    registry.add_settings(part<SpectatorSettings>);
    registry.add_settings(part<MatchSettings>);
    declare_warm_up(registry);
    declare_restart(registry);
    declare_scoreboard(registry);
    declare_stored_scores(registry);
    declare_sprees(registry);
    declare_votes(registry);
    declare_awards(registry);
    declare_cheats(registry);
    registry.add_settings(part<CommandTimingSettings>);
    declare_classes(registry);
    declare_player(registry);
    declare_player_rules(registry, make_player_rules());
    declare_corpses(registry);
    declare_spawn_points(registry);
    declare_items(registry);
    declare_weapons(registry);
    declare_game_types(registry);
  }

  [[nodiscard]] bool check_setting(std::string_view name, std::string_view /*value*/) const override {
    return arena::check_setting(name);
  }

  void check_saved(const Level& level, Entity entity) const override { arena::check_saved(level, entity); }

  void begin_level(Level& level) const override {
    make_corpse_slots(level);
    // A type with rounds draws its sides as it starts. The stock game makes that draw in every type.
    if (!game_type(level).rounds.frame) level.random().next();
    register_spawn_weapons(level);
    const ArenaSettings& settings = arena_settings(level);
    for (int item = 1; settings.preload_items && item < std::ssize(item_types()); ++item) register_item(level, item);
    outbox_of(level).set_configstring(configstring::motd, settings.motd);
    if (const std::string& music = match_settings(level).music; !music.empty() && !equal_ignoring_case(music, "none"))
      outbox_of(level).set_configstring(configstring::music, music);
    begin_warm_up(level, match_settings(level).starts_in_play);
  }

  [[nodiscard]] std::optional<std::string> admit(const Level& level, const MapKeys& keys) const override {
    if (keys.integer(is_team_game(level) ? admission_key::notteam : admission_key::notfree) != 0 ||
        keys.integer(admission_key::notq3a) != 0)
      return {};
    const auto names_this_type = [&](const std::string& list) {
      return list.find(map_key_of(game_type(level))) != std::string::npos;
    };
    if (names_this_type(keys.text(admission_key::not_in))) return {};
    if (const auto only = keys.find(admission_key::only_in); only && !names_this_type(*only)) return {};

    const std::string classname = keys.text(common_key::classname);
    const std::string_view replacement = given_setting(level, "replace_" + classname).value_or("");
    const std::string_view chosen = replacement.empty() ? classname : replacement;
    return std::string(chosen == "info_player_start" ? "info_player_deathmatch" : chosen);
  }

  void end_frame(Level& level) const override {
    arena::end_frame(level);
    run_match_frame(level);
  }
  [[nodiscard]] std::optional<GameOutcome> outcome(const Level& level) const override {
    return recorded_outcome(level);
  }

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
  void leave(Level& level, Entity player) const override {
    forget_voter(level, player);
    arena::leave(level, player);
  }
  void respawn(Level& level, Entity player) const override { spawn_player(level, player); }
  void run_command(Level& level, Entity player) const override {
    note_command(level, player);
    receive_command(level, player);
    check_inactivity(level, player);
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
    return splash_damage(level, blast, target);
  }
  [[nodiscard]] Entity crush_credit(const Level& level, Entity mover, Entity activator) const override {
    return arena_settings(level).award_pushing ? activator : mover;
  }

  void missile_impact(Level& level, Entity missile, const Trace& hit) const override {
    arena::missile_impact(level, missile, hit);
  }
  void explode(Level& level, Entity missile) const override { explode_in_flight(level, missile); }
  bool run_over(Level& level, Entity missile) const override { return arena::run_over(level, missile); }
  bool recall(Level& level, Entity object) const override {
    return is_team_item(level, object) && call_team_item_hook(level, &TeamItemHooks::lost, object);
  }
};

}  // namespace

std::shared_ptr<const Rules> make_rules() { return std::make_shared<const ArenaRules>(); }

}  // namespace gentity::arena
