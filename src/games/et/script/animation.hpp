// Animations of models. Clients step through the frames of a mover or a `misc_gamemodel` by themselves.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// A range of a model's frames.
struct ScriptAnimation {
  int first = 0;
  int count = 1;
  int rate = 20;  ///< Frames per second.
  Time start{};

  void declare(Fields& fields);
};

bool is_animated_by_clients(const NetState& net);

/// The milliseconds for which clients show each frame. They take from 1 to 255.
std::uint8_t frame_length(int rate);

/// Has clients loop the animation, beginning `offset` frames into it.
void set_model_animation(NetState& net, const ScriptAnimation& animation, int offset);

/// The same, and has them start again. An entity that clients do not animate shows the first frame.
void start_model_animation(Level& level, Entity entity, const ScriptAnimation& animation, int offset, bool once);

/// Holds the animation at the frame that it has reached, or lets it run on.
void hold_model_animation(Level& level, Entity entity, const ScriptAnimation& animation, bool held);

/// Sets the entity's frame to the one that the animation has reached, for an animation that the level steps through.
void step_animation(Level& level, Entity entity, const ScriptAnimation& animation);

}  // namespace gentity::et
