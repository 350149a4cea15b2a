// The covert ops' satchel: one at a time, set off by its owner's detonator.
#include <utility>

#include "et/engineering/charge.hpp"
#include "et/objectives/notice.hpp"
#include "et/player.hpp"
#include "et/team.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

constexpr ChargeKind satchel{"satchel_charge", Weapon::satchel, satchel_box, 250, Means::satchel};
constexpr float detonator_range = 2000;

Entity satchel_of(const Level& level, Entity player) {
  const auto* laid = level.find<LaidCharges>(player);
  return laid != nullptr && level.alive(laid->satchel) ? laid->satchel : Entity{};
}

void replace_satchel(Level& level, Entity self) {
  const auto* missile = level.find<Missile>(self);
  if (missile == nullptr || satchel_of(level, missile->parent) != self) return;
  level.get<LaidCharges>(missile->parent).satchel = {};
  return_satchel(level, missile->parent);
}

}  // namespace

void declare_satchels(Registry& registry) {
  registry.add({.name = std::string(satchel.classname),
                .help = "Explodes when its owner uses the detonator.",
                .shape = Shape::runtime,
                .parts = {part<Charge>, part<Allegiance>},
                .free = replace_satchel});
}

Entity throw_satchel(Level& level, Entity player, const Launch& toss) {
  // Forgotten first, since the player is not owed another for it.
  level.free(std::exchange(level.add<LaidCharges>(player).satchel, {}));
  return level.get<LaidCharges>(player).satchel = toss_charge(level, player, satchel, toss);
}

bool has_satchel_out(const Level& level, Entity player) { return static_cast<bool>(satchel_of(level, player)); }

bool detonate_satchel(Level& level, Entity player) {
  const Entity self = satchel_of(level, player);
  if (!self || length(level.shared(self).origin - level.shared(player).origin) > detonator_range) return false;
  const Nested deed(level.state());
  log_deed(level, "detonated", self, player);
  replace_satchel(level, self);
  blow_up_charge(level, self);
  return true;
}

void remove_satchel_of(Level& level, Entity player) { level.free(satchel_of(level, player)); }

void work_on_satchel(Level& level, Entity self, Entity engineer) {
  int& progress = level.get<Charge>(self).progress;
  progress += defusing_step;
  if (progress < full_progress) return;
  log_deed(level, "defused", self, engineer);
  level.free(self);
}

}  // namespace gentity::et
