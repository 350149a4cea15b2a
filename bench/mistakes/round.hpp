// A round with one engineer on each team, who do the steps of a walk-through.
#pragma once

#include "plan/actor.hpp"
#include "walkthroughs.hpp"

namespace gentity::mistakes {

class Round {
 public:
  /// Throws `plan::UnmetExpectation` for a fault that would stop the real server, and so does `perform`.
  Round(const Map& map, std::shared_ptr<const nav::Graph> graph, std::set<int>& lines_run);

  [[nodiscard]] const Level& level() const { return play_.level(); }
  /// Empty while the round goes on.
  [[nodiscard]] std::string winner() const;
  /// The steps that the team can try now, at places to which it has a way from its spawn points.
  [[nodiscard]] std::vector<Step> choices(Team team) const;
  /// For each team, its usable spawn points and its spawn areas, by their positions in the map's list.
  [[nodiscard]] std::vector<int> spawns() const;

  /// Waits up to a minute for the step to be possible, does it, and lets the script reply. Returns whether it was done.
  bool perform(const Step& step);

 private:
  /// A step, and the entity to which the player has to go for it.
  struct Choice {
    Step step;
    Entity subject;
    Entity place;
  };

  [[nodiscard]] Entity player_of(Team team) const;
  [[nodiscard]] std::vector<Choice> choices_in_play(Team team) const;
  [[nodiscard]] std::vector<Choice> reachable(std::vector<Choice> choices, Team team) const;
  [[nodiscard]] std::optional<Choice> find(const Step& step) const;
  void act(plan::Actor& actor, const Step& step, Entity subject);
  void stay_while_it_moves(Entity trigger);
  bool gets_out_after_drop(plan::Actor& actor, const Step& step);

  std::shared_ptr<const nav::Graph> graph_;
  plan::Playthrough play_;
  Entity axis_player_;
  Entity allied_player_;
};

}  // namespace gentity::mistakes
