// What one team's bots have agreed on: who does which job, which places the rest cover, and where to spawn.
#pragma once

#include <map>

#include "bots/et/job_list.hpp"
#include "bots/et/posts.hpp"
#include "bots/et/sightings.hpp"

namespace gentity::bots {

/// A place that is being fought over.
struct Front {
  Entity subject;
  std::string text;
  Vec3 point;
  std::vector<Post> posts;
  std::optional<Vec3> flank;  ///< A place on another way there, for attackers.
  Time opened_at{};
  float seconds = 0;  ///< From the team's nearest spawn spot; very many with no way.
  float enemy_seconds = 0;
  int ground_versions = 0;  ///< The sum of both teams', when the posts were chosen.
};

class TeamPlan {
 public:
  TeamPlan(std::shared_ptr<const nav::Graph> graph, Team team)
      : ground(std::move(graph), team), jobs(team), team_(team) {}

  TeamGround ground;
  JobList jobs;
  Sightings sightings;

  /// Both teams' jobs must be up to date. Defenders hold the places of the attackers' jobs.
  void choose_fronts(const Level& level, const Situation& situation, const TeamPlan& enemy, bool attacks);
  /// Shares the jobs out among these bots, who are standing.
  void assign(const Level& level, std::span<const Entity> bots);

  [[nodiscard]] bool attacks() const { return attacks_; }
  /// The most urgent first. There are at most two.
  [[nodiscard]] std::span<const Front> fronts() const { return fronts_; }
  /// The spawn area with the quickest way to the first front, counted from 1; 0 for the default.
  [[nodiscard]] int spawn_area() const { return spawn_area_; }

  /// Null if the bot is free to cover a front.
  [[nodiscard]] std::shared_ptr<OpenJob> job_of(Entity bot) const;
  /// Leaves the bot on its job at the next sharing out, because it has begun to work.
  void keep_on_job(Entity bot) { members_[bot.slot].has_begun = true; }
  /// Takes the bot off its job, and gives it other jobs until then.
  void excuse(Entity bot, Time until);
  /// Until then, gives the bot only jobs above this priority, because it has a mod's goal.
  void reserve(Entity bot, int priority, Time until);

  /// Notes the post that the bot holds or heads for.
  void claim_post(Entity bot, nav::NodeId node) { members_[bot.slot].post = node; }
  [[nodiscard]] bool is_claimed(nav::NodeId node, Entity except) const;

 private:
  struct Member {
    std::shared_ptr<OpenJob> job;
    bool has_begun = false;
    std::shared_ptr<OpenJob> excused_from;
    Time excused_until{};
    int reserved_priority = 0;
    Time reserved_until{};
    nav::NodeId post = nav::no_id;
  };

  [[nodiscard]] Front front_at(const Level& level, const OpenJob& open, const Situation& situation,
                               const TeamPlan& enemy, bool attacks) const;
  [[nodiscard]] static bool can_be_held(const Level& level, const Situation& situation, const Job& job,
                                        const Front& front);
  void choose_spawn_area(const Level& level);
  /// Roughly how far the bot is from getting the job done, in units; nothing if it cannot do it.
  [[nodiscard]] std::optional<float> cost_for(const Level& level, Entity bot,
                                              const std::shared_ptr<OpenJob>& open) const;

  Team team_;
  bool attacks_ = false;
  std::vector<Front> fronts_;
  std::vector<Front> given_up_;  ///< Kept so that they are not worked out again.
  int spawn_area_ = 0;
  std::map<std::uint32_t, Member> members_;  ///< By slot.
};

}  // namespace gentity::bots
