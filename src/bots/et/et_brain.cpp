#include "bots/et/et_brain.hpp"

#include <fmt/core.h>

#include "bots/et/approach.hpp"
#include "bots/et/arms.hpp"
#include "bots/et/combat.hpp"
#include "bots/et/et_tactics.hpp"
#include "bots/et/guard.hpp"
#include "bots/et/support.hpp"
#include "bots/et/work.hpp"
#include "bots/goal_pursuit.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/match/format.hpp"
#include "games/et/movement/stance.hpp"
#include "games/et/weapons/inventory.hpp"
#include "gentity/et/match.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

/// What holding a post is worth, against a mod's goals.
constexpr int priority_of_a_post = 20;
/// A wounded bot gives up, and one that is of no use kills itself, this long before the wave.
constexpr Time just_before_wave = 1500ms;
constexpr Time time_to_get_clear = 4s;
/// A bot that follows a mod's goal leaves its job to the others for this long.
constexpr Time job_left_for = 1s;
/// A bot that has had nowhere to go for this long is trapped.
constexpr Time longest_trapped = 12s;

bool is_wave_near(const Turn& turn) {
  return et::format_of(turn.level).has_waves && et::respawns_left(turn.level, turn.player) != 0 &&
         et::next_wave_time(turn.level, turn.self.team) - turn.now < just_before_wave;
}

/// A map may have a trigger a little below its floor, which is given the chance to end the fall.
bool has_fallen_out(const Turn& turn) {
  constexpr float depth = 1600;
  return turn.self.origin.z < turn.terrain.graph->survey.floor_of_map - depth;
}

/// What a bot forgets when it dies.
struct Life {
  Steering steering;
  std::optional<Work> work;
  Approach approach;
  Guard guard;
  Support support;
  Thrower thrower;
  Traffic traffic;
  GoalPursuit pursuit;
  std::optional<Vec3> watched;
  bool sprints = false;
  Time moved_at{};  ///< When it last had a way to where it wanted to go.
  Vec3 moved_from;
};

class EtBrain final : public Brain {
 public:
  EtBrain(EtTactics& tactics, Entity player) : tactics_(tactics), player_(player) {}
  ~EtBrain() override { tactics_.dismiss(player_); }
  EtBrain(const EtBrain&) = delete;
  EtBrain& operator=(const EtBrain&) = delete;

  void begin_life(const Turn& turn) override {
    life_ = {.moved_at = turn.now};
    life_.approach.begin(turn, tactics_.plan_of(turn.self.team));
  }

  void decide(const Turn& core_turn, Intent& intent) override {
    const EtTurn turn{core_turn, intent, life_.steering, tactics_.situation(), tactics_.plan_of(core_turn.self.team)};
    const Entity last_enemy = intent.enemy;
    intent = {.doing = std::move(intent.doing)};
    life_.steering.push.reset();
    life_.steering.hurries = false;
    prepare_next_life(turn);
    if (!turn.self.is_alive) return;

    const Contact* enemy = turn.senses.most_pressing(turn.self.origin, last_enemy);
    if (enemy != nullptr && length(enemy->origin - turn.self.origin) > farthest_fight) enemy = nullptr;
    if (enemy != nullptr) turn.plan.sightings.report(*enemy, turn.now);
    const bool presses_on = choose_errand(turn, enemy);
    const bool is_mounted = et::is_mounted(turn.level, turn.player);
    const bool is_working = intent.activity == Activity::working;
    if (!is_working && !presses_on && !is_mounted && life_.thrower.step(turn, enemy)) return;
    if (enemy != nullptr && (!is_working || must_drop_tool(turn, *enemy))) {
      fight(turn, *enemy, presses_on || marches_on(turn, *enemy));
    } else if (!intent.weapon && !is_mounted) {
      ready_gun(turn);
      watch_nests(turn);
    }
    hold_rocket_steady(turn);
    if (is_mounted) consider_leaving_gun(turn, enemy);
    if (!is_mounted) give_way(turn);
    if (has_fallen_out(turn)) intent.console.emplace_back("kill");
    pace_sprint(turn);
    give_up_if_useless(turn);
  }

  void amend(const Turn& turn, Command& command) override {
    if (!turn.self.is_alive) {
      // Until the wave is due, a medic may come.
      command.up = et::is_wounded(turn.level, turn.player) && is_wave_near(turn) ? 127 : 0;
    } else if (life_.steering.push && !turn.runner.is_committed()) {
      const float yaw = short_to_angle(static_cast<std::int16_t>(command.angles[1] + turn.state.delta_angles[1]));
      const Vec3 wish = normalized(flat(*life_.steering.push - turn.self.origin));
      nav::press_keys(command, {.wish = wish, .up = command.up}, axes_of({0, yaw, 0}).forward);
    }
  }

 private:
  static constexpr float farthest_fight = 2600;

  /// Steers the bot as if there were no enemy. Returns whether it must not stop for one.
  bool choose_errand(const EtTurn& turn, const Contact* enemy) {
    std::shared_ptr<OpenJob> open = turn.plan.job_of(player_);
    if (life_.work && life_.work->has_charge_out()) open = life_.work->open();
    if (!open) life_.work.reset();
    if (open && (!life_.work || life_.work->open() != open)) {
      life_.work.emplace(open);
      life_.guard = {};
      turn.forget_route();
    }
    if (flees_dynamite(turn)) return true;

    const int priority = open ? open->job.priority : priority_of_a_post;
    const bool is_urgent = priority >= urgent_priority || (open && life_.work->has_charge_out());
    const bool may_stray = enemy == nullptr && !is_urgent && !et::is_mounted(turn.level, player_);
    if (may_stray && life_.support.step(turn, open && open->job.is_main && needs_engineer(open->job.kind)))
      return false;
    if (const BotGoal* goal = life_.pursuit.choose(turn); goal != nullptr && goal->priority >= priority) {
      if (std::exchange(life_.steering.destination, {&life_.pursuit}).errand != &life_.pursuit)
        life_.pursuit.interrupt();
      turn.plan.reserve(player_, goal->priority, turn.now + job_left_for);
      turn.intent.enemy = life_.pursuit.pursue(turn, turn.intent);
      return goal->priority >= urgent_priority;
    }
    if (is_urgent) life_.approach.end();
    if ((!open || open->job.is_main) && life_.approach.step(turn)) return false;
    if (!open) {
      life_.guard.step(turn);
      return false;
    }
    life_.work->step(turn);
    if (turn.intent.activity == Activity::working) turn.plan.keep_on_job(player_);
    return open->job.kind == JobKind::deliver || life_.work->has_charge_out();
  }

  /// A bot that comes into view of a place where an enemy has lain in wait has its gun on it.
  void watch_nests(const EtTurn& turn) {
    constexpr float farthest = 1600;
    if (turn.intent.activity != Activity::travelling || turn.intent.look_at) return;
    if (turn.now % 250ms < turn.span) {
      life_.watched.reset();
      for (const Sighting& nest : turn.plan.sightings.nests()) {
        if (length(nest.eye - turn.self.eye) < farthest * turn.skill.judgement && turn.eyes.has_line_to(nest.eye))
          life_.watched = nest.eye;
      }
    }
    turn.intent.look_at = life_.watched;
  }

  /// The defuser stays for as long as there is a chance.
  bool flees_dynamite(const EtTurn& turn) {
    constexpr float margin = 40;
    const Level& level = turn.level;
    for (const Entity dynamite : turn.situation.dynamite) {
      const std::optional<Time> left = turn.known_fuse(dynamite);
      if (!left || *left > time_to_get_clear) continue;
      const Vec3 origin = level.shared(dynamite).origin;
      const float safe = blast_radius_of(level, dynamite) + margin;
      const float distance = length(origin - turn.self.origin);
      if (distance > safe + 2 * margin) continue;
      if (life_.work && life_.work->open()->job.subject == dynamite && distance < 2 * margin) continue;
      turn.report(Activity::travelling, "get clear of dynamite", dynamite, origin);
      if (!turn.get_away({&life_, static_cast<int>(dynamite.slot)}, origin, safe))
        turn.intent.footwork = Footwork::stand;
      return true;
    }
    return false;
  }

  /// A bot that has begun with a tool goes on until it is hit. One that has not deals with a near enemy first.
  [[nodiscard]] bool must_drop_tool(const EtTurn& turn, const Contact& enemy) const {
    constexpr float near = 1000;
    if (life_.work && life_.work->has_charge_out()) return false;
    if (life_.work && fuse_left(turn.level, life_.work->open()->job.subject).value_or(Time::max()) < 9s) return false;
    const bool has_begun = et::weapon_info(et::held_by(turn.state)).damage == 0;
    return has_begun ? turn.senses.was_hurt_within(700ms, turn.now) : length(enemy.origin - turn.self.origin) < near;
  }

  /// Whether the job is worth more than a duel with this enemy.
  [[nodiscard]] bool marches_on(const EtTurn& turn, const Contact& enemy) const {
    constexpr float too_near = 400;
    if (!life_.work) return false;
    const Job& job = life_.work->open()->job;
    const bool is_fetching =
        job.kind == JobKind::take && length(life_.work->open()->site.point - turn.self.origin) < 500;
    return is_fetching || ((job.priority >= urgent_priority || job.kind == JobKind::escort) &&
                           length(enemy.origin - turn.self.origin) > too_near);
  }

  void consider_leaving_gun(const EtTurn& turn, const Contact* enemy) {
    const Level& level = turn.level;
    const Entity gun = et::mounted_gun(level, player_);
    bool stays = false;
    if (et::rides_vehicle(level, player_)) {
      stays = life_.work && life_.work->open()->job.vehicle == gun && !turn.senses.contacts().empty();
    } else if (life_.guard.gun() == gun && life_.steering.destination.errand != &life_) {
      const Contact* latest = enemy != nullptr ? enemy : turn.senses.latest();
      stays =
          latest == nullptr || !turn.senses.was_hurt_within(1s, turn.now) || gun_bears_on(level, gun, latest->chest);
    }
    if (stays) return;
    turn.tap(button::activate);
    life_.guard.leave_post();
  }

  void give_way(const EtTurn& turn) {
    const std::optional<Vec3> aside = life_.traffic.detour(turn, turn.intent.activity, tactics_.jams);
    if (!aside) return;
    turn.intent.footwork = Footwork::stand;
    life_.steering.push = nav::flat_distance(*aside, turn.self.origin) > 12 ? aside : std::nullopt;
  }

  /// Some stamina is kept for when it matters.
  void pace_sprint(const EtTurn& turn) {
    const int stamina = turn.level.get<et::Stance>(player_).stamina;
    const int reserve = life_.steering.hurries || turn.intent.enemy ? 0 : et::full_stamina / 3;
    life_.sprints = stamina > reserve + (life_.sprints ? 500 : et::full_stamina / 5);
    const bool has_far_to_go =
        turn.runner.status() == nav::Runner::Status::running && turn.runner.seconds_left() > 1.5F;
    if (life_.sprints && has_far_to_go && turn.intent.footwork == Footwork::travel && !turn.runner.is_committed())
      turn.intent.buttons |= button::sprint;
  }

  /// A bot that is trapped, has no rounds left, or has the wrong class for the team's only job, respawns.
  void give_up_if_useless(const EtTurn& turn) {
    constexpr float some_way = 200;
    if (turn.intent.activity != Activity::travelling || length(turn.self.origin - life_.moved_from) > some_way) {
      life_.moved_at = turn.now;
      life_.moved_from = turn.self.origin;
    }
    if (turn.now % 500ms >= turn.span || turn.intent.enemy || !is_wave_near(turn)) return;
    const Level& level = turn.level;
    const bool is_trapped = turn.now - life_.moved_at > longest_trapped;
    const bool is_spent = !life_.work && et::weapon_info(best_gun(level, player_)).is(et::weapon_trait::knife);
    const auto& own = level.get<et::ClientPersistent>(player_);
    const auto needs_next_class = [&](const std::shared_ptr<OpenJob>& open) {
      const auto is_fit = [&](const Presence& mate) {
        return mate.team == turn.self.team && is_fit_for(level, open->job, mate.player);
      };
      return open->job.is_main && !open->job.stand && std::ranges::none_of(turn.around.players, is_fit);
    };
    const bool is_miscast = own.next_class != own.player_class && !life_.work &&
                            std::ranges::any_of(turn.plan.jobs.open(), needs_next_class);
    if (is_trapped || is_spent || is_miscast) turn.intent.console.emplace_back("kill");
  }

  void prepare_next_life(const EtTurn& turn) {
    const Level& level = turn.level;
    if (turn.now < next_choice_ && next_choice_ - turn.now <= 5s) return;
    next_choice_ = turn.now + (turn.self.is_alive ? 5s : 1s);
    const auto& own = level.get<et::ClientPersistent>(player_);
    if (own.spawn_area != turn.plan.spawn_area())
      turn.intent.console.push_back(fmt::format("setspawnpt {}", turn.plan.spawn_area()));
    if (user_info_of(level, player_, fixed_class_key)) return;
    const ClassPick pick = pick_class(level, player_, turn.self.team, tactics_.needs_of(level, turn.self.team));
    if (pick.player_class == own.next_class) return;
    turn.intent.console.push_back(fmt::format(
        "class {} {}", et::class_names.at(static_cast<std::size_t>(pick.player_class)), et::name_of(pick.main_weapon)));
  }

  EtTactics& tactics_;
  Entity player_;
  Life life_;
  Time next_choice_{};
};

}  // namespace

std::unique_ptr<Brain> make_et_brain(EtTactics& tactics, Entity player) {
  return std::make_unique<EtBrain>(tactics, player);
}

}  // namespace gentity::bots
