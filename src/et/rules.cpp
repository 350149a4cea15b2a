#include "et/rules.hpp"

#include <numbers>

#include "core/text.hpp"
#include "et/classes/carried.hpp"
#include "et/classes/classes.hpp"
#include "et/classes/door.hpp"
#include "et/common_keys.hpp"
#include "et/damage.hpp"
#include "et/engineering/engineering.hpp"
#include "et/entity_state.hpp"
#include "et/guns/guns.hpp"
#include "et/objectives/objective_trigger.hpp"
#include "et/player.hpp"
#include "et/player_commands.hpp"
#include "et/players/body.hpp"
#include "et/players/life.hpp"
#include "et/round.hpp"
#include "et/save_checks.hpp"
#include "et/script/scripts.hpp"
#include "et/settings.hpp"
#include "et/weapons/arms.hpp"
#include "et/weapons/fire.hpp"
#include "et/weapons/grenade.hpp"
#include "et/weapons/missile.hpp"
#include "et/world.hpp"

namespace gentity::et {
namespace {

constexpr std::array first_frames{0ms, 100ms, 200ms, 300ms, 400ms, 500ms, 600ms, 750ms};

constexpr auto common_keys = std::to_array<std::string_view>(
    {"closespeed", "duration",   "rotate",       "degrees",     "time",        "popup",       "book",      "shortname",
     "skin",       "color",      "_color",       "stylestring", "shader",      "key",         "harc",      "varc",
     "delay",      "radius",     "missionlevel", "start_size",  "end_size",    "shard",       "spawnitem", "override",
     "track",      "scriptname", "constages",    "desstages",   "partofstage", "damageparent"});

constexpr Figures et_figures{
    .first_frames = first_frames,
    .keys = {.more_common_keys = common_keys, .class_keys_need_exact_case = true},
    .boxes_stand_for_brushes = true,
    .takes_cooling_slots = true,
    .missiles_ride_movers = true,
    .blast_search_scale = std::numbers::sqrt2_v<float>,
    .timer_spread = 0,
    .gib_health = gib_health,
    .item_reach = grown({}, 36),
};

class EtRules final : public Rules {
 public:
  explicit EtRules(std::vector<std::string> script_settings)
      : Rules(et_figures), script_settings_(std::move(script_settings)) {}

  void declare(Registry& registry) const override {
    registry.add_settings(part<EtSettings>);
    declare_common_keys(registry);
    declare_world(registry);
    declare_entity_states(registry);
    declare_round(registry);
    declare_scripts(registry);
    declare_player(registry);
    declare_weapons(registry);
    declare_map_classes(registry);
    declare_objectives(registry);
    declare_engineering(registry);
    declare_guns(registry);
  }

  [[nodiscard]] bool check_setting(std::string_view name, std::string_view /*value*/) const override {
    return std::ranges::find(script_settings_, lowercase(name)) != script_settings_.end();
  }
  void check_saved(const Level& level, Entity entity) const override { et::check_saved(level, entity); }

  void begin_level(Level& level) const override {
    begin_round(level);
    begin_scripts(level);
    reserve_body_slots(level);
  }
  [[nodiscard]] std::optional<std::string> admit(const Level& /*level*/, const MapKeys& keys) const override {
    if (keys.integer("notteam") != 0) return std::nullopt;
    std::string classname = keys.text("classname");
    return classname == "info_player_start" ? "info_player_deathmatch" : std::move(classname);
  }
  void finish_loading(Level& level) const override {
    finish_loading_scripts(level);
    lock_targeted_doors(level);
    introduce_triggers(level);
    reserve_start_up_slot(level);
  }
  void end_frame(Level& level) const override {
    carry_gunners(level);
    show_players(level);
    check_round(level);
  }

  void spawned(Level& level, Entity entity, const MapKeys& keys) const override { start_script(level, entity, keys); }
  void steer(Level& level, Entity entity) const override { et::steer(level, entity); }
  void continue_script(Level& level, Entity entity) const override { et::continue_script(level, entity); }
  [[nodiscard]] std::optional<Time> script_deadline(const Level& level, Entity entity) const override {
    return et::script_deadline(level, entity);
  }
  [[nodiscard]] std::optional<Outcome> outcome(const Level& level) const override { return round_outcome(level); }

  [[nodiscard]] bool allows_use(const Level& level, Entity entity, Entity activator) const override {
    return team_allowed(level, entity, activator);
  }
  void use_target(Level& level, Entity target, Entity firer, Entity activator) const override {
    if (activator && is_door(level, target)) return try_door(level, target, firer, activator);
    level.use(target, firer, activator);
  }

  void check_join(const Level& /*level*/, const input::Join& request) const override { check_choices(request); }
  void join(Level& level, Entity player, const input::Join& request) const override {
    join_team(level, player, request);
  }
  void leave(Level& level, Entity player) const override { withdraw(level, player); }
  void respawn(Level& level, Entity player) const override { spawn_player(level, player); }
  void run_command(Level& level, Entity player) const override { run_player_command(level, player); }
  bool client_command(Level& level, Entity player, std::string_view verb, std::string_view rest) const override {
    return run_console_command(level, player, verb, rest);
  }
  void give(Level& level, Entity player, const input::Give& gift) const override {
    give_weapon(level, player, require_weapon(gift.weapon), gift.ammo);
  }
  void fire(Level& level, Entity player, const input::Fire& shot) const override {
    throw_from_input(level, player, shot);
  }
  /// A player who is put into a scene is meant to take part in it at once.
  void player_jumped(Level& level, Entity player) const override {
    level.get<Combatant>(player).protected_until = {};
    leave_vehicle(level, player);
  }
  void teleport(Level& level, Entity player, Vec3 origin, Vec3 angles) const override {
    teleport_player(level, player, origin, angles);
  }

  void damage(Level& level, Entity target, Hit hit) const override { deal_damage(level, target, hit); }
  [[nodiscard]] std::optional<int> blast_damage(const Level& level, const Blast& blast, Entity target) const override {
    return share_of_blast(level, blast, target);
  }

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
  std::vector<std::string> script_settings_;
};

}  // namespace

std::shared_ptr<const Rules> make_rules() { return std::make_shared<const EtRules>(std::vector<std::string>()); }

std::shared_ptr<const Rules> make_rules(const Map& map) {
  return std::make_shared<const EtRules>(settings_read_by_script(map));
}

}  // namespace gentity::et
