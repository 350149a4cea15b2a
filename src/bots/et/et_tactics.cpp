#include "bots/et/et_tactics.hpp"

#include "bots/et/et_brain.hpp"
#include "games/et/match/joining.hpp"
#include "games/et/round.hpp"

namespace gentity::bots {
namespace {

constexpr Time time_between_plans = 1s;

struct EtKnowledge final : GameKnowledge {
  std::shared_ptr<const plan::Playbook> playbook;
};

std::shared_ptr<const GameKnowledge> study_et_map(const Level& level, const std::shared_ptr<const Terrain>& /*terrain*/,
                                                  const Cancelled& cancelled) {
  auto knowledge = std::make_shared<EtKnowledge>();
  knowledge->playbook = plan::playbook_for(level, [&] { return cancelled.load(); });
  return knowledge;
}

std::unique_ptr<Tactics> make_et_tactics(const Level& /*level*/, const Knowledge& knowledge) {
  const auto* own = dynamic_cast<const EtKnowledge*>(knowledge.game.get());
  return std::make_unique<EtTactics>(knowledge.terrain ? knowledge.terrain->graph : nullptr,
                                     own != nullptr ? own->playbook : nullptr);
}

}  // namespace

const GameBots& et_bots() {
  static constexpr GameBots bots{study_et_map, make_et_tactics};
  return bots;
}

EtTactics::EtTactics(const std::shared_ptr<const nav::Graph>& graph, std::shared_ptr<const plan::Playbook> playbook)
    : playbook_(std::move(playbook)), plans_{TeamPlan(graph, et::axis), TeamPlan(graph, et::allies)} {}

Team EtTactics::attackers(const Level& level) const {
  return playbook_ ? playbook_->attackers : et::enemy_of(et::round_of(level).defender.value_or(et::axis));
}

TeamNeeds EtTactics::needs_of(const Level& level, Team team) {
  TeamNeeds needs{.attacks = team == attackers(level)};
  for (const std::shared_ptr<OpenJob>& open : plan_of(team).jobs.open()) {
    const Job& job = open->job;
    if (!job.is_main || needs.specialist || !level.alive(job.subject)) continue;
    needs.specialist =
        job.kind == JobKind::satchel ? et::PlayerClass::covert_ops : plan::class_admitted_by(level, job.subject);
  }
  return needs;
}

void EtTactics::complete(const Level& level, input::Join& request) {
  if (!request.team) request.team = et::smaller_team(level, {});
  if (!request.player_class.empty()) {
    request.user_info.push_back({std::string(fixed_class_key), request.player_class});
    return;
  }
  const Team team = *request.team;
  if (team != et::axis && team != et::allies) return;
  const ClassPick pick = pick_class(level, {}, team, needs_of(level, team));
  request.player_class = et::class_names.at(static_cast<std::size_t>(pick.player_class));
  request.main_weapon = et::name_of(pick.main_weapon);
}

void EtTactics::replan(const Level& level, const Surroundings& around) {
  const plan::Advice advice = playbook_ ? advice_for(*playbook_, level) : plan::Advice();
  const std::vector<et::Objective> objectives = et::objectives(level);
  for (const Team team : {et::axis, et::allies}) {
    TeamPlan& own = plan_of(team);
    own.ground.update(level);
    own.sightings.forget(level.now());
    const std::optional<Vec3> front = own.fronts().empty() ? std::nullopt : std::optional(own.fronts().front().point);
    own.jobs.update({level, around, situation_, own.ground, advice, objectives, team == attackers(level), front});
  }
  for (const Team team : {et::axis, et::allies}) {
    std::vector<Entity> members = bots_;
    std::erase_if(members, [&](Entity bot) { return et::team_of(level, bot) != team; });
    if (members.empty()) continue;
    plan_of(team).choose_fronts(level, situation_, plan_of(et::enemy_of(team)), team == attackers(level));
    std::erase_if(members, [&](Entity bot) { return !et::is_standing(level, bot); });
    plan_of(team).assign(level, members);
  }
}

void EtTactics::observe(const Level& level, Surroundings& around) {
  situation_.update(level, around);
  if (planned_at_ && level.now() >= *planned_at_ && level.now() - *planned_at_ < time_between_plans) return;
  planned_at_ = level.now();
  replan(level, around);
}

std::unique_ptr<Brain> EtTactics::make_brain(Entity player) {
  bots_.insert(std::ranges::upper_bound(bots_, player.slot, {}, &Entity::slot), player);
  planned_at_.reset();
  return make_et_brain(*this, player);
}

void EtTactics::dismiss(Entity bot) {
  if (const auto found = std::ranges::find(bots_, bot); found != bots_.end()) bots_.erase(found);
}

}  // namespace gentity::bots
