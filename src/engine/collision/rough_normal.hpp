#pragma once

#include "gentity/math.hpp"

namespace gentity {

/// As `normalized`, the way the Quake 3 engine does it for patches: from the processor's 12-bit estimate of a
/// reciprocal square root, refined once. Estimates differ between processors, so this computes AMD's, the same on any
/// machine. Only the last bit differs from the exact result, but a player who runs along a curve drifts by it.
Vec3 roughly_normalized(Vec3 v);

}  // namespace gentity
