// What a test's player can do in either game. Apart from being put somewhere, all of it is done with a client's keys.
#pragma once

#include <variant>

#include "map_test/stage.hpp"

namespace gentity::map_test {

/// A point, or a live entity.
using Target = std::variant<Vec3, Entity>;

/// Each deed plays the level until it is done, and throws `Unmet` if it cannot be.
class Actor {
 public:
  /// Throws `InputError` for one who has left.
  Actor(Stage& stage, Entity player)
      : stage_(stage), level_(stage.level()), self_(player), habits_(stage.habits_of(player)) {}

  [[nodiscard]] Stage& stage() const { return stage_; }
  [[nodiscard]] Entity self() const { return self_; }
  [[nodiscard]] int client() const { return static_cast<int>(self_.slot); }
  [[nodiscard]] Habits& habits() const { return habits_; }

  /// Puts them there, revived if need be, with no key held and a view of the target.
  void go_to(const Target& target);
  /// In a straight line, until they are there or against it.
  void walk_to(const Target& target, Time within);
  /// Goes up to it, and walks in until it is touched.
  void touch(Entity entity);
  void pick_up(Entity item);
  /// Goes up to it and presses the activate key; in OpenArena, walks into it.
  void activate(Entity entity);
  void escort(Entity vehicle);

  void look_at(const Target& target);
  void look_along(Vec3 angles);
  /// Until it is in the hand and ready.
  void select(const Catalog::Gear& weapon);
  /// One shot or throw; or all that holding fire for `span` gives.
  void shoot(const std::optional<Target>& target, std::optional<Time> span);

  /// The names of the keys in this game, and holding one of them.
  [[nodiscard]] std::vector<std::string_view> key_names() const;
  void press(std::string_view name);
  /// Lets go of every key, and ends an escort.
  void stop();

  /// Throws `Unmet` with the player's name, and whatever of their state may explain the failure.
  [[noreturn]] void fail(const std::string& deed, std::string instead) const;

 private:
  [[nodiscard]] const PlayerState& state() const;
  [[nodiscard]] Vec3 point_of(const Target& target) const;
  [[nodiscard]] std::string name_of(const Target& target) const;
  /// In the latest frame.
  [[nodiscard]] bool has_touched(Entity entity) const;
  void put_at(Vec3 spot, Vec3 angles);
  void go_beside(Entity entity, const std::string& deed);
  /// Runs at the target until `done`. Returns false once they get no nearer, or time is up.
  bool run_at(const Target& target, Time within, const std::function<bool()>& done);

  Stage& stage_;
  Level& level_;
  Entity self_;
  Habits& habits_;
};

}  // namespace gentity::map_test
