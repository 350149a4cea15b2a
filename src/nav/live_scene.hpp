// A copy of what is around a level's player, in which the follower tries a leg before it takes it.
#pragma once

#include <deque>

#include "nav/scene.hpp"

namespace gentity::nav {

/// Movers go on along their trajectories, answer to their triggers, and carry the body. Other players stand still.
class LiveScene final : public Scene {
 public:
  using Scene::Scene;

  /// Copies the solids and triggers within `reach` of the player, at any height.
  void load(const Level& level, Entity player, float reach);

  void begin() override;
  [[nodiscard]] Vec3 displacement(GateId floor) const override;

  /// The level's entity for a solid gate; null if it is out of reach.
  [[nodiscard]] Entity entity_for(GateId gate) const;

 private:
  struct Solid {
    Entity entity;
    SharedState shared;
    Volume start;
    Trajectory pos;
    Trajectory apos;
    bool moves = false;
    bool is_unlocked = false;
    bool was_set_off = false;  ///< By the body, since `begin`.
  };

  void work_switch(const Gate& gate, Time now) override;
  void end_frame(Body& body) override;
  [[nodiscard]] const Solid* solid_for(GateId gate) const;

  std::deque<Solid> solids_;  ///< The collision space keeps their addresses.
  Time loaded_at_{};
  bool has_moved_ = false;
};

}  // namespace gentity::nav
