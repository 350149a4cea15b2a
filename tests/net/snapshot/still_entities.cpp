// A scene that keeps still entities sends the same bytes as one that reads every entity in every frame.
#include <gmock/gmock.h>

#include <random>

#include "engine/level/field_search.hpp"
#include "games/et/shown/lists.hpp"
#include "games/et/shown/numbers.hpp"
#include "gentity/gentity.hpp"
#include "net/q3/snapshot_writer.hpp"
#include "protocols/legacy/snapshot_source.hpp"
#include "protocols/openarena/snapshot_source.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

/// Props in heaps round a map's spawn points, a few players among them, and a mod's random changes to both.
class ChangingHeaps {
 public:
  static constexpr int clients = 3;

  ChangingHeaps(const Map& map, std::uint32_t seed) : level(open_level(map, {})), random_(seed) {
    level.run(1s);
    for (const Entity entity : level.entities()) {
      const std::string_view name = level.classname(entity);
      if (name == "info_player_deathmatch" || name.ends_with("spawn")) spots_.push_back(level.shared(entity).origin);
    }
    for (int client = 0; client < clients; ++client) {
      level.apply(input::Join{.client = client, .team = is_et() ? std::optional(Team::red) : std::nullopt});
    }
    for (int i = 0; i < 5000; ++i) props_.push_back(spawn_prop());
  }

  void play_frame() {
    level.frame();
    for (int i = 0; i < 40; ++i) change(props_[below(props_.size())]);
    const Entity player = level.player(static_cast<int>(below(clients)));
    level.player_state(player)->origin = place();
    level.player_state(player)->ground = props_[below(props_.size())];
  }

  Level level;

 private:
  [[nodiscard]] bool is_et() const { return level.map().game() == GameKind::et; }
  std::size_t below(std::size_t end) { return random_() % end; }

  /// Half are at the first spot. The grid is coarse, so that many are as near as each other.
  Vec3 place() {
    const auto step = [&](int count) {
      return 16 * (static_cast<float>(below(2 * count + 1)) - static_cast<float>(count));
    };
    const Vec3 spot = spots_.at(below(2) == 0 ? 0 : below(spots_.size()));
    return spot + Vec3{step(8), step(8), step(1)};
  }

  Entity spawn_prop() {
    const Entity prop = level.spawn("info_notnull", place());
    level.net(prop).model_index = below(10) == 0 ? 0 : level.model_index("models/prop.md3");
    level.net(prop).frame = static_cast<int>(prop.slot);
    if (below(10) == 0) level.shared(prop).box = grown({}, static_cast<float>(below(60)));
    if (below(10) == 0) level.shared(prop).contents = contents::water;
    level.link(prop);
    return prop;
  }

  void change(Entity& prop) {
    constexpr std::array flags{server_flag::no_client, server_flag::broadcast, server_flag::single_client,
                               server_flag::not_single_client};
    switch (below(14)) {
      case 0:
        level.free(prop);
        prop = spawn_prop();
        break;
      case 1: level.set_origin(prop, place()); break;
      case 2: level.link(prop); break;
      case 3: level.unlink(prop); break;
      case 4: level.shared(prop).server_flags ^= flags.at(below(flags.size())); break;
      case 5: level.shared(prop).contents ^= contents::water; break;
      case 6: level.net(prop).model_index = static_cast<int>(below(2)); break;
      case 7: level.add_event(prop, Event::general_sound, 1); break;
      case 8: level.temp_entity(place(), Event::general_sound, 1); break;
      case 9: level.net(prop).apos.type = below(2) == 0 ? TrajectoryType::linear : TrajectoryType::stationary; break;
      case 10:
        write_field(level, prop, {"net", "constant_light"},
                    [](const FieldValue&, const NumberRange&) { return FieldValue(std::int64_t{0x40ffffff}); });
        break;
      case 11:
        if (is_et()) et::fixed_number(level, prop);
        break;
      case 12:
        if (is_et()) et::add_sight_marker(level, {props_[below(props_.size())], prop});
        break;
      default: level.set_origin(prop, place()); level.link(prop);
    }
  }

  std::mt19937 random_;
  std::vector<Vec3> spots_;
  std::vector<Entity> props_;
};

template <class Source>
void expect_same_as_plain_walk(const Map& map, std::uint32_t seed) {
  ChangingHeaps heaps(map, seed);
  Source fast;
  Source plain;
  plain.state().scene.first_still_slot = UINT32_MAX;
  fast.change_map(heaps.level);
  plain.change_map(heaps.level);
  std::vector<std::array<std::unique_ptr<net::q3::SnapshotWriter>, 2>> writers;
  for (int client = 0; client < ChangingHeaps::clients; ++client) {
    writers.push_back({fast.state().make_writer(client), plain.state().make_writer(client)});
    ASSERT_TRUE(writers.back()[0]->gamestate(0) == writers.back()[1]->gamestate(0));
  }

  std::size_t most_left_out = 0;
  for (std::uint32_t sequence = 1; sequence <= 40; ++sequence) {
    heaps.play_frame();
    if (sequence == 30) heaps.level.restore(heaps.level.save());
    plain.state().scene.unsettled.reset();
    fast.update(heaps.level);
    plain.update(heaps.level);
    ASSERT_LT(fast.state().scene.entities().size(), plain.state().scene.entities().size() / 2);
    for (const auto& [ours, oracle] : writers) {
      const net::q3::SnapshotRequest request{.sequence = sequence, .now = heaps.level.now(), .unconfirmed = 400};
      ASSERT_TRUE(ours->snapshot(request) == oracle->snapshot(request)) << "snapshot " << sequence;
      ASSERT_EQ(ours->left_out().entities, oracle->left_out().entities) << "snapshot " << sequence;
      most_left_out = std::max(most_left_out, ours->left_out().entities);
      ours->acknowledge(sequence, true);
      oracle->acknowledge(sequence, true);
    }
  }
  EXPECT_GT(most_left_out, 1500) << "the search never had to pass over anything";
}

TEST(StillEntities, AreSentToOpenArenaAsByThePlainWalk) {
  NEEDS_OPENARENA();
  for (const std::uint32_t seed : {1, 2}) {
    expect_same_as_plain_walk<server::openarena::SnapshotSource>(Map::load(seed == 1 ? "oa_dm1" : "oasago2"), seed);
  }
}

TEST(StillEntities, AreSentToLegacyAsByThePlainWalk) {
  NEEDS_REFERENCE_DATA();
  const Map map = Map::load("karsiah_te2", {.data_folders = {reference_file("data/et/pk3")}});
  expect_same_as_plain_walk<server::legacy::SnapshotSource>(map, 3);
}

TEST(StillEntities, LeaveNoTraceInTheLevel) {
  NEEDS_OPENARENA();
  ChangingHeaps heaps(Map::load("oa_dm1"), 1);
  const std::uint64_t hash = heaps.level.hash();
  server::openarena::SnapshotSource source;
  source.change_map(heaps.level);
  ASSERT_NE(source.state().scene.still().slots().next(0), SlotSet::none);
  EXPECT_EQ(heaps.level.hash(), hash);
}

}  // namespace
}  // namespace gentity::test
