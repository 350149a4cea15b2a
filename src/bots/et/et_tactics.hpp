// What all of a W:ET level's bots share: the playbook, the situation, and each team's plan.
#pragma once

#include "bots/brain.hpp"
#include "bots/et/class_choice.hpp"
#include "bots/et/team_plan.hpp"
#include "bots/et/traffic.hpp"

namespace gentity::bots {

/// The key of a bot's user info that holds it to the class that it joined with.
inline constexpr std::string_view fixed_class_key = "botclass";

class EtTactics final : public Tactics {
 public:
  /// The playbook may be null, and the graph too if only `complete` is called.
  EtTactics(const std::shared_ptr<const nav::Graph>& graph, std::shared_ptr<const plan::Playbook> playbook);

  void complete(const Level& level, input::Join& request) override;
  void observe(const Level& level, Surroundings& around) override;
  std::unique_ptr<Brain> make_brain(Entity player) override;

  [[nodiscard]] const Situation& situation() const { return situation_; }
  [[nodiscard]] TeamPlan& plan_of(Team team) { return plans_.at(team == et::allies ? 1 : 0); }
  [[nodiscard]] TeamNeeds needs_of(const Level& level, Team team);
  /// A brain calls this as it ends.
  void dismiss(Entity bot);

  Jams jams;

 private:
  [[nodiscard]] Team attackers(const Level& level) const;
  void replan(const Level& level, const Surroundings& around);

  std::shared_ptr<const plan::Playbook> playbook_;
  Situation situation_;
  std::array<TeamPlan, 2> plans_;
  std::vector<Entity> bots_;  ///< In client order.
  std::optional<Time> planned_at_;
};

const GameBots& et_bots();

}  // namespace gentity::bots
