// The map with some of its gates, in which a body is moved as a real player would be.
#pragma once

#include <array>

#include "nav/survey.hpp"

namespace gentity::nav {

/// A player can stay in something that does no more damage than this in a second.
inline constexpr float bearable_damage_rate = 30;

/// What the triggers did to a body in one command.
struct Touches {
  GateId sender = no_gate;  ///< The launcher or teleporter that has moved it.
  Vec3 origin;              ///< Where the body touched it.
  bool starts_lift = false;
};

class Scene {
 public:
  /// Starts with the map alone. The survey must outlive the scene.
  explicit Scene(const Survey& survey);
  virtual ~Scene() = default;
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  [[nodiscard]] const Survey& survey() const { return survey_; }
  [[nodiscard]] const Movement& movement() const { return survey_.movement; }
  [[nodiscard]] Trace trace(Vec3 from, Vec3 to, const Bounds& box, Contents also = 0) const;
  [[nodiscard]] Contents liquid_at(Vec3 point) const { return space_.point_contents(point, {}, mask::liquid); }

  /// Visits the triggers that act in this scene, and whose bounds meet the box. One may come more than once.
  void for_each_trigger(const Bounds& box, const auto& visit) const {
    survey_.gate_cells.visit(box, [&](std::uint32_t id) {
      if (acts_[id] != 0 && overlap(box, survey_.gates[id].bounds)) visit(static_cast<GateId>(id), survey_.gates[id]);
    });
  }
  [[nodiscard]] bool touches(const Bounds& box, const Gate& gate) const {
    return space_.in_contact(box, gate.volume.shared());
  }

  /// Puts the scene back as it was before any body moved in it.
  virtual void begin() { last_sender_ = no_gate; }

  /// Plays a command, and then what liquids and triggers do. `exit` chooses among a teleporter's destinations.
  Touches step(Body& body, const Command& command, std::size_t exit);

  /// How far a mover is now from the position that this gate stands for.
  [[nodiscard]] virtual Vec3 displacement(GateId /*floor*/) const { return {}; }

 protected:
  virtual void work_switch(const Gate& /*gate*/, Time /*now*/) {}
  /// Lets the movers take their turn after a command.
  virtual void end_frame(Body& /*body*/) {}

  const Survey& survey_;
  CollisionSpace space_;
  std::vector<std::uint8_t> acts_;  ///< By gate, for triggers.

 private:
  Time rearmed_at_{};  ///< When `last_sender_` can launch again.
  GateId last_sender_ = no_gate;
};

/// The scene in which the graph is built: the fixed gates, and at most two others.
class BuildScene final : public Scene {
 public:
  using Shown = std::array<GateId, 2>;

  explicit BuildScene(const Survey& survey);

  void show(Shown gates);
  [[nodiscard]] Shown shown() const { return shown_; }
  /// The gate that a trace has hit; `no_gate` for the map or a fixed gate.
  [[nodiscard]] GateId gate_of(Entity hit) const;

  /// A player who stands or swims at this place.
  [[nodiscard]] Body body_at(Vec3 origin, bool swimming) const;

 private:
  void set_shown(GateId id, bool on);

  std::vector<SharedState> solids_;  ///< By gate.
  Shown shown_{no_gate, no_gate};
};

}  // namespace gentity::nav
