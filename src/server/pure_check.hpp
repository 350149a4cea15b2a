// Judges the `cp` by which a client says which archives it has read.
#pragma once

#include <set>

#include "server/level_paks.hpp"
#include "server/statements.hpp"

namespace gentity::server {

/// Anyone who has the archives can work the answer out, so this keeps honest clients consistent and no more.
class PureCheck {
 public:
  /// The offer must have `pure_rules`.
  PureCheck(const PakOffer& offer, std::int32_t checksum_feed);

  /// `answer` is what follows the server id: GAME MENUS @ PAK... PROOF.
  [[nodiscard]] bool accepts(Words answer) const;

 private:
  std::int32_t feed_;
  std::int32_t game_code_;
  std::int32_t menus_;
  std::optional<std::set<std::int32_t>> allowed_;
};

}  // namespace gentity::server
