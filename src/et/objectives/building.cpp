#include "et/objectives/building.hpp"

#include "core/text.hpp"
#include "et/entity_state.hpp"
#include "et/objectives/constructible.hpp"
#include "et/objectives/notice.hpp"
#include "et/objectives/objective_trigger.hpp"
#include "et/player.hpp"
#include "et/script/events.hpp"
#include "et/spawnflags.hpp"
#include "et/team.hpp"

namespace gentity::et {
namespace {

/// The game prices a stroke as if one came every 100 ms. They come twice as often.
constexpr float nominal_stroke_ms = 100;
/// The progress of a whole duration, and the point at which a stage counts as finished.
constexpr float whole_bar = 255;
constexpr float finished_at = 250;

constexpr Time pause_between_stages = 500ms;
constexpr Time decay_time = 30s;
constexpr Time decay_check_period = 100ms;
constexpr Time warning_period = 5s;

/// What the game leaves a player's work with, instead of the full health: any hit that counts destroys it.
constexpr int health_when_new = 0;
constexpr int health_when_rebuilt = 4;

float strokes_per_bar(const BuildFigures& figures) {
  return static_cast<float>(std::max(figures.duration, 1ms).count()) / nominal_stroke_ms;
}

Time stroke_cost(const Level& level, Entity engineer, const BuildFigures& figures) {
  const float per_stage = figures.charge_bars * static_cast<float>(full_charge(level, engineer).count());
  return Time(to_int(std::round(thrift_of(level, engineer) * per_stage / strokes_per_bar(figures))));
}

std::vector<Entity> companions_of(const Level& level, Entity self, const Constructible& site) {
  std::vector<Entity> companions;
  const auto* own = level.find<Track>(self);
  if (own == nullptr || own->name.empty()) return companions;
  for (const Entity entity : level.entities()) {
    const auto* track = level.find<Track>(entity);
    if (track == nullptr || entity == self || !equal_ignoring_case(track->name, own->name)) continue;
    // A mere model has no space to clear, and is left as the script has it.
    if (level.shared(entity).box == Bounds{}) continue;
    if (site.stage_count() == 1 || track->stage == site.stages_built + 1) companions.push_back(entity);
  }
  return companions;
}

/// Leaves it and its companions passable, and returns who and what is in their space.
std::vector<Entity> survey(Level& level, Entity self, const Constructible& site, Missiles missiles) {
  std::vector<Entity> pieces = site.companions;
  pieces.push_back(self);
  std::vector<Entity> in_the_way;
  for (const Entity piece : pieces) {
    if (!level.alive(piece)) continue;
    make_passable(level, piece);
    for (const Entity entity : stuck_in(level, piece, missiles)) {
      if (std::ranges::find(in_the_way, entity) == in_the_way.end()) in_the_way.push_back(entity);
    }
  }
  return in_the_way;
}

void warn_bystanders(Level& level, Entity self, Constructible& site) {
  const std::vector<Entity> in_the_way = survey(level, self, site, Missiles::not_needed);
  if (level.now() < site.next_warning) return;
  for (const Entity entity : in_the_way) {
    if (!is_player(level, entity)) continue;
    notify(level, entity, "Leave the construction area, or you will be crushed!");
    site.next_warning = level.now() + warning_period;
  }
}

void clear_the_site(Level& level, Entity self, const Constructible& site) {
  for (const Entity victim : survey(level, self, site, Missiles::included)) crush(level, self, victim);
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
  raise_event(level, self, ScriptEvent::decayed, stage);
  raise_event(level, self, ScriptEvent::failed);
  if (!level.alive(self)) return;
  if (site.stages_built > 0) show_stage(level, self, site.stage_models.at(site.stages_built - 1));
  set_state(level, self, EntityState::normal);
  if (site.stages_built == 0) reset_construction(level, self);
}

/// The game looks every 100 ms from the stage's first stroke. This sleeps until the look that would find it stale.
void watch_for_decay(Level& level, Entity self, const Constructible& site) {
  const Time past_a_check = (level.now() + decay_time - site.begun_at) % decay_check_period;
  level.think(self, decay, decay_time + (decay_check_period - past_a_check) % decay_check_period);
}

void lay_out_next_stage(Level& level, Entity self, Constructible& site) {
  site.companions = companions_of(level, self, site);
  show_stage(level, self, site.stage_models.at(site.stages_built));
}

void begin_stage(Level& level, Entity self, Constructible& site, Entity engineer) {
  const std::string stage = site.stage_name(site.stages_built + 1);
  site.begun_at = level.now();
  log_deed(level, "build", self, engineer, stage);
  set_state(level, self, EntityState::under_construction);
  raise_event(level, self, ScriptEvent::buildstart, stage);
  if (!level.alive(self) || site.complete()) return;
  level.temp_entity(level.shared(engineer).origin, Event::general_sound, level.sound_index("sound/world/build.wav"));
  lay_out_next_stage(level, self, site);
}

void finish_stage(Level& level, Entity self, Constructible& site, Entity builder, int health) {
  const int stage = std::min(site.stages_built + 1, site.stage_count());
  log_deed(level, "built", self, builder, site.stage_name(stage));
  clear_the_site(level, self, site);
  if (!level.alive(self)) return;
  site.progress = 0;
  site.stages_built = stage;
  level.set_health(self, health);
  add_skill_points(level, builder, Skill::engineering, level.get<BuildFigures>(self).build_points);
  if (const auto* objective = level.find<ObjectiveTrigger>(site.trigger)) add_score(level, builder, objective->score);

  set_state(level, self, EntityState::normal);
  if (!level.alive(self)) return;
  level.set(self, Trait::damageable, !has_flag(level, self, Constructible::invulnerable));
  raise_event(level, self, ScriptEvent::built, site.stage_name(stage));
  update_indicators(level, site.trigger);
}

void stroke(Level& level, Entity self, Constructible& site, Entity engineer) {
  const auto& figures = level.get<BuildFigures>(self);
  const Time cost = stroke_cost(level, engineer, figures);
  if (!has_charge(level, engineer, cost)) return;
  spend_charge(level, engineer, cost);

  if (site.progress == 0) {
    if (site.worked_at && level.now() < *site.worked_at + pause_between_stages) return;
    begin_stage(level, self, site, engineer);
    if (!level.alive(self) || site.complete()) return;
  }
  site.worked_at = level.now();
  site.progress += whole_bar / strokes_per_bar(figures);
  if (site.progress >= finished_at) {
    level.cancel_think(self);
    return finish_stage(level, self, site, engineer, site.was_destroyed ? health_when_rebuilt : health_when_new);
  }
  watch_for_decay(level, self, site);
  warn_bystanders(level, self, site);
}

}  // namespace

void declare_building(Registry& registry) { registry.add("construction_decays", decay); }

float thrift_of(const Level& level, Entity engineer) {
  return skill_level(level, engineer, Skill::engineering) >= 3 ? 0.66F : 1;
}

bool build_here(Level& level, Entity engineer) {
  const auto* objective = level.find<ObjectiveTrigger>(building_site_at(level, engineer));
  if (objective == nullptr) return false;
  Entity own = objective->target;
  Entity rival = objective->rival_target;
  if (team_of(level, own) != team_of(level, engineer)) std::swap(own, rival);

  auto* site = level.find<Constructible>(own);
  if (site == nullptr || team_of(level, own) != team_of(level, engineer)) return false;
  const auto* rival_site = level.find<Constructible>(rival);
  if (site->stage_count() == 0 || site->complete() || (rival_site != nullptr && rival_site->started())) return false;
  stroke(level, own, *site, engineer);
  return true;
}

void construct(Level& level, Entity self) {
  auto* site = level.find<Constructible>(self);
  if (site == nullptr) return;
  if (site->stage_count() == 0) {
    return level.warn(self, "construct-too-early",
                      "cannot be constructed before it has set itself up, 200 ms into the level");
  }
  if (!site->complete()) lay_out_next_stage(level, self, *site);
  finish_stage(level, self, *site, {}, level.get<BuildFigures>(self).health);
}

}  // namespace gentity::et
