#include "engine/level/bare_rules.hpp"

#include "engine/level/classes/classes.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/missile_impact.hpp"
#include "engine/level/movers/door.hpp"

namespace gentity {
namespace {

class BareRules final : public Rules {
 public:
  BareRules() : Rules({.client_slots = 0, .missiles_stop_in_solid = true}) {}

  void declare(Registry& registry, Edition /*edition*/) const override {
    registry.add({.name = "worldspawn", .help = "The map itself.", .shape = Shape::runtime});
    declare_quake_classes(registry, [](Level& level, Entity self) { set_up_door(level, self, true); });
  }
  [[nodiscard]] std::optional<std::string> admit(const Level& /*level*/, const MapKeys& keys) const override {
    return keys.text(common_key::classname);
  }
  void end_frame(Level& level) const override {
    run_game_type_frame(level);
    check_outcome(level);
  }
  [[nodiscard]] std::optional<GameOutcome> outcome(const Level& level) const override {
    return recorded_outcome(level);
  }

  void check_join(const Level& /*level*/, const input::Join& /*request*/) const override {
    throw InputError("a level with no game has no clients; make your players as entities of a class of your own");
  }
  // Nobody can join, so nothing calls these.
  void join(Level& /*level*/, Entity /*player*/, const input::Join& /*request*/) const override {}
  void respawn(Level& /*level*/, Entity /*player*/) const override {}
  void run_command(Level& /*level*/, Entity /*player*/) const override {}
  bool client_command(Level& /*level*/, Entity /*player*/, std::string_view /*verb*/,
                      std::string_view /*rest*/) const override {
    return false;
  }
  void give(Level& /*level*/, Entity /*player*/, const input::Give& /*gift*/) const override {}
  void fire(Level& /*level*/, Entity /*player*/, const input::Fire& /*shot*/) const override {}
  void teleport(Level& /*level*/, Entity /*player*/, Vec3 /*origin*/, Vec3 /*angles*/) const override {}

  void damage(Level& level, Entity target, Hit hit) const override {
    const bool is_protected = level.has(target, Trait::god) && (hit.flags & damage_flag::no_protection) == 0;
    if (!shoot_mover(level, target, hit) && !is_protected) take_health(level, target, hit);
  }
  [[nodiscard]] std::optional<int> blast_damage(const Level& level, const Blast& blast, Entity target) const override {
    return splash_damage(level, blast, target);
  }

  void missile_impact(Level& level, Entity missile, const Trace& hit) const override {
    if (bounces_off(level, level.get<Missile>(missile), hit)) return bounce_missile(level, missile, hit);
    detonate_missile(level, missile, hit);
  }
  void explode(Level& level, Entity missile) const override { explode_in_flight(level, missile); }
};

}  // namespace

std::shared_ptr<const Rules> make_bare_rules() { return std::make_shared<const BareRules>(); }

}  // namespace gentity
