// Which bots play, and when they join. `run`, `view` and `playtest` share this, so a seed is the same match in each.
#pragma once

#include "app/input_script_player.hpp"
#include "bots/bots.hpp"

namespace gentity::playtest {

inline constexpr int usual_skill = 4;

/// `red` and `blue` are W:ET's Axis and Allies.
enum class Side : std::uint8_t { any, red, blue, attackers, defenders };

/// Takes red, blue, axis, allies, attackers and defenders, in any letter case. Throws `InputError`.
Side side_named(std::string_view name);

struct BotSlot {
  Side side = Side::any;  ///< With `any`, the smaller team, and red if they are equal.
  int skill = usual_skill;
};

/// In the order of joining.
using Lineup = std::vector<BotSlot>;

/// Throws `InputError` if the level's game type has no such sides.
void check_lineup(const Level& level, const Lineup& lineup);
/// The team that a bot for this side would join now. Nothing in a game type without teams.
std::optional<Team> team_for(const Level& level, Side side);
/// Such as "6 attackers of skill 4 and 2 defenders of skill 1".
std::string describe(const Level& level, const Lineup& lineup);

/// What bots know of the level's map. It does not depend on the level's seed, or on what has happened in it.
std::shared_ptr<const bots::Knowledge> knowledge_for(const Level& level);

/// Joins a lineup to a level once its map has set itself up, and plays all the bots that the level has.
class LineupPlayer {
 public:
  /// The bots take the script's seed, and leave the client numbers free that it joins. Without `knowledge`, it is made
  /// when the first bot needs it.
  LineupPlayer(Lineup lineup, const InputScript& script, std::shared_ptr<const bots::Knowledge> knowledge = nullptr);

  /// Call it before each frame. Throws `InputError` if the game refuses a bot.
  void play(Level& level, const InputScriptPlayer::CommandObserver& observer = {});

  [[nodiscard]] const bots::Bots& bots() const { return bots_; }

 private:
  void join(Level& level);
  void adopt_bots_of(const Level& level);
  void require_knowledge(const Level& level);

  Lineup lineup_;
  std::uint32_t seed_;
  std::uint64_t reserved_ = 0;  ///< A bit for each client of the script.
  std::shared_ptr<const bots::Knowledge> knowledge_;
  bots::Bots bots_;
  std::optional<std::int64_t> join_frame_;  ///< Kept, so that a level that was rewound gets its bots again.
};

}  // namespace gentity::playtest
