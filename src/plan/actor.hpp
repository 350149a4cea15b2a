// The deeds of a player in either game. Apart from teleporting, they use only the input that a client can send.
#pragma once

#include "plan/place.hpp"

namespace gentity::plan {

/// Called when only the last hit or stroke of a deed is left. It may play the level, with other players' deeds.
using BeforeLastStep = std::function<void()>;

/// A player of a playthrough. Each deed runs the level until it is done, and throws `UnmetExpectation` if it cannot be
/// done. A deed that has a place takes the player there first, as the playthrough's `Travel` says.
class Actor {
 public:
  /// Throws `InputError` if the player has left.
  Actor(Playthrough& play, Entity player)
      : play_(play), level_(play.level()), self_(player), controls_(play.controls_of(player)) {}

  [[nodiscard]] Playthrough& playthrough() const { return play_; }
  [[nodiscard]] Level& level() const { return level_; }
  [[nodiscard]] Entity self() const { return self_; }
  [[nodiscard]] int client() const { return static_cast<int>(self_.slot); }
  [[nodiscard]] PlayerControls& controls() const { return controls_; }
  [[nodiscard]] const PlayerState& state() const;
  [[nodiscard]] Team team() const;

  /// Teleports the player to the target through any wall, revived if dead, facing it and with no key held.
  void go_to(const PointOrEntity& target);
  /// Follows a route until the player reaches the target, or stands against a solid one.
  void walk_to(const PointOrEntity& target, std::optional<Time> within = {});
  /// Walks into the entity until its `touch` runs. That also takes a flag pole, and delivers an objective.
  void touch(Entity entity);
  /// Picks an item up, or steals or returns an objective. One that has been dropped is picked up where it lies.
  void pick_up(Entity item);
  /// Presses the activate key at the entity. In OpenArena this is `touch`.
  void activate(Entity entity);
  /// Returns once the player is with the vehicle. They stay with it until `stop`, or the next deed that moves them.
  void escort(Entity vehicle);

  void look_at(const PointOrEntity& target);
  void look_along(Vec3 angles);
  /// Switches to the weapon, and waits until it is ready to fire.
  void select(const GearCatalog::Gear& weapon);
  /// Fires or throws once from where the player stands; or, with `span`, holds fire for that long.
  void shoot(const std::optional<PointOrEntity>& target, std::optional<Time> span);

  /// The key names that `press` accepts in this game.
  [[nodiscard]] std::vector<std::string_view> key_names() const;
  void press(std::string_view name);
  /// Releases every key, and ends an escort.
  void stop();

  // The steps that deeds are made of. `deed` completes "expected the player to".

  /// Teleports the player to exactly this origin, and plays one frame.
  void put_at(Vec3 spot, std::optional<Vec3> facing = {});
  /// Turns the player toward the point, with a level view.
  void face(Vec3 point);
  /// Travels to a spot beside the entity and in sight of it.
  void go_beside(Entity entity, const std::string& deed);
  /// Runs straight at the target until `done`. Returns false if the player stops making progress, or time is up.
  bool run_at(const PointOrEntity& target, Time within, const std::function<bool()>& done);

  [[nodiscard]] std::string name_of(const PointOrEntity& target) const;
  [[nodiscard]] std::string expectation_of(const std::string& deed) const;
  /// Throws `UnmetExpectation` with the player's name, and whatever of their state may explain the failure.
  [[noreturn]] void fail(const std::string& deed, std::string instead) const;

 private:
  /// Whether the player touched the entity in the latest frame.
  [[nodiscard]] bool has_touched(Entity entity) const;
  /// Finds the dropped item of an objective that has been taken. Fails if it is being carried or was delivered.
  [[nodiscard]] Entity dropped_copy_of(Entity objective, const std::string& deed) const;
  /// Travels into the entity, or up to a solid one. A walk ends as soon as `done`.
  void go_up_to(Entity entity, const std::string& deed, const std::function<bool()>& done);

  Playthrough& play_;
  Level& level_;
  Entity self_;
  PlayerControls& controls_;
};

}  // namespace gentity::plan
