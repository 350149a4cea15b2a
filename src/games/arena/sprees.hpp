// Announcing runs of kills or deaths. The server reads what to announce from the file that `g_sprees` names.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

struct Spree {
  enum class Kind : std::uint8_t { kills, deaths, multikill };

  Kind kind = Kind::kills;
  int level = 0;  ///< In steps of `g_spreeDiv`. For a multikill it is the number of kills.
  bool is_centered = false;
  std::string message;  ///< With [n] for the name and [k] for the count.
  std::string sound;

  bool operator==(const Spree&) const = default;
  void declare(Fields& fields);
};

/// The name under which a level asks its server for the sprees, and the answer.
inline constexpr std::string_view spree_list = "sprees";
std::vector<std::string> as_spree_list(std::span<const Spree> sprees);

void declare_sprees(Registry& registry);

/// Call this for each death, before its obituary. The killer may be the victim or the world.
void count_spree(Level& level, Entity victim, Entity killer);
/// Call this for each kill of an enemy. `is_quick` says that it has earned the award for two in quick succession.
void count_multikill(Level& level, Entity killer, bool is_quick);

}  // namespace gentity::arena
