#include "games/et/weapons/falling_bombs.hpp"

namespace gentity::et {
namespace {

/// How long clients take to fade a plane out after its last bomb.
constexpr Time plane_fades_for = 5s;

void release_bomb(Level& level, Entity self) {
  level.shared(self).server_flags |= server_flag::broadcast;
  launch(level, self, Missile(level.get<Missile>(self)), Trajectory(level.net(self).pos));
}

void remove_plane(Level& level, Entity self) { level.free(self); }

void drop_next_bomb(Level& level, Entity plane, BombingPass& pass) {
  constexpr float least_dive = 10;
  constexpr float dive_spread = 10;
  const Vec3 aim = pass.start + pass.step * static_cast<float>(pass.dropped++);
  if (pass.aborted) return;
  const Time delay = random_time(level, 0ms, pass.time_spread);
  const Vec3 from = aim + Vec3{random_offset(level, pass.scatter), random_offset(level, pass.scatter), 0};
  // Part of the line may lie beyond the map's walls.
  if (level.map().trace({.start = from, .end = from, .mask = missile_mask}).start_solid) return;
  const Entity bomb = level.spawn("air strike", from);
  if (!level.alive(bomb)) return;
  level.net(bomb).apos.base = {least_dive + level.random().unit() * dive_spread, level.net(plane).apos.base.y, 0};
  drop_from_sky(level, bomb, pass.bomb, Weapon::aerial_bomb, delay);
}

void fly_plane(Level& level, Entity self) {
  auto& pass = level.get<BombingPass>(self);
  NetState& net = level.net(self);
  if (net.time < 0ms) {
    net.time = net.time2 = 0ms;
    level.add_event(self, Event::global_sound, built_in_sound::plane);
  }
  const auto next_drop = [&] { return net.pos.time + pass.dropped * pass.interval; };
  while (pass.dropped < pass.bombs && next_drop() <= level.now()) drop_next_bomb(level, self, pass);
  if (pass.dropped < pass.bombs) return level.think_at(self, next_drop());
  net.time = level.now();
  net.time2 = level.now() + plane_fades_for;
  level.think(self, remove_plane, plane_fades_for);
}

}  // namespace

void FallingBomb::declare(Fields& fields) {
  fields.state("caller", blast.caller);
  fields.state("team", blast.team);
  fields.state("damage", blast.damage);
  fields.state("radius", blast.radius);
  fields.state("means", blast.means);
  fields.state("direct_damage", direct_damage);
  fields.state("fall_time", fall_time);
}

void BombingPass::declare(Fields& fields) {
  fields.state("bomb", bomb);
  fields.state("start", start);
  fields.state("step", step);
  fields.state("interval", interval);
  fields.state("bombs", bombs);
  fields.state("scatter", scatter);
  fields.state("time_spread", time_spread);
  fields.state("aborted", aborted);
  fields.state("dropped", dropped);
}

void declare_planes(Registry& registry) {
  registry.add("bomb.release", release_bomb);
  registry.add("plane.remove", remove_plane);
  registry.add({.name = "air_strike_plane",
                .help = "A plane that drops the bombs of one pass.",
                .shape = Shape::runtime,
                .parts = {part<BombingPass>},
                .think = fly_plane});
}

void drop_from_sky(Level& level, Entity self, const FallingBomb& bomb, Weapon weapon, Time delay) {
  const Vec3 from = level.shared(self).origin;
  const Trace drop = level.trace({.start = from, .end = from - Vec3{0, 0, longest_drop}, .mask = mask::solid});
  const float speed = std::max(std::trunc((from.z - drop.end.z) / to_seconds(std::max(bomb.fall_time, Time(1)))), 1.0F);
  level.add<Missile>(self) = {.parent = bomb.blast.caller,
                              .passing = world_entity,
                              .clip_mask = missile_mask,
                              .damage = bomb.direct_damage,
                              .splash_damage = bomb.blast.damage,
                              .splash_radius = bomb.blast.radius,
                              .means = bomb.blast.means,
                              .splash_means = bomb.blast.means};
  level.add<TeamOwner>(self).team = bomb.blast.team;
  NetState& net = level.net(self);
  net.weapon = static_cast<std::uint8_t>(weapon);
  net.team = static_cast<std::uint8_t>(bomb.blast.team);
  net.pos = {.type = TrajectoryType::linear, .time = level.now() + delay, .base = from, .delta = {0, 0, -speed}};
  if (const PlayerState* caller = level.player_state(bomb.blast.caller)) net.client = caller->client;
  if (delay <= 0ms) return release_bomb(level, self);
  level.think(self, release_bomb, delay);
}

void send_plane(Level& level, const BombingPass& pass, Time delay) {
  const Entity plane = level.spawn("air_strike_plane", pass.start);
  if (!level.alive(plane)) return;
  level.get<BombingPass>(plane) = pass;
  NetState& net = level.net(plane);
  net.type = EntityType::plane;
  net.weapon = static_cast<std::uint8_t>(Weapon::aerial_bomb);
  net.team = static_cast<std::uint8_t>(pass.bomb.blast.team);
  net.pos = {.type = TrajectoryType::linear,
             .time = level.now() + delay,
             .base = truncated(pass.start),
             .delta = truncated(pass.step * (1 / to_seconds(std::max(pass.interval, Time(1)))))};
  net.apos.base.y = std::trunc(angles_of(pass.step).y);
  net.time = net.time2 = -1ms;
  level.shared(plane).server_flags |= server_flag::broadcast;
  level.link(plane);
  level.think(plane, delay);
}

void play_support_reply(Level& level, Entity caller, Event event, SupportReply reply) {
  const PlayerState* listener = level.player_state(caller);
  const Entity answer = listener != nullptr ? level.temp_entity({}, event) : Entity{};
  if (!answer) return;
  level.add<NetExtras>(answer) = {.density = static_cast<int>(reply), .effect1 = 1};
  SharedState& shared = level.shared(answer);
  shared.server_flags |= server_flag::broadcast | server_flag::single_client;
  shared.single_client = static_cast<std::uint8_t>(listener->client);
}

}  // namespace gentity::et
