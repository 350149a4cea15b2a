// All that one team could usefully do now: what the playbook advises, and what any player would do besides.
#pragma once

#include "bots/et/job.hpp"
#include "bots/et/situation.hpp"
#include "gentity/et/objectives.hpp"
#include "plan/search/playbook.hpp"

namespace gentity::bots {

/// A job with its site. It lasts for as long as the job is listed.
struct OpenJob {
  Job job;
  Site site;
  std::string text;
  int revision = 0;  ///< Goes up when the site changes.

  int ground_version = 0;  ///< This and `anchor` are what the site was chosen for.
  Vec3 anchor;
  std::vector<Vec3> failed;  ///< Where a bot has tried in vain.
  Time rests_until{};
  Entity thrower;  ///< Who lays the dynamite, so that two do not.
  Time throws_until{};
};

struct JobSources {
  const Level& level;
  const Surroundings& around;
  const Situation& situation;
  const TeamGround& ground;
  const plan::Advice& advice;
  std::span<const et::Objective> objectives;
  bool attacks = false;
  std::optional<Vec3> front;  ///< Side jobs that are far from it are left out.
};

class JobList {
 public:
  explicit JobList(Team team) : team_(team) {}

  void update(const JobSources& sources);

  /// Those that have a way, the highest priority first.
  [[nodiscard]] std::span<const std::shared_ptr<OpenJob>> open() const { return open_; }

  /// The main jobs in the same order, and then those that have no way yet.
  [[nodiscard]] std::vector<const OpenJob*> main_jobs() const;

 private:
  class Lister;

  Team team_;
  std::vector<std::shared_ptr<OpenJob>> all_;
  std::vector<std::shared_ptr<OpenJob>> open_;
  Time busy_at_{};  ///< When the team last had a main job.
  std::vector<Entity> obstacles_;
  std::pair<int, Entity> obstacles_for_;  ///< The ground's version, and the subject that they keep the team from.
};

}  // namespace gentity::bots
