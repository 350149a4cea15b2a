#include "engine/core/part_store.hpp"

#include <gtest/gtest.h>

#include <random>

#include "engine/core/pool.hpp"

namespace gentity {
namespace {

struct Tally {
  static constexpr std::string_view part_name = "tally";

  int count = 0;

  void declare(Fields& fields) { fields.state("count", count); }
};

TEST(PartStore, TheWorldsTableFindsWhatItsListDoes) {
  // There are more types than the table has places, so that many share one.
  std::vector<std::string> names(600);
  Definitions definitions;
  for (std::size_t i = 0; i < names.size(); ++i) {
    names[i] = "tally " + std::to_string(i);
    PartType type = part<Tally>;
    type.name = Symbol(names[i]);
    Registry(definitions).add(type);
  }
  EntityPool pool(0ms, false);
  PartStore parts(definitions, pool.records());
  Record& world = pool[pool.occupy(world_entity.slot).slot];
  Record& other = pool[pool.allocate(0ms).slot];

  std::mt19937 dice(1);
  for (const unsigned added : {500, 0, 20, 200}) {
    for (unsigned i = 0; i < added; ++i) {
      for (Record* record : {&other, &world}) parts.add(*record, static_cast<std::uint16_t>(1 + dice() % names.size()));
    }
    parts.retire(other);
    unsigned found = 0;
    for (const std::string& name : names) {
      const auto hash = static_cast<std::uint32_t>(Symbol(name).hash);
      const void* listed = detail::find_part(world, hash);
      ASSERT_EQ(detail::find_world_part(pool.records(), world, hash), listed) << name;
      found += listed != nullptr ? 1 : 0;
    }
    EXPECT_GE(found, added / 2);
    parts.retire(world);
    parts.recycle();
  }
}

}  // namespace
}  // namespace gentity
