// The covert ops' satchel: one at a time, set off by its owner's detonator.
#include <utility>

#include "games/et/commands/messages.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/objectives/notice.hpp"
#include "games/et/players/readout.hpp"
#include "games/et/players/rewards.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

constexpr ChargeType satchel{"satchel_charge", Weapon::satchel, Means::satchel};

struct SatchelFigures {
  static constexpr std::string_view figures_name = "satchel";

  ChargeFigures charge{.splash = {250, 250}};
  float detonator_range = 2000;

  void declare(FigureList& list) {
    list.weapon(name_of(satchel.weapon));
    charge.declare(list);
    list.weapon(name_of(Weapon::detonator));
    list.add("range", detonator_range, "How far away the satchel may be.");
  }
};

Entity satchel_of(const Level& level, Entity player) {
  const auto* laid = level.find<PlacedCharges>(player);
  return laid != nullptr && level.alive(laid->satchel) ? laid->satchel : Entity{};
}

void replace_satchel(Level& level, Entity self) {
  const auto* missile = level.find<Missile>(self);
  if (missile == nullptr || satchel_of(level, missile->parent) != self) return;
  level.get<PlacedCharges>(missile->parent).satchel = {};
  return_satchel(level, missile->parent);
}

}  // namespace

void declare_satchels(Registry& registry) {
  declare_figures<SatchelFigures>(registry);
  registry.add({.name = std::string(satchel.classname),
                .help = "Explodes when its owner uses the detonator.",
                .shape = Shape::runtime,
                .parts = {part<Charge>, part<TeamOwner>},
                .free = replace_satchel});
}

Entity throw_satchel(Level& level, Entity player, const ThrowStart& toss) {
  // The old satchel is forgotten before it is freed, so that freeing it does not hand the player a new one.
  level.free(std::exchange(level.add<PlacedCharges>(player).satchel, {}));
  const Entity self = toss_charge(level, player, satchel, figures<SatchelFigures>(level).charge.splash, toss);
  level.get<PlacedCharges>(player).satchel = self;
  if (self) {
    level.net(self).other = player;  // The owner's detonator looks for it.
  } else {
    return_satchel(level, player);
  }
  return self;
}

bool has_satchel_out(const Level& level, Entity player) { return static_cast<bool>(satchel_of(level, player)); }

bool detonate_satchel(Level& level, Entity player) {
  const Entity self = satchel_of(level, player);
  if (!self ||
      length(level.shared(self).origin - level.shared(player).origin) > figures<SatchelFigures>(level).detonator_range)
    return false;
  const CallScope deed(level);
  log_done_by(level, "detonated", self, player);
  level.get<PlacedCharges>(player).satchel = {};
  blow_up_charge(level, self);
  return_satchel(level, player);
  return true;
}

void remove_satchel_of(Level& level, Entity player) { level.free(satchel_of(level, player)); }

void work_on_satchel(Level& level, Entity self, Entity engineer) {
  int& progress = level.get<Charge>(self).progress;
  progress += figures<SatchelFigures>(level).charge.defusing_step;
  center_print(level, engineer, progress < full_progress ? "Disarming satchel..." : "Satchel disarmed", 1);
  if (progress < full_progress) return;
  show_job_done(level, engineer);
  log_done_by(level, "defused", self, engineer);
  earn(level, engineer, reward::satchel_defused);
  raise_deed(level, DeedKind::defuse, engineer, self);
  level.free(self);
}

}  // namespace gentity::et
