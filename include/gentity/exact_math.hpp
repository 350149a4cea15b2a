// Functions that give the same bits on every system, which the C library's do not. Use them for whatever reaches a
// level's state. `std::sqrt`, `std::fmod` and the ways of rounding are exact everywhere, so they have no twin here.
//
// Angles are radians. A result is the nearest double, but for under 1 case in 1,000, in which it is the second nearest.
#pragma once

namespace gentity {

/// Beyond ±2^45, where doubles are too coarse to be angles, these three still agree between systems but lose accuracy.
double sine(double angle);
double cosine(double angle);
double tangent(double angle);

/// For floats: quicker, within 0.57 of the last place, and what the stock Linux servers compute.
float sine(float angle);
float cosine(float angle);

double arc_sine(double value);
double arc_cosine(double value);
/// The angle of the point (x, y), as `atan2` gives it.
double arc_tangent(double y, double x = 1);

double exponential(double value);
/// The natural one.
double logarithm(double value);
/// Exact for whole powers of the base.
double logarithm(double value, double base);
double power(double base, double exponent);

double hyperbolic_sine(double value);
double hyperbolic_cosine(double value);
double hyperbolic_tangent(double value);

}  // namespace gentity
