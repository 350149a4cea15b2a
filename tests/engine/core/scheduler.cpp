#include "engine/core/scheduler.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>
#include <utility>

namespace gentity {
namespace {

RC_GTEST_PROP(SlotSet, AgreesWithAnOrderedSet, ()) {
  const auto any_slot =
      rc::gen::oneOf(rc::gen::inRange(0U, 200U), rc::gen::resize(100, rc::gen::inRange(0U, 600'000U)));
  SlotSet set;
  std::set<std::uint32_t> plain;
  for (const std::uint32_t slot : *rc::gen::container<std::vector<std::uint32_t>>(any_slot)) {
    if (plain.insert(slot).second) {
      set.insert(slot);
    } else {
      plain.erase(slot);
      set.erase(slot);
    }
    for (const std::uint32_t from : {0U, slot, slot + 1, *any_slot}) {
      const auto next = plain.lower_bound(from);
      RC_ASSERT(set.next(from) == (next == plain.end() ? SlotSet::none : *next));
    }
  }
}

/// Entities that do nothing but come due, driven as a level drives them.
class Sleepers {
 public:
  static constexpr std::uint32_t count = 100;

  explicit Sleepers(Time start) : now_(start), pool_(start, false) {}

  void set_deadline(std::uint32_t slot, Time delay) {
    pool_[slot].next_think = now_ + delay;
    scheduler_.wake_by(slot, pool_[slot], now_ + delay, now_);
  }

  [[nodiscard]] std::vector<std::uint32_t> due_by_plain_scan(Time step) const {
    std::vector<std::uint32_t> due;
    for (std::uint32_t slot = 0; slot < count; ++slot) {
      if (pool_[slot].next_think != 0ms && pool_[slot].next_think <= now_ + step) due.push_back(slot);
    }
    return due;
  }

  std::vector<std::uint32_t> advance(Time step) {
    scheduler_.advance(now_, now_ + step, pool_);
    now_ += step;
    std::vector<std::uint32_t> due;
    for (auto slot = scheduler_.next_awake(0); slot != SlotSet::none; slot = scheduler_.next_awake(slot + 1)) {
      scheduler_.let_sleep(slot);
      ++turns;
      Record& record = pool_[slot];
      if (record.next_think > now_) {
        scheduler_.wake_by(slot, record, record.next_think, now_);
      } else if (std::exchange(record.next_think, 0ms) != 0ms) {
        due.push_back(slot);
      }
    }
    return due;
  }

  int turns = 0;

 private:
  Time now_;
  EntityPool pool_;
  Scheduler scheduler_;
};

RC_GTEST_PROP(Scheduler, WakesWhatAPlainScanFindsDue, ()) {
  const auto up_to = [](std::int64_t most) { return *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, most)); };
  Sleepers sleepers(100'000ms + Time(up_to(std::int64_t{1} << 33)));
  for (int frame = 0; frame < 60; ++frame) {
    for (auto changes = up_to(4); changes > 0; --changes) {
      sleepers.set_deadline(up_to(Sleepers::count), Time(up_to(*rc::gen::element(200, 9000, 30'000)) - 50));
    }
    const Time step(1 + up_to(1000));
    const std::vector<std::uint32_t> expected = sleepers.due_by_plain_scan(step);
    RC_ASSERT(sleepers.advance(step) == expected);
  }
}

TEST(Scheduler, MeetsADeadlineDaysAwayWithFewTurns) {
  constexpr Time delay = std::chrono::hours(48) + 1ms;
  Sleepers sleepers(0ms);
  sleepers.set_deadline(7, delay);
  Time elapsed = 1s;
  while (sleepers.advance(1s).empty() && elapsed < 2 * delay) elapsed += 1s;
  EXPECT_EQ(elapsed, std::chrono::hours(48) + 1s);
  EXPECT_LE(sleepers.turns, 13);
}

}  // namespace
}  // namespace gentity
