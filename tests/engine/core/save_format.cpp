#include "engine/core/save_format.hpp"

#include <gtest/gtest.h>

#include "gentity/diagnostic.hpp"

namespace gentity {
namespace {

struct Inner {
  std::string text;
  Entity entity;

  bool operator==(const Inner&) const = default;
  void declare(Fields& fields) {
    fields.state("text", text);
    fields.state("entity", entity);
  }
};

struct Everything {
  bool flag = true;
  std::int8_t small = 1;
  std::uint64_t wide = 1;
  float real = 1;
  Time time{1};
  Bounds box{{1, 1, 1}, {}};
  std::array<int, 3> fixed{1, 1, 1};
  std::vector<Inner> list{{"default"}};
  std::optional<Vec3> present;
  std::optional<int> absent = 1;
  std::vector<std::optional<int>> gaps;

  bool operator==(const Everything&) const = default;
  void declare(Fields& fields) {
    fields.state("flag", flag);
    fields.state("small", small);
    fields.state("wide", wide);
    fields.state("real", real);
    fields.state("time", time);
    fields.state("box", box);
    fields.state("fixed", fixed);
    fields.state("list", list);
    fields.state("present", present);
    fields.state("absent", absent);
    fields.state("gaps", gaps);
  }
};

/// A later version of `Everything`: members dropped, reordered and added.
struct Later {
  Time time{};
  int added = 42;
  float real = 0;

  void declare(Fields& fields) {
    fields.state("time", time);
    fields.state("added", added);
    fields.state("real", real);
  }
};

Everything sample() {
  return {false,
          -5,
          ~std::uint64_t{0},
          0.1F,
          Time(1LL << 40),
          {{}, {1, 2, 3}},
          {7, 0, -70'000},
          {{std::string("a\0b", 3), {9, 3}}, {}},
          Vec3{},
          std::nullopt,
          {std::nullopt, 4, std::nullopt}};
}

std::string saved(Everything value) {
  SaveWriter writer(SaveWriter::Keep::bytes);
  writer.state("root", value);
  return std::move(writer).finish();
}

template <class T>
T restored(const std::string& bytes) {
  T value;
  SaveReader reader(bytes);
  reader.state("root", value);
  return value;
}

TEST(SaveFormat, EveryKindOfMemberComesBack) { EXPECT_EQ(restored<Everything>(saved(sample())), sample()); }

TEST(SaveFormat, FieldsGoByNameSoAnOldSaveStillOpens) {
  const auto later = restored<Later>(saved(sample()));
  EXPECT_EQ(later.time, sample().time);
  EXPECT_EQ(later.real, sample().real);
  EXPECT_EQ(later.added, 42);
}

TEST(SaveFormat, AnyDamageIsRefused) {
  const std::string whole = saved(sample());
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] ^= 0x10;
    EXPECT_THROW(restored<Everything>(flipped), InputError) << i;
    EXPECT_THROW(restored<Everything>(whole.substr(0, i)), InputError) << i;
  }
}

TEST(SaveFormat, TheHashSeesEveryChangeButTheSignOfZero) {
  const auto hash_with = [](float real) {
    Everything value{.real = real};
    SaveWriter writer(SaveWriter::Keep::hash_only);
    writer.state("root", value);
    return writer.hash();
  };
  EXPECT_NE(hash_with(1), hash_with(std::nextafter(1.0F, 2.0F)));
  EXPECT_EQ(hash_with(0.0F), hash_with(-0.0F));
}

}  // namespace
}  // namespace gentity
