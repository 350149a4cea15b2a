#include "plan/search/simulator.hpp"

#include <zstd.h>

#include "engine/collision/space.hpp"
#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/digest.hpp"
#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "games/et/classes/activation.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/player.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/team.hpp"
#include "plan/search/deed_list.hpp"
#include "plan/search/puppets.hpp"

namespace gentity::plan {
namespace {

/// A step that has not settled by then is left as it is, for a `wait` to go on with.
constexpr Time longest_reaction = 240s;
constexpr Time longest_escort = std::chrono::minutes(30);
constexpr Time longest_timer = std::chrono::minutes(60);
/// Some handlers run only after the round has ended.
constexpr Time after_the_round = 30s;
constexpr Time between_composite_parts = 20s;
constexpr int most_strokes = 2400;
/// What has more health than this is not meant to be destroyed, and gets one hit of `token_damage`.
constexpr int most_health_to_destroy = 5000;
constexpr int token_damage = 100;

}  // namespace

Snapshot::Snapshot(const Level& level) {
  const std::string bytes = level.save();
  size_ = bytes.size();
  std::string packed(ZSTD_compressBound(size_), '\0');
  const std::size_t length = ZSTD_compress(packed.data(), packed.size(), bytes.data(), size_, 1);
  if (ZSTD_isError(length) != 0) throw std::bad_alloc();
  packed_ = packed.substr(0, length);
}

void Snapshot::restore_into(Level& level) const {
  std::string bytes(size_, '\0');
  if (ZSTD_decompress(bytes.data(), size_, packed_.data(), packed_.size()) != size_) throw std::bad_alloc();
  level.restore(bytes);
}

Simulator::Simulator(const Model& model) : model_(model), level_(model.start().clone()), watcher_(model) {
  event_logger_of(level_) = EventLogger([this](const LogEvent& event) { watcher_.hear(event); });
}

void Simulator::load(const Snapshot& snapshot, const std::optional<Deed>& held) {
  snapshot.restore_into(level_);
  diagnostic_log_of(level_) = {};
  watcher_.begin(level_);
  held_ = held;
  vehicle_ = held ? vehicle_of(level_, model_.index, held->subject) : Entity{};
  landed_ = level_.now();
}

StepTrace Simulator::take_trace() {
  StepTrace trace = std::move(watcher_.trace);
  trace.diagnostics.assign(level_.diagnostics().begin(), level_.diagnostics().end());
  const std::optional<GameOutcome> outcome = rules_of(level_).outcome(level_);
  trace.reaction = std::max((outcome ? outcome->time : watcher_.last_change()) - landed_, 0ms);
  return trace;
}

void Simulator::frame() {
  if (held_) do_deed(*held_, true);
  level_.frame();
  watcher_.look();
  constexpr int frames_between_looks = 4;
  if (vehicle_ && clock_of(level_).frames % frames_between_looks == 0) look_for_collision();
}

/// Looks for a standing objective in a column through the middle of the vehicle, from above its wheels to its top.
void Simulator::look_for_collision() {
  constexpr float half_width = 16;
  constexpr float wheel_height = 24;
  if (!level_.alive(vehicle_) || !is_moving(level_, vehicle_)) return;
  watcher_.trace.driven = level_.now() - landed_;
  if (!held_ || watcher_.trace.drove_through) return;
  const SharedState& body = level_.shared(vehicle_);
  const Bounds column =
      Bounds{{-half_width, -half_width, body.box.mins.z + wheel_height}, {half_width, half_width, body.box.maxs.z}} +
      body.origin;
  for (const Entity other : level_.entities_in(column, contents::solid)) {
    const Entity trigger = et::objective_trigger_of(level_, other);
    const bool is_of_enemy =
        et::is_constructible(level_, other)
            ? et::team_of(level_, other) == et::enemy_of(held_->team)
            : level_.alive(trigger) && et::is_defended_by(level_, trigger, et::enemy_of(held_->team));
    if (is_of_enemy && level_.has(other, Trait::damageable) &&
        space_of(level_).in_contact(column, level_.shared(other))) {
      watcher_.trace.drove_through = {vehicle_, other};
    }
  }
}

bool Simulator::run_until_settled(Time limit, const WindowVisitor& visit) {
  watcher_.look();
  for (Time end = level_.now() + limit;; frame()) {
    const std::optional<GameOutcome> outcome = rules_of(level_).outcome(level_);
    for (const Window& window : visit && !outcome ? watcher_.take_windows() : std::vector<Window>()) {
      if (visit(window)) return false;
    }
    if (outcome) end = outcome->time + after_the_round;
    if (watcher_.is_settled()) return true;
    if (level_.now() >= end) {
      watcher_.trace.settled = outcome.has_value();
      return true;
    }
  }
}

bool Simulator::settle(const WindowVisitor& visit) {
  if (held_) {
    if (!run_until_settled(longest_escort, visit)) return false;
    watcher_.trace.held = std::max(watcher_.last_change() - landed_, 0ms);
    held_.reset();
    watcher_.stir();
  }
  return run_until_settled(longest_reaction, visit);
}

void Simulator::perform(const Deed& deed) {
  const Time began = level_.now();
  if (deed.kind == DeedKind::escort) vehicle_ = vehicle_of(level_, model_.index, deed.subject);
  // The fuse is not sat out, since a second player can plant while the first does something else.
  const Time fuse = deed.kind == DeedKind::dynamite ? least_duration(level_, deed) : 0ms;
  do_deed(deed, false);
  if (deed.is_held()) held_ = deed;
  landed_ = level_.now();
  watcher_.trace.work += landed_ - began + fuse;
  watcher_.stir();
}

bool Simulator::interrupt(const Race& race) {
  for (const Time lands = level_.now() + race.delay; level_.now() < lands && watcher_.is_open(race.window);) frame();
  if (!watcher_.is_open(race.window) || !is_possible(level_, race.deed)) return false;
  do_deed(race.deed, true);
  if (race.deed.is_held()) {
    held_ = race.deed;
    vehicle_ = vehicle_of(level_, model_.index, race.deed.subject);
  }
  watcher_.stir();
  return true;
}

Entity Simulator::actor_of(const Deed& deed) const {
  if (deed.kind == DeedKind::take) return free_carrier(level_, deed.team);
  return deed.is_by_carrier() ? carrier_of(level_, deed.via) : puppet_of(level_, deed.team);
}

/// A deed that `is_prepared` has had all but its last moment done beforehand.
void Simulator::do_deed(const Deed& deed, bool is_prepared) try {
  switch (deed.kind) {
    case DeedKind::touch:
    case DeedKind::stand:
    case DeedKind::escort:
    case DeedKind::take:
    case DeedKind::deliver: return touch_from_afar(level_, deed.subject, actor_of(deed));
    case DeedKind::activate: et::activate(level_, deed.subject, actor_of(deed)); return;
    case DeedKind::destroy:
      return attack(deed, et::lightest_weapon_against(level_, deed.subject, actor_of(deed)).value_or(Means::dynamite));
    case DeedKind::dynamite:
    case DeedKind::defuse:
      et::report_planted(level_, deed.subject, deed.via);
      if (!is_prepared && !watcher_.trace.handlers.empty()) run_until_settled(between_composite_parts, nullptr);
      return deed.kind == DeedKind::defuse ? et::report_defused(level_, deed.subject) : attack(deed, Means::dynamite);
    case DeedKind::build: return build(deed, is_prepared);
    case DeedKind::let_decay: return let_decay(deed);
    case DeedKind::mount:
      et::raise_event(level_, deed.subject, et::ScriptEvent::mg42, "mount");
      run_until_settled(between_composite_parts, nullptr);
      return et::raise_event(level_, deed.subject, et::ScriptEvent::mg42, "unmount");
    case DeedKind::drop_and_leave:
    case DeedKind::drop_and_retake:
    case DeedKind::recover: return drop(deed);
    case DeedKind::wait: return wait(deed);
    case DeedKind::clock: run_out_clock(level_); return frame();
    case DeedKind::leave: return held_.reset();
  }
} catch (const CallError& error) {
  report_call_error(level_, deed.subject, error);
}

void Simulator::build(const Deed& deed, bool is_prepared) {
  const Entity engineer = actor_of(deed);
  const int stages = level_.get<et::Constructible>(deed.subject).stages_built;
  bool has_begun = false;
  for (int stroke = 0; stroke < most_strokes && is_possible(level_, deed); ++stroke) {
    et::fill_charge(level_, engineer);
    et::build_at(level_, deed.via, engineer);
    const auto* site = level_.find<et::Constructible>(deed.subject);
    // A script may reset a construction as soon as it is built, so the end shows in the progress too.
    if (site == nullptr || site->stages_built != stages || (has_begun && site->progress == 0)) return;
    if (!is_prepared || !has_begun) frame();
    has_begun = level_.alive(deed.subject) && site->progress > 0;
  }
}

void Simulator::let_decay(const Deed& deed) {
  const auto has_progress = [&] {
    const auto* site = level_.find<et::Constructible>(deed.subject);
    return site != nullptr && site->progress > 0;
  };
  et::fill_charge(level_, actor_of(deed));
  et::build_at(level_, deed.via, actor_of(deed));
  run_until_settled(between_composite_parts, nullptr);
  if (!has_progress() || level_.next_think(deed.subject) == 0ms) return;
  watcher_.trace.work += level_.next_think(deed.subject) - level_.now();
  level_.think(deed.subject, 1ms);
  frame();
}

void Simulator::attack(const Deed& deed, Means means) {
  const Entity attacker = actor_of(deed);
  const auto hit = [&](int amount) {
    level_.damage(deed.subject, {.amount = amount, .attacker = attacker, .inflictor = attacker, .means = means});
  };
  if (!level_.alive(deed.subject)) return;
  if (level_.health(deed.subject) > most_health_to_destroy && !et::objective_trigger_of(level_, deed.subject))
    return hit(token_damage);
  // One hit runs only one `pain` handler, so each threshold gets a hit of its own.
  std::set<int, std::greater<>> thresholds;
  if (const et::ScriptBlock* block = et::script_status(level_, deed.subject).block) {
    for (const et::ScriptHandler& handler : block->handlers) {
      if (handler.event != et::ScriptEvent::pain) continue;
      thresholds.insert(handler.parameter.empty() ? level_.health(deed.subject) : leading_int(handler.parameter));
    }
  }
  for (const int threshold : thresholds) {
    if (!level_.alive(deed.subject) || threshold < 2 || threshold > level_.health(deed.subject)) continue;
    hit(level_.health(deed.subject) - threshold + 1);
    frame();
  }
  if (level_.alive(deed.subject)) hit(std::max(level_.health(deed.subject), 1));
}

void Simulator::drop(const Deed& deed) {
  const Entity carrier = carrier_of(level_, deed.via);
  et::drop_objective(level_, carrier);
  const std::vector<Entity> copies = et::carriers_and_dropped_copies(level_, deed.via);
  if (copies.empty() || level_.player_state(copies.back()) != nullptr) return;
  const Entity copy = copies.back();
  if (level_.alive(deed.via)) level_.set_origin(copy, level_.shared(deed.via).origin);
  level_.link(copy);
  run_until_settled(between_composite_parts, nullptr);
  if (!level_.alive(copy)) return;
  if (deed.kind != DeedKind::drop_and_leave) {
    return touch_from_afar(level_, copy, deed.kind == DeedKind::recover ? actor_of(deed) : carrier);
  }
  watcher_.trace.work += level_.next_think(copy) - level_.now();
  level_.think(copy, 1ms);
  frame();
}

void Simulator::wait(const Deed& deed) {
  const Time latest = level_.now() + longest_timer;
  if (deed.subject != world_entity) {
    const Time due = std::min(model_.long_timer_of(level_, deed.subject).value_or(0ms), latest);
    while (level_.now() < due) frame();
    return;
  }
  const std::uint64_t before = model_.clock_key(level_);
  while (before != 0 && level_.now() < latest && model_.clock_key(level_) == before &&
         !rules_of(level_).outcome(level_))
    frame();
}

}  // namespace gentity::plan
