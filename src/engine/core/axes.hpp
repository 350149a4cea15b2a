// The axes of a view, from the sines and cosines of its angles.
#pragma once

#include "gentity/math.hpp"

namespace gentity {

struct SineAndCosine {
  float sine = 0;
  float cosine = 1;
};

constexpr Axes axes_from(SineAndCosine pitch, SineAndCosine yaw, SineAndCosine roll) {
  const auto [sp, cp] = pitch;
  const auto [sy, cy] = yaw;
  const auto [sr, cr] = roll;
  return {.forward = {cp * cy, cp * sy, -sp},
          .right = {-sr * sp * cy + cr * sy, -sr * sp * sy - cr * cy, -sr * cp},
          .up = {cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp}};
}

}  // namespace gentity
