#include "games/et/objectives/building.hpp"

#include <utility>

#include "engine/core/text.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/notice.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/player.hpp"
#include "games/et/players/readout.hpp"
#include "games/et/players/rewards.hpp"
#include "games/et/remote_deeds.hpp"
#include "games/et/script/events.hpp"
#include "games/et/spawnflags.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// The game prices a stroke as if one came every 100 ms. They come twice as often.
constexpr float nominal_stroke_ms = 100;
/// The progress that a whole `duration` of strokes adds, and the progress at which a stage is finished.
constexpr float whole_bar = 255;
constexpr float finished_at = 250;

constexpr Time pause_between_stages = 500ms;
constexpr Time decay_time = 30s;
constexpr Time decay_check_period = 100ms;
constexpr Time warning_period = 5s;

/// The game gives a player's construction this health instead of the full one, so any hit that counts destroys it.
constexpr int health_when_new = 0;
constexpr int health_when_rebuilt = 4;

float strokes_per_bar(const ConstructibleStats& stats) {
  return static_cast<float>(std::max(stats.duration, 1ms).count()) / nominal_stroke_ms;
}

Time stroke_cost(const Level& level, Entity engineer, const ConstructibleStats& stats) {
  const float per_stage = stats.charge_bars * static_cast<float>(full_charge(level, engineer).count());
  const float scale = skill_level(level, engineer, Skill::engineering) >= 3 ? 0.66F : 1;
  return Time(to_int(std::round(scale * per_stage / strokes_per_bar(stats))));
}

std::vector<Entity> companions_of(const Level& level, Entity self, const Constructible& site, int stage) {
  std::vector<Entity> companions;
  const auto* own = level.find<TrackKeys>(self);
  if (own == nullptr || own->name.empty()) return companions;
  for (const Entity entity : level.entities()) {
    const auto* track = level.find<TrackKeys>(entity);
    if (track == nullptr || entity == self || !equal_ignoring_case(track->name, own->name)) continue;
    // An entity with no box has no space to clear, so it keeps the state that the script gave it.
    const bool is_ghost = models_join_construction(level) && level.classname(entity) == "misc_gamemodel";
    if (level.shared(entity).box == Bounds{} && !is_ghost) continue;
    if (site.stage_count() == 1 || track->stage == stage) companions.push_back(entity);
  }
  return companions;
}

/// Makes the constructible and its companions non-solid, and returns the entities inside them.
std::vector<Entity> clear_contents_and_find_stuck(Level& level, Entity self, const Constructible& site,
                                                  MissileSearch missiles) {
  std::vector<Entity> pieces = site.companions;
  pieces.push_back(self);
  std::vector<Entity> in_the_way;
  for (const Entity piece : pieces) {
    if (!level.alive(piece)) continue;
    make_passable(level, piece);
    if (!level.alive(piece) || level.shared(piece).box == Bounds{}) continue;
    for (const Entity entity : stuck_in(level, piece, missiles)) {
      if (std::ranges::find(in_the_way, entity) == in_the_way.end()) in_the_way.push_back(entity);
    }
  }
  return in_the_way;
}

void warn_bystanders(Level& level, Entity self, Constructible& site) {
  const std::vector<Entity> in_the_way = clear_contents_and_find_stuck(level, self, site, MissileSearch::not_needed);
  if (level.now() < site.next_warning) return;
  for (const Entity entity : in_the_way) {
    if (!is_player(level, entity)) continue;
    notify(level, entity, "Leave the construction area, or you will be crushed!");
    site.next_warning = level.now() + warning_period;
  }
}

void clear_the_site(Level& level, Entity self, const Constructible& site) {
  for (const Entity victim : clear_contents_and_find_stuck(level, self, site, MissileSearch::included))
    crush(level, self, victim);
  if (!level.alive(self)) return;
  for (const Entity entity : level.entities_in(level.shared(self).link.bounds, contents::corpse)) {
    const NetState* net = level.find_net(entity);
    if (net == nullptr || net->type != EntityType::missile) continue;
    const auto weapon = static_cast<Weapon>(net->weapon);
    if (weapon == Weapon::dynamite || weapon == Weapon::satchel) level.free(entity);
  }
}

void decay(Level& level, Entity self) {
  auto& site = level.get<Constructible>(self);
  if (site.progress == 0) return;
  const std::string stage = site.stage_name(site.stages_built + 1);
  site.progress = 0;
  site.worked_at = level.now();
  level.log("decayed", self, stage);
  level.temp_entity(center(level.shared(self).link.bounds), Event::construction_decayed);
  raise_event(level, self, ScriptEvent::decayed, stage);
  raise_event(level, self, ScriptEvent::failed);
  if (!level.alive(self)) return;
  if (site.stages_built > 0) show_stage(level, self, site.stage_models.at(site.stages_built - 1));
  set_state(level, self, EntityState::normal);
  if (site.stages_built == 0) reset_construction(level, self);
}

/// The game checks for decay every 100 ms from the stage's first stroke. This schedules only the check that would find
/// it.
void watch_for_decay(Level& level, Entity self, const Constructible& site) {
  const Time past_a_check = (level.now() + decay_time - site.begun_at) % decay_check_period;
  level.think(self, decay, decay_time + (decay_check_period - past_a_check) % decay_check_period);
}

void lay_out_stage(Level& level, Entity self, Constructible& site, int stage) {
  site.companions = companions_of(level, self, site, stage);
  show_stage(level, self, site.stage_models.at(stage - 1));
}

/// Returns false if the `buildstart` handler has finished the stage or removed the constructible.
bool begin_stage(Level& level, Entity self, Constructible& site, Entity engineer) {
  const std::string stage = site.stage_name(site.stages_built + 1);
  site.begun_at = level.now();
  site.beginning = true;
  log_done_by(level, "build", self, engineer, stage);
  set_state(level, self, EntityState::under_construction);
  raise_event(level, self, ScriptEvent::buildstart, stage);
  if (!level.alive(self) || !std::exchange(site.beginning, false)) return false;
  if (level.alive(engineer)) level.add_event(engineer, Event::general_sound, built_in_sound::building);
  center_print(level, engineer, "Constructing...", 1);
  lay_out_stage(level, self, site, site.stages_built + 1);
  return true;
}

void finish_stage(Level& level, Entity self, int stage, Entity builder, int health) {
  auto& site = level.get<Constructible>(self);
  log_done_by(level, "built", self, builder, site.stage_name(stage));
  clear_the_site(level, self, site);
  if (!level.alive(self)) return;
  site.progress = 0;
  site.beginning = false;
  site.stages_built = stage;
  if (is_player(level, builder)) show_job_done(level, builder);
  level.set_health(self, health);
  if (!pays_for_each_stroke(level)) {
    earn(level, builder, {Skill::engineering, level.get<ConstructibleStats>(self).build_points, "constructing"});
  }
  if (const auto* objective = level.find<ObjectiveTrigger>(site.trigger))
    add_objective_points(level, builder, objective->score);

  set_state(level, self, EntityState::normal);
  if (!level.alive(self)) return;
  level.set(self, Trait::damageable, !has_flag(level, self, Constructible::invulnerable));
  raise_event(level, self, ScriptEvent::built, site.stage_name(stage));
  update_indicators(level, site.trigger);
  raise_deed(level, DeedKind::build, builder, self);
}

void apply_stroke(Level& level, Entity self, Constructible& site, Entity engineer) {
  const auto& stats = level.get<ConstructibleStats>(self);
  const Time cost = stroke_cost(level, engineer, stats);
  if (!has_charge(level, engineer, cost)) return;
  spend_charge(level, engineer, cost);

  if (site.progress == 0) {
    if (site.worked_at && level.now() < *site.worked_at + pause_between_stages) return;
    if (!begin_stage(level, self, site, engineer)) return;
  }
  if (pays_for_each_stroke(level)) {
    constexpr float for_trying = 0.01F;
    earn(level, engineer,
         {Skill::engineering, stats.build_points / strokes_per_bar(stats) + for_trying, "constructing"});
  }
  site.worked_at = level.now();
  site.progress += whole_bar / strokes_per_bar(stats);
  if (site.progress >= finished_at) {
    level.cancel_think(self);
    return finish_stage(level, self, site.stages_built + 1, engineer,
                        site.was_destroyed ? health_when_rebuilt : health_when_new);
  }
  watch_for_decay(level, self, site);
  warn_bystanders(level, self, site);
}

/// `construct` with no stage begun links the entity like a finished one, but invisible and not solid.
void construct_no_stage(Level& level, Entity self) {
  level.warn(self, "construct-no-stage", "has stages, and `construct` builds nothing until an engineer has begun one");
  set_state(level, self, EntityState::normal);
  if (!level.alive(self)) return;
  take_contents_away(level, self);
  level.net(self).model_index = 0;
  level.link(self);
}

}  // namespace

void declare_building(Registry& registry) { registry.add("construction_decays", decay); }

bool needs_one_stroke(const Level& level, Entity construction) {
  const auto* site = level.find<Constructible>(construction);
  const auto* stats = level.find<ConstructibleStats>(construction);
  return site != nullptr && stats != nullptr && site->progress + whole_bar / strokes_per_bar(*stats) >= finished_at;
}

Entity construction_to_build(const Level& level, Entity trigger, Team team) {
  const auto* objective = level.find<ObjectiveTrigger>(trigger);
  if (objective == nullptr) return {};
  Entity own = objective->target;
  Entity rival = objective->rival_target;
  if (team_of(level, own) != team) std::swap(own, rival);

  const auto* site = level.find<Constructible>(own);
  if (site == nullptr || team_of(level, own) != team) return {};
  const auto* rival_site = level.find<Constructible>(rival);
  if (site->stage_count() == 0 || site->complete() || (rival_site != nullptr && rival_site->started())) return {};
  return own;
}

bool build_at(Level& level, Entity trigger, Entity engineer) {
  if (is_counting_down(level)) return false;
  const Entity own = construction_to_build(level, trigger, team_of(level, engineer));
  if (own) apply_stroke(level, own, level.get<Constructible>(own), engineer);
  return static_cast<bool>(own);
}

bool build_here(Level& level, Entity engineer) {
  return build_at(level, construction_trigger_at(level, engineer), engineer);
}

Time stage_time(const Level& level, Entity construction) {
  return level.get<ConstructibleStats>(construction).duration / 2;
}

bool build_objective(Level& level, Entity construction) {
  auto* site = level.find<Constructible>(construction);
  if (site == nullptr || site->stage_count() == 0 || site->complete()) return false;
  if (const auto* objective = level.find<ObjectiveTrigger>(site->trigger)) {
    const auto* rival =
        level.find<Constructible>(objective->target == construction ? objective->rival_target : objective->target);
    if (rival != nullptr && rival->started()) return false;
  }
  const CallScope nested(level);
  lay_out_stage(level, construction, *site, site->stages_built + 1);
  // As for an engineer, the stage becomes solid by leaving this state, which crushes what is inside.
  set_state(level, construction, EntityState::under_construction);
  finish_stage(level, construction, site->stages_built + 1, {}, level.get<ConstructibleStats>(construction).health);
  return true;
}

void construct(Level& level, Entity self) {
  auto* site = level.find<Constructible>(self);
  if (site == nullptr) return;
  if (site->stage_count() == 0) {
    return level.warn(self, "construct-too-early",
                      "cannot be constructed before it has set itself up, 200 ms into the level");
  }
  const int begun = std::min(site->stages_built + (site->progress > 0 || site->beginning ? 1 : 0), site->stage_count());
  const int stage = site->stage_count() == 1 ? 1 : begun;
  if (stage == 0) return construct_no_stage(level, self);
  if (!site->complete()) lay_out_stage(level, self, *site, stage);
  finish_stage(level, self, stage, {}, level.get<ConstructibleStats>(self).health);
}

}  // namespace gentity::et
