// Short errands beside a bot's job: reviving, handing out packs, fetching them, and finishing off the enemy's wounded.
#pragma once

#include "bots/et/et_turn.hpp"

namespace gentity::bots {

class Support {
 public:
  /// Returns whether the bot is on such an errand. One that `is_busy` goes less far out of its way.
  bool step(const EtTurn& turn, bool is_busy);

 private:
  enum class Kind : std::uint8_t { revive, give_health, give_ammunition, fetch_health, fetch_ammunition, finish_off };

  struct Errand {
    Kind kind = Kind::revive;
    Entity target;
    Time deadline{};
    Vec3 headed_for;
    std::optional<Time> begun_at;  ///< When the bot got there.
  };

  [[nodiscard]] std::optional<Errand> choose(const EtTurn& turn, bool is_busy) const;
  [[nodiscard]] static bool is_wanted(const EtTurn& turn, Kind kind, Entity target);
  /// Each returns false when the errand is over.
  bool approach(const EtTurn& turn, float distance);
  bool revive(const EtTurn& turn);
  bool give(const EtTurn& turn);
  bool fetch(const EtTurn& turn);
  bool finish_off(const EtTurn& turn);

  std::optional<Errand> errand_;
  int journeys_ = 0;
  Time next_thought_{};
  std::vector<std::pair<Entity, Time>> passed_over_;  ///< Each target, and until when.
};

}  // namespace gentity::bots
