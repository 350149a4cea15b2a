// Vehicles that push players, as ET: Legacy was seen to do it.
#include "games/et/script/events.hpp"
#include "probe.hpp"
#include "workshop.hpp"

namespace gentity::et {
namespace {

/// A frame is its time, the vehicle's x, and each player's x and health.
void expect_as_observed(std::string_view name) {
  const Probe probe(name);
  const nlohmann::json& frames = probe.observed().at("frames");
  Workshop shop(probe.map());
  const int players = static_cast<int>(frames.front().size()) - 2;
  for (int client = 0; client < players; ++client) {
    shop.join(client, allies, {frames.front().at(2 + client).at(0).get<float>(), probe_start.y, probe_start.z});
    shop.keys[client] = {};
  }
  shop.play(3500ms);

  // The probe does not say when the vehicle was started, so its first position sets the clock.
  const Entity vehicle = shop.named("x");
  raise_event(shop.level, vehicle, ScriptEvent::trigger, "go");
  for (int i = 0; i < 10 && shop.level.shared(vehicle).origin.x < frames.front().at(1).get<float>(); ++i) {
    shop.play(50ms);
  }
  const Time offset = shop.level.now() - Time(frames.front().at(0).get<int>());
  for (const nlohmann::json& frame : frames) {
    SCOPED_TRACE(frame.dump());
    shop.play(Time(frame.at(0).get<int>()) + offset - shop.level.now());
    EXPECT_EQ(shop.level.shared(vehicle).origin.x, frame.at(1).get<float>());
    for (int client = 0; client < players; ++client) {
      const Entity player = shop.level.player(client);
      EXPECT_EQ(shop.level.player_state(player)->origin.x, frame.at(2 + client).at(0).get<float>());
      EXPECT_EQ(shop.level.health(player), frame.at(2 + client).at(1).get<int>());
    }
  }
}

TEST(PushProbes, AVehiclePushesOnePlayer) {
  NEEDS_REFERENCE_DATA();
  expect_as_observed("push-one");
}

TEST(PushProbes, AVehiclePushesTwoPlayersInARow) {
  NEEDS_REFERENCE_DATA();
  expect_as_observed("push-two");
}

TEST(PushProbes, TheOrderOfClientNumbersDoesNotMatter) {
  NEEDS_REFERENCE_DATA();
  expect_as_observed("push-two-swapped");
}

}  // namespace
}  // namespace gentity::et
