// Compares a recording of gentity's with one of the stock server's, both in the format of `gentity run --frames`.
#pragma once

#include <string>
#include <string_view>

namespace gentity::test {

/// Empty if in every frame the same entities exist, and every field of every player and entity agrees: whole numbers
/// exactly, others within 0.1. Otherwise it names the first frame and field that differ, with both values.
std::string first_difference(std::string_view stock, std::string_view ours);

struct WalkAgreement {
  int frames = 0;
  int close = 0;  ///< Those with the player within 0.1 units.

  [[nodiscard]] double share() const { return frames == 0 ? 0 : static_cast<double>(close) / frames; }
  WalkAgreement& operator+=(const WalkAgreement& other) { return *this = {frames + other.frames, close + other.close}; }
};

/// Of the first player, over every frame in which the stock server has one. Respawns are not excused.
WalkAgreement walk_agreement(std::string_view stock, std::string_view ours);

}  // namespace gentity::test
