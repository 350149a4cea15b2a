// What one bot has seen, heard and felt of its enemies.
#pragma once

#include <span>

#include "bots/skill.hpp"
#include "bots/surroundings.hpp"

namespace gentity::bots {

/// An enemy, as the bot believes them to be.
struct Contact {
  Entity player;
  Vec3 origin;    ///< Where they were last seen; roughly where, if they were heard or felt.
  Vec3 velocity;  ///< It lags behind a change of course.
  Vec3 eye;
  Vec3 chest;
  bool is_on_ground = false;
  bool is_in_sight = false;
  bool shows_only_head = false;  ///< `chest` is then the head too.
  bool is_noticed = false;       ///< In sight, and for long enough to react.
  Time sensed_at{};
  Time sighted_at{};  ///< When they came into sight.
  Time seen_at{};     ///< When they were last in sight; 0 if never.
};

/// A bot's eyes in this frame.
struct Viewpoint {
  const Level& level;
  const Surroundings& around;
  const Presence& self;
  Vec3 forward;

  /// Whether the point is in the field of view.
  [[nodiscard]] bool faces(Vec3 point) const;
  [[nodiscard]] bool is_in_smoke(Vec3 point) const;
  /// Whether no wall or smoke lies between the eyes and the point, whichever way the bot looks. `target` hides nothing.
  [[nodiscard]] bool has_line_to(Vec3 point, Entity target = {}) const;
  [[nodiscard]] bool sees(Vec3 point, Entity target = {}) const { return faces(point) && has_line_to(point, target); }
};

class Senses {
 public:
  void update(const Viewpoint& eyes, const Skill& skill, Random& random);

  /// The living enemies that the bot sees or remembers.
  [[nodiscard]] std::span<const Contact> contacts() const { return contacts_; }
  [[nodiscard]] const Contact* find(Entity player) const;
  /// The noticed enemy who most needs fighting: the nearest, with a bias to `present` and to whoever last hurt the bot.
  [[nodiscard]] const Contact* most_pressing(Vec3 from, Entity present) const;
  /// The enemy who was sensed last.
  [[nodiscard]] const Contact* latest() const;
  /// Whether the bot was hurt by an enemy within this span before `now`.
  [[nodiscard]] bool was_hurt_within(Time span, Time now) const { return hurt_at_ && now - *hurt_at_ <= span; }

 private:
  Contact& contact_for(Entity player);
  void feel(const Viewpoint& eyes, Random& random);
  void guess(const Viewpoint& eyes, const Presence& enemy, Random& random);

  std::vector<Contact> contacts_;
  std::optional<Time> hurt_at_;
  Entity attacker_;
  int vitality_ = 0;  ///< Health and armor in the last frame.
  Time updated_at_{};
};

}  // namespace gentity::bots
