#include "games/et/rules.hpp"

#include <numbers>

#include "engine/core/text.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/rules.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/debris.hpp"
#include "games/et/classes/door.hpp"
#include "games/et/classes/spawn_menu.hpp"
#include "games/et/commands/fire_teams.hpp"
#include "games/et/commands/player_info.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/damage.hpp"
#include "games/et/edition.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/match/carry_over.hpp"
#include "games/et/match/flow.hpp"
#include "games/et/match/joining.hpp"
#include "games/et/match/votes.hpp"
#include "games/et/match_rules.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/player.hpp"
#include "games/et/player_commands.hpp"
#include "games/et/players/body.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/player_rules.hpp"
#include "games/et/pushing.hpp"
#include "games/et/queries.hpp"
#include "games/et/round.hpp"
#include "games/et/save_checks.hpp"
#include "games/et/script/scripts.hpp"
#include "games/et/settings.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/missile.hpp"
#include "games/et/world.hpp"

namespace gentity::et {
namespace {

constexpr std::array first_frames{0ms, 100ms, 200ms, 300ms, 400ms, 500ms, 600ms, 750ms};

constexpr CommonKey notteam_key{"notteam", KeyDescription::Kind::integer, "With 1 it is left out.",
                                CommonKey::Lookup::spawn_var};

/// Only ET: Legacy has the last `legacy_key_count` of these.
constexpr auto common_keys =
    std::to_array<CommonKey>({notteam_key,     common_key::mins, common_key::maxs, common_key::contents,
                              {"closespeed"},  {"duration"},     {"rotate"},       {"degrees"},
                              {"time"},        {"popup"},        {"book"},         {"shortname"},
                              {"skin"},        {"color"},        {"_color"},       {"stylestring"},
                              {"shader"},      {"key"},          {"harc"},         {"varc"},
                              {"delay"},       {"radius"},       {"missionlevel"}, {"start_size"},
                              {"end_size"},    {"shard"},        {"spawnitem"},    {"override"},
                              {"track"},       {"scriptname"},   {"constages"},    {"desstages"},
                              {"partofstage"}, {"damageparent"}, {"numPlayers"},   {"id"}});
constexpr std::size_t legacy_key_count = 2;
constexpr PerEdition<std::span<const CommonKey>> edition_keys{
    .v2_60 = std::span(common_keys).first(common_keys.size() - legacy_key_count), .legacy = common_keys};

constexpr GameConstants et_constants{
    .first_frames = first_frames,
    .keys = {.class_keys_need_exact_case = true},
    .boxes_stand_for_brushes = true,
    .takes_cooling_slots = true,
    .missiles_ride_movers = true,
    .pushes_are_passed_on = true,
    .members_reverse_alone = true,
    .movers_hurt_corpses = true,
    .movers_silent_until = 4000ms,
    .physics_mask = mask::solid,
    .players_have_one_event_ring = true,
    .private_print_needs_activator = true,
    .blast_search_scale = std::numbers::sqrt2_v<float>,
    .timer_spread = 0,
    .gib_health = gib_health,
    .item_reach = grown({}, 36),
};

GameConstants figures_of(Edition edition) {
  GameConstants figures = et_constants;
  figures.keys.common = edition_keys(edition);
  return figures;
}

class EtRules final : public Rules {
 public:
  EtRules(Edition edition, std::vector<std::string> script_settings)
      : Rules(figures_of(edition)), script_settings_(std::move(script_settings)) {}

  void declare(Registry& registry, Edition edition) const override {
    registry.add_settings(part<EtSettings>);
    declare_common_keys(registry);
    declare_world(registry);
    declare_entity_states(registry);
    declare_round(registry);
    declare_game_types(registry);
    declare_scripts(registry);
    declare_player(registry);
    declare_player_commands(registry);
    declare_player_rules(registry, make_player_rules());
    declare_weapons(registry, edition);
    tune_variants_together(registry);
    declare_map_classes(registry, edition);
    declare_objectives(registry);
    declare_engineering(registry);
    declare_guns(registry, edition);
  }

  [[nodiscard]] bool check_setting(std::string_view name, std::string_view /*value*/) const override {
    return equal_ignoring_case(name, game_type_setting) || is_read_by_script(name);
  }
  void check_saved(const Level& level, Entity entity) const override { et::check_saved(level, entity); }

  void begin_level(Level& level) const override {
    if (!is_read_by_script(game_type_setting)) warn_of_missing_game_type(level);
    begin_round(level);
    begin_match_flow(level);
    begin_fire_teams(level);
    begin_scripts(level);
    reserve_body_slots(level);
  }
  [[nodiscard]] std::optional<std::string> admit(const Level& /*level*/, const MapKeys& keys) const override {
    if (keys.integer(notteam_key) != 0) return std::nullopt;
    std::string classname = keys.text(common_key::classname);
    return classname == "info_player_start" ? "info_player_deathmatch" : std::move(classname);
  }
  void finish_loading(Level& level) const override {
    finish_loading_scripts(level);
    lock_targeted_doors(level);
    unlink_rotating_slaves(level);
    assign_first_triggers(level);
    publish_world(level);
    aim_debris(level);
    reserve_start_up_slot(level);
  }
  void end_frame(Level& level) const override {
    carry_gunners(level);
    note_players(level);
    end_player_frames(level);
    advance_match(level);
    update_spawn_menu(level);
    update_clients(level);
  }

  void spawned(Level& level, Entity entity, const MapKeys& keys) const override { start_script(level, entity, keys); }
  void steer(Level& level, Entity entity) const override { et::steer(level, entity); }
  void continue_script(Level& level, Entity entity) const override { et::continue_script(level, entity); }
  [[nodiscard]] std::string_view script_name(const Level& level, Entity entity) const override {
    return et::script_name(level, entity);
  }
  [[nodiscard]] std::optional<Time> script_deadline(const Level& level, Entity entity) const override {
    return et::script_deadline(level, entity);
  }
  [[nodiscard]] std::optional<GameOutcome> outcome(const Level& level) const override { return round_outcome(level); }

  [[nodiscard]] bool allows_use(const Level& level, Entity entity, Entity activator) const override {
    return team_allowed(level, entity, activator);
  }
  void use_target(Level& level, Entity target, Entity firer, Entity activator) const override {
    if (activator && is_door(level, target)) return try_door(level, target, firer, activator);
    level.use(target, firer, activator);
  }

  void check_join(const Level& /*level*/, const input::Join& request) const override { check_choices(request); }
  void join(Level& level, Entity player, const input::Join& request) const override {
    join_with_session(level, player, request);
    note_player(level, player);
  }
  void leave(Level& level, Entity player) const override {
    note_departure(level, player);
    leave_game(level, player);
  }
  void user_info_changed(Level& level, Entity player, std::string_view old_name) const override {
    et::user_info_changed(level, player, old_name);
  }
  void respawn(Level& level, Entity player) const override { spawn_player(level, player); }
  void run_command(Level& level, Entity player) const override { run_player_command(level, player); }
  bool client_command(Level& level, Entity player, std::string_view verb, std::string_view rest) const override {
    if (run_client_command(level, player, verb, rest)) return true;
    if (verb == "vote") answer_vote(level, player, CommandArguments(rest).word(0));
    return verb == "vote";
  }
  void give(Level& level, Entity player, const input::Give& gift) const override {
    give_counted_weapon(level, player, require_weapon(gift.weapon), gift.ammo);
  }
  void fire(Level& level, Entity player, const input::Fire& shot) const override {
    throw_from_input(level, player, shot);
  }
  void player_placed(Level& level, Entity player) const override { end_spawn_period(level, player); }
  void player_jumped(Level& level, Entity player) const override {
    leave_vehicle(level, player);
    dismount(level, player);
  }
  void teleport(Level& level, Entity player, Vec3 origin, Vec3 angles) const override {
    teleport_player(level, player, origin, angles);
  }

  void damage(Level& level, Entity target, Hit hit) const override { deal_damage(level, target, hit); }
  [[nodiscard]] std::optional<int> blast_damage(const Level& level, const Blast& blast, Entity target) const override {
    return blast_damage_to(level, blast, target);
  }

  [[nodiscard]] bool keeps_name_in_team(const Level& level, Entity slave) const override {
    return level.classname(slave) == "func_door_rotating";
  }
  [[nodiscard]] bool can_be_pushed(const Level& level, Entity entity) const override {
    return et::can_be_pushed(level, entity);
  }
  [[nodiscard]] bool turns_with_mover(const Level& level, Entity player) const override {
    return et::turns_with_mover(level, player);
  }
  [[nodiscard]] Trace test_position(const Level& level, Entity entity, const Sweep& box) const override {
    return et::test_position(level, entity, box);
  }
  bool run_over(Level& level, Entity missile) const override { return et::run_over(level, missile); }

  bool steer_missile(Level& level, Entity missile) const override {
    drop_if_unsupported(level, missile);
    return fly_outside(level, missile);
  }
  void missile_meets_sky(Level& level, Entity missile, const Trace& /*hit*/) const override {
    meet_sky(level, missile);
  }
  void missile_impact(Level& level, Entity missile, const Trace& hit) const override {
    meet_obstacle(level, missile, hit);
  }
  void explode(Level& level, Entity missile) const override { explode_on_time(level, missile); }
  bool recall(Level& level, Entity object) const override { return et::recall(level, object); }

 private:
  [[nodiscard]] bool is_read_by_script(std::string_view setting) const {
    return std::ranges::find(script_settings_, lowercase(setting)) != script_settings_.end();
  }

  std::vector<std::string> script_settings_;
};

}  // namespace

std::shared_ptr<const Rules> make_rules() {
  return std::make_shared<const EtRules>(Edition::legacy, std::vector<std::string>());
}

std::shared_ptr<const Rules> make_rules(const Map& map) {
  return std::make_shared<const EtRules>(map.edition(), settings_read_by_script(map));
}

}  // namespace gentity::et
