#include "games/arena/command.hpp"

#include <utility>

#include "engine/collision/space.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/player_rules.hpp"
#include "games/arena/accuracy.hpp"
#include "games/arena/items.hpp"
#include "games/arena/match.hpp"
#include "games/arena/modifiers.hpp"
#include "games/arena/player.hpp"
#include "games/arena/spawning.hpp"
#include "games/arena/spectator.hpp"
#include "games/arena/weapons/weapons.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr std::uint16_t attack_or_use = button::attack | button::use_holdable;

/// Runs one command of a client who is playing, like the original's `ClientThink_real`.
class PlayerCommandRunner {
 public:
  PlayerCommandRunner(Level& level, Entity player, Client& client)
      : level_(level),
        player_(player),
        client_(client),
        state_(client.state),
        life_(level.get<PlayerLife>(player)),
        record_(record_of(level, player)),
        settings_(arena_settings(level)) {}

  void play(Command command, int ms) {
    prepare(command);
    if (is_held_back(state_)) return look_around(command);
    const int events_before = state_.events.sequence;
    const MoveResult moved = move(command);

    NetState& net = *record_.net;
    if (state_.events.sequence != events_before) net.event_time = level_.now();
    player_state_to_net(level_, net, client_);
    send_extra_event(level_, player_, client_);
    if ((state_.flags & entity_flag::firing) == 0) life_.attack_held = false;

    // Shots leave from the truncated origin, and others' traces find the player there, as their clients predict.
    SharedState& shared = record_.shared;
    place_body(level_, player_, client_, net.pos.base);
    shared.box = moved.box;
    client_.water_level = moved.water_level;
    client_.water_type = moved.water_type;
    act_on_events(events_before);
    level_.link(player_);
    if (!life_.noclip) touch_triggers(level_, player_, client_);
    adopt_program_writes(level_, player_, client_);
    place_body(level_, player_, client_, state_.origin);
    for (std::size_t i = 0; i < moved.touched_count; ++i) call(level_, Callback::touch, moved.touched.at(i), player_);
    if (state_.events.sequence != events_before) net.event_time = level_.now();

    if (record_.health <= 0) return consider_respawn(command);
    for (life_.second_ms += ms; life_.second_ms >= 1000; life_.second_ms -= 1000) pass_second();
    if (has_rune(state_, powerup::ammo_regen)) regenerate_ammo(ms);
  }

 private:
  [[nodiscard]] bool is_locked() const { return (state_.move_flags & weapon_lock) != 0; }

  /// The whole command of a player whom a mod has frozen or made to spectate.
  void look_around(const Command& command) {
    hold_back(state_);
    move_player(space_of(level_), state_, command, move_options(level_, player_, mask::dead_solid));
    player_state_to_net(level_, *record_.net, client_);
    place_body(level_, player_, client_, state_.origin);
    if (state_.move_type == MoveType::freeze) return level_.link(player_);
    touch_triggers(level_, player_, client_);
    if (state_.move_type == MoveType::spectator) level_.unlink(player_);
  }

  void prepare(Command& command) {
    if (level_.now() > life_.award_until) state_.flags &= ~award_flags;
    const MoveType when_alive = life_.noclip           ? MoveType::noclip
                                : is_held_back(state_) ? state_.move_type
                                                       : MoveType::normal;
    state_.move_type = record_.health <= 0 ? MoveType::dead : when_alive;
    state_.gravity = to_int(player_gravity(level_, player_) * settings_.gravity_modifier);
    const double boost = has_rune(state_, powerup::scout) ? 1.5 : has(state_, powerup::haste) ? 1.3 : 1;
    constexpr double fastest = 2e9;
    state_.speed = static_cast<int>(std::clamp(to_int(player_speed(level_, player_)) * boost, -fastest, fastest));

    const bool steady = state_.ground && client_.water_level <= 1 && (state_.move_flags & move_flag::knockback) == 0;
    if (steady && life_.pushed_at + 500ms > level_.now()) life_.pusher = {};
    if (state_.weapon == weapon::hook && (command.buttons & button::attack) == 0) release_hook(level_, player_);
    if (std::exchange(life_.must_gesture, false)) command.buttons |= button::gesture;
    if (has(state_, powerup::invulnerability)) expand_if_alone();
  }

  void expand_if_alone() {
    if ((state_.move_flags & move_flag::invulnerability_expanded) != 0) return;
    const Bounds expanded = grown(invulnerability_box + record_.shared.origin, 1);
    const auto in_the_way = [&](Entity other) {
      return other != player_ && other.slot < max_clients && level_.health(other) > 0;
    };
    if (std::ranges::none_of(level_.entities_in(expanded, 0, role::pushable), in_the_way)) {
      state_.move_flags |= move_flag::invulnerability_expanded;
    }
  }

  MoveResult move(const Command& command) {
    const Contents solid = client_.is_bot() ? mask::player_solid | bot_clip : mask::player_solid;
    ArenaMoveOptions options =
        move_options(level_, player_, state_.move_type == MoveType::dead ? mask::dead_solid : solid);
    const bool swings = (command.buttons & (button::attack | button::talk)) == button::attack && !is_locked();
    if (state_.weapon == weapon::gauntlet && swings && state_.weapon_time <= 0) {
      options.gauntlet_hit = strike_with_gauntlet(level_, player_);
    }
    return move_player(space_of(level_), state_, command, options);
  }

  void act_on_events(int first) {
    constexpr int most_holdables = 16;
    const EventRing& ring = state_.events;
    for (int number = std::max(first, ring.sequence - 2); number < ring.sequence; ++number) {
      const Event event = ring.event(number);
      if (event == Event::fire_weapon) fire();
      if (fall_damage(event) != 0) hurt_by_fall(fall_damage(event));
      if (event > Event::use_item && event < Event::use_item + most_holdables) {
        use_holdable(level_, player_, static_cast<int>(event) - static_cast<int>(Event::use_item));
      }
    }
  }

  void fire() {
    count_shot(level_, player_, state_.weapon);
    fire_weapon(level_, player_);
  }

  void hurt_by_fall(int amount) {
    if (record_.net->type != EntityType::player || (settings_.dmflags & dmflag::no_falling_damage) != 0) return;
    life_.pain_muted_until = level_.now() + 200ms;
    level_.damage(player_, {.amount = amount, .means = Means::falling});
  }

  void consider_respawn(const Command& command) {
    const Time late = level_.now() - life_.respawn_time;
    const bool forced = game_type(level_).rounds.forced_respawns ||
                        (settings_.force_respawn > 0 && late > std::chrono::seconds(settings_.force_respawn));
    const bool is_due = late > 0ms && (forced || (command.buttons & attack_or_use) != 0);
    if (is_due && may_respawn(level_, player_)) respawn_player(level_, player_);
  }

  void pass_second() {
    const int full = has_rune(state_, powerup::guard)     ? state_.max_health / 2
                     : has(state_, powerup::regeneration) ? state_.max_health
                                                          : 0;
    const int health = record_.health;
    if (full == 0) {
      if (!is_locked()) settle_health();
      drain();
    } else if (health < 2 * full) {
      level_.set_health(player_,
                        health < full ? std::min(health + 15, full * 11 / 10) : std::min(health + 5, 2 * full));
      level_.add_event(player_, Event::powerup_regeneration);
    }
    if (state_.armor > state_.max_health && !is_locked()) --state_.armor;
  }

  /// A surplus runs down, and `g_regen` makes up for a lack.
  void settle_health() {
    const int health = record_.health;
    if (health > state_.max_health) return level_.set_health(player_, health - 1);
    const int regained = modifier_settings(level_).regeneration;
    if (regained > 0 && health > 0) level_.set_health(player_, std::min(health + regained, state_.max_health));
  }

  void drain() {
    const auto& drain_of = game_type(level_).rounds.drain;
    if (const int amount = drain_of && record_.health > 0 ? drain_of(level_, player_) : 0; amount > 0)
      level_.damage(player_, {.amount = amount, .flags = damage_flag::no_armor});
  }

  void regenerate_ammo(int ms) {
    struct AmmoRefill {
      int weapon, amount, period_ms, limit;
    };
    static constexpr auto refills = std::to_array<AmmoRefill>({{weapon::machinegun, 4, 1000, 50},
                                                               {weapon::shotgun, 1, 1500, 10},
                                                               {weapon::grenade, 1, 2000, 10},
                                                               {weapon::rocket, 1, 1750, 10},
                                                               {weapon::lightning, 5, 1500, 50},
                                                               {weapon::railgun, 1, 1750, 10},
                                                               {weapon::plasma, 5, 1500, 50},
                                                               {weapon::bfg, 1, 4000, 10},
                                                               {weapon::nailgun, 1, 1250, 10},
                                                               {weapon::prox, 1, 2000, 5},
                                                               {weapon::chaingun, 5, 1000, 100}});
    for (const AmmoRefill& refill : refills) {
      int& ammo = state_.ammo.at(refill.weapon);
      int& elapsed = life_.ammo_ms.at(refill.weapon);
      elapsed = ammo >= refill.limit || has_unlimited_ammo(state_, refill.weapon) ? 0 : elapsed + ms;
      if (elapsed < refill.period_ms) continue;
      elapsed %= refill.period_ms;
      ammo = std::min(ammo + refill.amount, refill.limit);
    }
  }

  Level& level_;
  Entity player_;
  Client& client_;
  PlayerState& state_;
  PlayerLife& life_;
  Record& record_;
  const ArenaSettings& settings_;
};

int fixed_slice_ms(const ArenaSettings& settings) {
  return settings.fixed_moves ? std::clamp(settings.fixed_move_ms, 8, 33) : 0;
}

void note_readiness(Client& client, ClientPersistent& persistent) {
  client.state.flags &= ~(entity_flag::talk | entity_flag::firing);
  const std::uint16_t pressed = client.command.buttons & ~std::exchange(persistent.buttons, client.command.buttons);
  if ((pressed & attack_or_use) != 0) persistent.ready_to_exit = true;
}

}  // namespace

ArenaMoveOptions move_options(const Level& level, Entity player, Contents mask) {
  const ArenaSettings& settings = arena_settings(level);
  return {.shared = {.pass = {player},
                     .mask = mask,
                     .fixed_slice_ms = fixed_slice_ms(settings),
                     .round_velocity = !settings.float_moves},
          .dmflags = settings.dmflags,
          .handling = &figures<HandlingFigures>(level)};
}

void run_command(Level& level, Entity player) {
  constexpr Time longest_command = 200ms;
  auto& client = level.get<Client>(player);
  auto& persistent = level.get<ClientPersistent>(player);
  const LevelClock& clock = clock_of(level);
  persistent.command_frame = clock.frames;

  // A client cannot move faster by claiming that more time has passed.
  Command command = client.command;
  command.time = std::clamp(command.time, clock.now - 1000ms, clock.now + 200ms);
  const Time length = command.time - client.state.command_time;
  if (length < 1ms && persistent.followed < 0) return;
  if (const Time slice{fixed_slice_ms(arena_settings(level))}; slice != 0ms) {
    command.time = (command.time + slice - 1ms) / slice * slice;
  }

  if (match_of(level).intermission_at) return note_readiness(client, persistent);
  if (client.team == Team::spectator || persistent.eliminated) {
    run_spectator_command(level, player, command);
  } else {
    PlayerCommandRunner(level, player, client)
        .play(command, static_cast<int>(std::min(length, longest_command).count()));
  }
  persistent.buttons = command.buttons;
}

}  // namespace gentity::arena
