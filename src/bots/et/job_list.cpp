#include "bots/et/job_list.hpp"

#include "games/et/engineering/charge.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/et/guns.hpp"
#include "plan/search/deed_list.hpp"
#include "plan/search/sorting.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::bots {
namespace {

using plan::DeedKind;

namespace job_priority {
constexpr int deliver = 100;
constexpr int defuse = 95;
constexpr int dropped = 92;
constexpr int armed = 88;
constexpr int first_of_the_win = 79;
constexpr int each_later_deed = 2;
constexpr int other_main = 66;
constexpr int checkpoint = 60;
constexpr int accompany = 50;
constexpr int side = 45;
constexpr int gun = 30;
/// Taken off for a tool that is not the lightest that will do.
constexpr int heavier_tool = 10;
}  // namespace job_priority

/// How far from the front a side job may be. Defenders cannot spare an engineer for long.
constexpr float attackers_range = 2500;
constexpr float defenders_range = 1400;
/// With nothing advised for this long, attackers try whatever has helped in any state.
constexpr Time patience = 20s;
/// A site is chosen anew once its entity has moved this far.
constexpr float site_drift = 48;

Entity trigger_of_structure(const Level& level, Entity structure) {
  const auto* site = level.find<et::Constructible>(structure);
  return site != nullptr ? site->trigger : et::objective_trigger_of(level, structure);
}

JobKind job_kind_of(DeedKind kind) {
  switch (kind) {
    case DeedKind::build: return JobKind::build;
    case DeedKind::escort: return JobKind::escort;
    case DeedKind::take: return JobKind::take;
    case DeedKind::deliver: return JobKind::deliver;
    case DeedKind::stand: return JobKind::stand;
    case DeedKind::activate: return JobKind::activate;
    default: return JobKind::touch;
  }
}

int hands_for(const Job& job) {
  if (job.kind == JobKind::escort || job.kind == JobKind::deliver) return 3;
  return job.kind == JobKind::take || (job.is_main && needs_engineer(job.kind)) ? 2 : 1;
}

}  // namespace

/// Makes one list.
class JobList::Lister {
 public:
  Lister(JobList& list, const JobSources& sources) : list_(list), in_(sources), level_(sources.level) {
    const auto member = std::ranges::find(in_.around.players, list.team_, &Presence::team);
    if (member != in_.around.players.end()) member_ = member->player;
  }

  std::vector<std::shared_ptr<OpenJob>> run() && {
    add_advised(false);
    add_carried();
    if (in_.attacks && !has_main_job()) add_obstacles();
    if (has_main_job() || level_.now() < list_.busy_at_) list_.busy_at_ = level_.now();
    if (in_.attacks && level_.now() - list_.busy_at_ > patience) add_advised(true);
    add_defusing();
    add_side_jobs();
    return std::move(jobs_);
  }

 private:
  [[nodiscard]] bool has_main_job() const {
    return std::ranges::any_of(jobs_, [](const auto& open) { return open->job.is_main && open->site.has_way; });
  }

  void add(const Job& job) {
    const auto is_same = [&](const std::shared_ptr<OpenJob>& open) { return open->job.is_same(job); };
    if (std::ranges::any_of(jobs_, is_same) || !level_.alive(job.place())) return;
    const auto known = std::ranges::find_if(list_.all_, is_same);
    OpenJob& open = *jobs_.emplace_back(known != list_.all_.end() ? *known : std::make_shared<OpenJob>());
    open.job = job;
    if (open.text.empty()) open.text = describe(level_, job);
    const Vec3 anchor = center(plan::bounds_of(level_, job.place()));
    if (open.ground_version == in_.ground.version() && length(anchor - open.anchor) < site_drift) return;
    open.site = site_of(level_, job, member_, in_.ground, open.failed);
    open.ground_version = in_.ground.version();
    open.anchor = anchor;
    ++open.revision;
  }

  void add_planting(Job job) {
    job.kind = JobKind::plant;
    job.trigger = trigger_of_structure(level_, job.subject);
    if (!et::yields_to_dynamite(level_, job.subject, job.trigger, member_)) return;
    const bool is_armed = is_dynamited(level_, in_.situation, job, list_.team_);
    job.hands = is_armed ? 0 : hands_for(job);
    if (is_armed && job.is_main) job.priority = job_priority::armed;
    add(job);
  }

  /// Lists every tool that will do.
  void add_destruction(Job job) {
    const Means means = et::lightest_weapon_against(level_, job.subject, member_).value_or(Means::dynamite);
    if (means != Means::dynamite) {
      job.kind = means == Means::submachine_gun ? JobKind::shoot
                 : means == Means::satchel      ? JobKind::satchel
                                                : JobKind::bomb;
      add(job);
      if (job.kind == JobKind::shoot) return;
      job.kind = JobKind::satchel;
      add(job);
      job.priority -= job_priority::heavier_tool;
    }
    add_planting(job);
  }

  void add_deed(const plan::Deed& deed, Job job) {
    job.subject = deed.subject;
    if (deed.kind == DeedKind::destroy || deed.kind == DeedKind::dynamite) {
      if (member_) add_destruction(job);
      return;
    }
    if (!plan::is_possible_for(level_, deed, member_)) return;
    if (deed.is_by_carrier()) job.stand = deed.via;
    job.kind = job_kind_of(deed.kind);
    if (job.kind == JobKind::build) job.trigger = deed.via;
    if (job.kind == JobKind::deliver) job.priority = job_priority::deliver;
    job.hands = hands_for(job);
    add(job);
  }

  void add_advised(bool takes_any) {
    const std::vector<plan::Deed>& win = in_.advice.win;
    for (const plan::Advice::Item& item : in_.advice.items) {
      const plan::Deed& deed = item.deed;
      if (deed.team != list_.team_ || (item.support == 0 && !takes_any)) continue;
      // Standing in a trigger touches it too.
      const auto stands_there = [&](const plan::Advice::Item& other) {
        return other.support > 0 && other.deed == plan::Deed{DeedKind::stand, deed.team, deed.subject, deed.via};
      };
      if (deed.kind == DeedKind::touch && std::ranges::any_of(in_.advice.items, stands_there)) continue;
      const auto step = std::ranges::find(win, deed.subject, &plan::Deed::subject);
      const int turn = static_cast<int>(step - win.begin());
      const int priority = in_.attacks && step != win.end()
                               ? std::max(job_priority::first_of_the_win - turn * job_priority::each_later_deed,
                                          job_priority::other_main)
                               : job_priority::other_main;
      add_deed(deed, {.vehicle = item.vehicle, .priority = priority, .is_main = true, .reaction = item.reaction});
    }
  }

  /// Where an objective has been dropped is shown on both teams' maps.
  void add_carried() {
    for (const et::Objective& objective : in_.objectives) {
      if (objective.kind != et::ObjectiveKind::carried || (objective.on_stand && !objective.carrier)) continue;
      for (const Entity away : et::carriers_and_dropped_copies(level_, objective.entity)) {
        if (!is_player(level_, away)) {
          add({.kind = JobKind::take, .subject = away, .priority = job_priority::dropped, .hands = 3, .is_main = true});
        } else if (objective.team != list_.team_) {
          add({.kind = JobKind::accompany, .subject = away, .priority = job_priority::accompany, .hands = 2});
        }
      }
    }
  }

  /// For what the search did not meet, such as a barrier that the enemy has built.
  void add_obstacles() {
    const auto blocked = std::ranges::find_if(jobs_, [](const auto& open) { return open->job.is_main; });
    if (blocked == jobs_.end() || !member_) return;
    const auto is_own = [&](Entity gate) {
      return et::is_constructible(level_, gate) && et::team_of(level_, gate) == list_.team_;
    };
    if (const std::pair key(in_.ground.version(), (*blocked)->job.subject); key != list_.obstacles_for_) {
      const auto may_change = [&](Entity gate) {
        return level_.alive(gate) &&
               (is_own(gate) || et::lightest_weapon_against(level_, gate, member_) ||
                et::yields_to_dynamite(level_, gate, trigger_of_structure(level_, gate), member_));
      };
      list_.obstacles_for_ = key;
      list_.obstacles_.clear();
      std::ranges::transform(
          in_.ground.navigator().obstacles(level_, in_.ground.spawns(), (*blocked)->site.goal, may_change),
          std::back_inserter(list_.obstacles_), &nav::Obstacle::entity);
    }
    for (const Entity gate : list_.obstacles_) {
      if (!level_.alive(gate)) continue;
      add_deed(
          {is_own(gate) ? DeedKind::build : DeedKind::destroy, list_.team_, gate, trigger_of_structure(level_, gate)},
          {.priority = job_priority::first_of_the_win, .is_main = true});
    }
  }

  /// Everyone is told of dynamite that is armed at an objective.
  void add_defusing() {
    for (const Entity dynamite : in_.situation.dynamite) {
      if (!fuse_left(level_, dynamite) || et::team_of(level_, dynamite) == list_.team_ ||
          !level_.get<et::Charge>(dynamite).marked)
        continue;
      add({.kind = JobKind::defuse, .subject = dynamite, .priority = job_priority::defuse, .hands = 2});
    }
  }

  [[nodiscard]] bool is_near_front(Entity entity) const {
    return !in_.front || length(center(plan::bounds_of(level_, entity)) - *in_.front) <
                             (in_.attacks ? attackers_range : defenders_range);
  }

  void add_side_jobs() {
    const Team team = list_.team_;
    for (const et::Objective& objective : in_.objectives) {
      const Entity entity = objective.entity;
      // The playbook knows better about whatever can decide the round.
      const auto is_played = [&](const plan::Advice::Item& item) {
        return item.deed.team == team && item.deed.subject == entity;
      };
      if (objective.kind == et::ObjectiveKind::carried || std::ranges::any_of(in_.advice.items, is_played)) continue;
      if (objective.kind == et::ObjectiveKind::checkpoint) {
        if (objective.team != team && (in_.attacks || is_near_front(entity)))
          add_deed({DeedKind::touch, team, entity}, {.priority = job_priority::checkpoint});
      } else if (is_near_front(entity)) {
        const DeedKind kind = objective.team == team ? DeedKind::build : DeedKind::destroy;
        add_deed({kind, team, entity, objective.trigger}, {.priority = job_priority::side});
      }
    }
    for (const Entity gun : in_.situation.guns) {
      if (!in_.attacks && et::is_broken_gun(level_, gun) && is_near_front(gun))
        add({.kind = JobKind::repair, .subject = gun, .priority = job_priority::gun});
    }
  }

  JobList& list_;
  const JobSources& in_;
  const Level& level_;
  Entity member_;  ///< Any player of the team; null if it has none.
  std::vector<std::shared_ptr<OpenJob>> jobs_;
};

void JobList::update(const JobSources& sources) {
  all_ = Lister(*this, sources).run();
  open_ = all_;
  // A bot that is out there already may have a way that the spawn has not.
  std::erase_if(open_, [](const auto& open) {
    return !open->site.has_way && !open->job.stand && open->job.priority < urgent_priority;
  });
  plan::sort_stably(open_, [](const auto& open) { return -open->job.priority; });
}

std::vector<const OpenJob*> JobList::main_jobs() const {
  std::vector<const OpenJob*> jobs;
  for (const std::shared_ptr<OpenJob>& open : all_) {
    if (open->job.is_main) jobs.push_back(open.get());
  }
  plan::sort_stably(jobs, [](const OpenJob* open) { return std::pair(!open->site.has_way, -open->job.priority); });
  return jobs;
}

}  // namespace gentity::bots
