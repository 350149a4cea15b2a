// What dynamite, satchels and landmines have in common: they are tossed, come to rest, and are worked on with pliers.
#pragma once

#include "games/et/engineering/engineering.hpp"
#include "gentity/et/weapon.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {

struct Charge {
  static constexpr std::string_view part_name = "charge";

  int progress = 0;  ///< Progress of arming, then of defusing. Every engineer adds to it, and it never decays.
  std::optional<Time> armed_at;
  bool marked = false;  ///< Dynamite that was armed against an objective.
  Entity objective;     ///< That objective's trigger.

  void declare(Fields& fields);
};

/// A part of a player: the charges that are removed when the player leaves the team.
struct PlacedCharges {
  static constexpr std::string_view part_name = "laid_charges";

  Entity satchel;
  std::vector<Entity> mines;

  void declare(Fields& fields);
};

struct ChargeType {
  std::string_view classname;
  Weapon weapon;
  Means means;
};

/// The progress of a new charge, and the point at which most jobs on one are done.
inline constexpr int first_progress = 5;
inline constexpr int full_progress = 250;

/// The figures that every charge has.
struct ChargeFigures {
  SplashFigures splash;
  int defusing_step = 3;

  void declare(FigureList& list);
};

/// The figures of a charge that an engineer arms.
struct ArmingFigures {
  int arming_step = 0;
  Time sink_delay = 15s;
  Time defusing_delay = 1s;  ///< So that the engineer can stop in time.

  void declare(FigureList& list);
};

void declare_charges(Registry& registry);

/// Makes an entity that has a `Charge` into a missile of the owner's, who may be null.
void launch_charge(Level& level, Entity self, const ChargeType& kind, const SplashFigures& splash, Entity owner,
                   const Trajectory& flight);

/// Spawns a charge that a player throws. Returns null at the entity limit.
Entity toss_charge(Level& level, Entity player, const ChargeType& kind, const SplashFigures& splash,
                   const ThrowStart& toss);

/// Makes the charge sink into the ground in due time, unless another think is set first.
void sink_if_left(Level& level, Entity self, const ArmingFigures& arming);

/// Adds a stroke to the charge's progress, or two for a skilled engineer. Returns whether it is at `goal`.
bool advance(Level& level, Entity self, Entity engineer, int step, int goal);

/// Whether the charge has been armed for long enough to be defused.
bool can_be_defused(const Level& level, const Charge& charge, const ArmingFigures& arming);

/// Explodes the charge, from a little above where it lies.
void blow_up_charge(Level& level, Entity self);

/// The centre of the charge's blast.
Vec3 blast_origin_of(const Level& level, Entity self);

// Each kind's classes, and what a stroke of the pliers does to it.
void declare_dynamite(Registry& registry);
void declare_satchels(Registry& registry);
void declare_landmines(Registry& registry);
void work_on_dynamite(Level& level, Entity self, Entity engineer);
void work_on_satchel(Level& level, Entity self, Entity engineer);
void work_on_landmine(Level& level, Entity self, Entity engineer);

}  // namespace gentity::et
