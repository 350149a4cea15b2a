#include "fuzz/exercise.hpp"

#include "fuzz/invariants.hpp"

namespace gentity::fuzz {
namespace {

constexpr int loading_frames = 8;
constexpr std::size_t most_visits = 24;
constexpr int closing_frames = 10;

/// The game may have dropped a client.
void step(Level& level, std::uint16_t buttons) {
  for (const int client : {0, 1}) {
    const PlayerState* player = level.player_state(level.player(client));
    if (player == nullptr) continue;
    const auto weapon = static_cast<std::uint8_t>(player->weapon);
    const Command command{.time = level.next_frame_time(), .buttons = buttons, .weapon = weapon, .forward = 40};
    level.apply(input::Move{client, command});
  }
  level.frame();
}

void visit(Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  const Vec3 place = shared.origin + center(shared.box);
  const bool in_reach = overlap(grown({}, 1e6F), {place, place});
  if (level.player(0) && in_reach) level.apply(input::Place{0, place});
  step(level, button::activate);
  if (level.alive(entity)) level.apply(input::Use{entity, level.player(0)});
  for (const int amount : {1, 5000}) {
    if (level.alive(entity)) level.apply(input::Damage{entity, amount, level.player(0), Means::dynamite});
  }
}

}  // namespace

void exercise(Level& level) {
  for (int frame = 0; frame < loading_frames; ++frame) level.frame();
  if (!level.player(0)) level.apply(input::Join{.client = 0, .team = Team::blue});
  if (!level.player(1)) level.apply(input::Join{.client = 1, .team = Team::red});

  std::vector<Entity> entities = level.entities();
  std::erase_if(entities, [&](Entity entity) { return level.classname(entity) == "bodyque"; });
  entities.resize(std::min(entities.size(), most_visits));
  for (const Entity entity : entities) {
    if (level.alive(entity) && entity.slot >= max_clients) visit(level, entity);
  }
  for (int frame = 0; frame < closing_frames; ++frame) step(level, button::attack);
  check_invariants(level);
}

}  // namespace gentity::fuzz
