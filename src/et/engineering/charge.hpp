// What dynamite, satchels and landmines have in common: they are tossed, come to rest, and are worked on with pliers.
#pragma once

#include "et/engineering/engineering.hpp"
#include "et/weapons/numbers.hpp"

namespace gentity::et {

struct Charge {
  static constexpr std::string_view part_name = "charge";

  int progress = 0;  ///< Of arming, and then of defusing. It never decays, and every engineer adds to it.
  std::optional<Time> armed_at;
  bool marked = false;  ///< Dynamite that was armed against an objective.

  void declare(Fields& fields);
};

/// On a player: the charges that go when they do.
struct LaidCharges {
  static constexpr std::string_view part_name = "laid_charges";

  Entity satchel;
  std::vector<Entity> mines;

  void declare(Fields& fields);
};

struct ChargeKind {
  std::string_view classname;
  Weapon weapon;
  Bounds box;
  int strength;  ///< Both the blast's damage and its radius.
  Means means;
};

/// The progress of a new charge, and the point at which most jobs on one are done.
inline constexpr int first_progress = 5;
inline constexpr int full_progress = 250;
/// Per stroke.
inline constexpr int defusing_step = 3;

void declare_charges(Registry& registry);

/// Makes an entity that has a `Charge` into a missile of the owner's, who may be null.
void launch_charge(Level& level, Entity self, const ChargeKind& kind, Entity owner, const Trajectory& flight);

/// Null at the entity cap.
Entity toss_charge(Level& level, Entity player, const ChargeKind& kind, const Launch& toss);

/// Unless something sets another think first, it sinks into the ground after 15 s.
void sink_if_left(Level& level, Entity self);

/// Adds a stroke to the charge's progress, or two for an engineer with Engineering 2. Returns whether it is at `goal`.
bool advance(Level& level, Entity self, Entity engineer, int step, int goal);

/// False for the first second after arming, so that the engineer can let go.
bool can_be_defused(const Level& level, const Charge& charge);

/// Explodes it from a little above where it lies.
void blow_up_charge(Level& level, Entity self);

/// Where its blast starts.
Vec3 blast_origin_of(const Level& level, Entity self);

// Each kind's classes, and what a stroke of the pliers does to it.
void declare_dynamite(Registry& registry);
void declare_satchels(Registry& registry);
void declare_landmines(Registry& registry);
void work_on_dynamite(Level& level, Entity self, Entity engineer);
void work_on_satchel(Level& level, Entity self, Entity engineer);
void work_on_landmine(Level& level, Entity self, Entity engineer);

}  // namespace gentity::et
