// Whole rounds on real maps, beside the real game's recordings of the same deeds.
#include "support/et/walkthrough.hpp"

#include <gmock/gmock.h>

#include "games/et/round.hpp"
#include "games/et/script/events.hpp"
#include "gentity/et/team.hpp"
#include "gentity/gentity.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

std::string archive_of(const std::string& name) { return reference_file("data/et/pk3/" + name + ".pk3"); }

/// The lines of `first` that `second` lacks.
std::string only_in(const std::vector<std::string>& first, const std::vector<std::string>& second) {
  std::vector<std::string> lines;
  std::ranges::set_difference(first, second, std::back_inserter(lines));
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

void expect_allied_win(const Level& level) {
  EXPECT_TRUE(et::round_of(level).ended);
  EXPECT_EQ(et::round_of(level).winner, et::allies);
}

void expect_as_recorded(const Map& map, const Walkthrough& recorded) {
  Chronicle chronicle;
  Level level = open_level(map, {.event_log = chronicle.listener()});
  auto arrival = recorded.arrivals.begin();
  for (WalkthroughPlayer player(recorded); !player.finished(level);) {
    player.play_frame(level, &chronicle);
    for (; arrival != recorded.arrivals.end() && arrival->time <= level.now(); ++arrival) {
      const auto is_there = [&](Entity mover) { return length(level.shared(mover).origin - arrival->origin) < 0.1F; };
      ASSERT_TRUE(std::ranges::any_of(et::script_named(level, arrival->script_name), is_there))
          << arrival->script_name << " has not arrived at " << arrival->time.count() << "; before that, missing:\n"
          << only_in(recorded.milestones, chronicle.milestones());
    }
  }
  const std::vector<std::string> ours = chronicle.milestones();
  EXPECT_TRUE(ours == recorded.milestones) << "missing:\n"
                                           << only_in(recorded.milestones, ours) << "not recorded:\n"
                                           << only_in(ours, recorded.milestones);
  expect_allied_win(level);
}

std::uint64_t final_hash(Level& level, WalkthroughPlayer player) {
  while (!player.finished(level)) player.play_frame(level);
  expect_allied_win(level);
  return level.hash();
}

class RecordedRound : public testing::TestWithParam<const char*> {};

TEST_P(RecordedRound, HasEveryMilestoneAtItsTime) {
  NEEDS_REFERENCE_DATA();
  expect_as_recorded(Map::load(archive_of(GetParam()), {.edition = Edition::v2_60}), read_walkthrough(GetParam()));
}

TEST_P(RecordedRound, EndsTheSameWithoutSleepAndWithALog) {
  NEEDS_REFERENCE_DATA();
  const Map map = Map::load(archive_of(GetParam()), {.edition = Edition::v2_60});
  const Walkthrough recorded = read_walkthrough(GetParam());
  Level usual = open_level(map);
  Level sleepless = open_level(map, {.event_log = [](const LogEvent& /*event*/) {}, .sleep = false});
  EXPECT_EQ(final_hash(usual, WalkthroughPlayer(recorded)), final_hash(sleepless, WalkthroughPlayer(recorded)));
}

INSTANTIATE_TEST_SUITE_P(Maps, RecordedRound, testing::Values("karsiah_te2", "erdenberg_t2", "supply"),
                         [](const auto& map) { return std::string(map.param); });

TEST(RecordedRoundFromSource, ErdenbergHasEveryMilestoneAtItsTime) {
  NEEDS_REFERENCE_DATA();
  const Map source = Map::load(reference_file("data/et/source/erdenberg_t2.map.gz").native(),
                               {.data_folders = {archive_of("erdenberg_t2")}, .edition = Edition::v2_60});
  expect_as_recorded(source, read_walkthrough("erdenberg_t2"));
}

TEST(SavedRound, GoesOnFromTheMiddleOfAnEscortToTheSameEnd) {
  NEEDS_REFERENCE_DATA();
  const Map map = Map::load(archive_of("supply"), {.edition = Edition::v2_60});
  const Walkthrough recorded = read_walkthrough("supply");
  Level level = open_level(map);
  WalkthroughPlayer player(recorded);
  while (level.now() < 90'150ms) player.play_frame(level);
  ASSERT_TRUE(player.escorting());
  ASSERT_NE(level.instant_velocity(et::script_named(level, recorded.vehicle).at(0)), Vec3{});

  Level restored = open_level(map);
  restored.restore(level.save());
  EXPECT_EQ(final_hash(level, player), final_hash(restored, player));
}

TEST(RoundLog, TracesTheFallOfAnObjectiveBackToItsArming) {
  NEEDS_REFERENCE_DATA();
  std::vector<std::pair<std::uint64_t, std::string>> events{{}};
  std::uint64_t last = 0;
  Level level = open_level(Map::load(archive_of("erdenberg_t2"), {.edition = Edition::v2_60}),
                           {.event_log = [&](const LogEvent& event) {
                             events.emplace_back(event.cause, event.kind);
                             if (event.kind == "round_end") last = event.id;
                           }});
  const Walkthrough recorded = read_walkthrough("erdenberg_t2");
  final_hash(level, WalkthroughPlayer(recorded));

  std::vector<std::string> chain;
  for (; last != 0; last = events[last].first) chain.push_back(events[last].second);
  EXPECT_THAT(chain, testing::IsSupersetOf({"round_end", "script", "use", "explode", "armed"}));
}

}  // namespace
}  // namespace gentity::test
