// What a script has set for clients to show and play. None of it affects the round.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// The shader swaps, fog and music that scripts have set. It is a part of the world entity.
struct ClientEffects {
  static constexpr std::string_view part_name = "presentation";

  struct ShaderSwap {
    std::string from;
    std::string to;
    Time time{};  ///< The new shader's own clock runs from this.

    void declare(Fields& fields) {
      fields.state("from", from);
      fields.state("to", to);
      fields.state("time", time);
    }
  };

  std::vector<ShaderSwap> noted_swaps;
  std::vector<ShaderSwap> published_swaps;
  std::string fog;  ///< The arguments of the latest `setglobalfog`.
  std::string music;
  std::string queued_music;

  void declare(Fields& fields) {
    fields.state("noted_swaps", noted_swaps);
    fields.state("published_swaps", published_swaps);
    fields.state("fog", fog);
    fields.state("music", music);
    fields.state("queued_music", queued_music);
  }
};

}  // namespace gentity::et
