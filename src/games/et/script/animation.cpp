#include "games/et/script/animation.hpp"

namespace gentity::et {
namespace {

/// What the fields for the first frame and the count hold.
constexpr int most_frames = 1023;

}  // namespace

bool is_animated_by_clients(const NetState& net) {
  return net.type == EntityType::game_model || net.type == EntityType::mover || net.type == EntityType::alarm_box ||
         net.type == EntityType::constructible_marker;
}

std::uint8_t frame_length(int rate) { return static_cast<std::uint8_t>(std::clamp(1000 / std::max(rate, 1), 1, 255)); }

void set_model_animation(NetState& net, const ScriptAnimation& animation, int offset) {
  net.legs_animation = static_cast<std::uint16_t>(std::clamp(animation.first, 0, most_frames));
  net.torso_animation = static_cast<std::uint16_t>(std::clamp(animation.count, 0, most_frames));
  net.weapon = frame_length(animation.rate);
  net.frame = offset;
}

void start_model_animation(Level& level, Entity entity, const ScriptAnimation& animation, int offset, bool once) {
  NetState& net = level.net(entity);
  if (!is_animated_by_clients(net)) {
    net.frame = animation.first + offset;
    return;
  }
  set_model_animation(net, animation, offset);
  net.client = once ? 1 : 0;
  ++level.add<NetExtras>(entity).animation_type;
}

void hold_model_animation(Level& level, Entity entity, const ScriptAnimation& animation, bool held) {
  NetState& net = level.net(entity);
  const bool runs = net.torso_animation != 0;
  if (!is_animated_by_clients(net) || held != runs) return;
  if (held) return step_animation(level, entity, animation);
  start_model_animation(level, entity, animation, std::max(net.frame - animation.first, 0), net.client != 0);
}

void step_animation(Level& level, Entity entity, const ScriptAnimation& animation) {
  const Time length = animation.rate > 0 ? std::max(1000ms / animation.rate, 1ms) : Time::max();
  const std::int64_t steps = (level.now() - animation.start) / length;
  NetState& net = level.net(entity);
  net.frame = static_cast<int>(animation.first + steps % std::max(animation.count, 1));
  if (is_animated_by_clients(net)) net.torso_animation = 0;
}

}  // namespace gentity::et
