#include "engine/content/map_source.hpp"

#include <gtest/gtest.h>

#include <random>

#include "engine/content/limits.hpp"
#include "engine/content/samples.hpp"

namespace gentity::test {
namespace {

using namespace std::string_literals;

constexpr const char* patch = R"({ patchDef2 { common/slick ( 3 5 0 0 0 ) (
( ( 0 0 0 0 0 ) ( 0 1 0 0 0 ) ( 0 2 0 0 0 ) ( 0 3 0 0 0 ) ( 0 4 0 0 0 ) )
( ( 8 0 9 0 0 ) ( 8 1 9 0 0 ) ( 8 2 9 0 0 ) ( 8 3 9 0 0 ) ( 8 4 9 -1.#IND00 0 ) )
( ( 16 0 0 0 0 ) ( 16 1 0 0 0 ) ( 16 2 0 0 0 ) ( 16 3 0 0 0 ) ( 16 4 0 0 0 ) ) ) } }
)";

MapContent read_source(const std::string& text) { return read_map_source(text, "a.map"); }
MapContent read_world(const std::string& body) { return read_source(entity_text("worldspawn", body)); }

std::string busy_map() {
  return entity_text("worldspawn", "\"message\" \"Café\"\n" + box_brush(cube, "common/clip") + patch) +
         entity_text("func_door", box_brush(cube, "base/wall") + box_brush({{0, 0, 0}, {8, 8, 8}}, "common/origin"));
}

TEST(MapSource, EveryBrushSyntaxGivesTheSameBrush) {
  const Geometry classic = read_world(box_brush(cube, "common/clip")).geometry;
  ASSERT_EQ(classic.brushes.size(), 1U);
  EXPECT_EQ(classic.brushes[0].contents, contents::player_clip);
  EXPECT_EQ(classic.models[0].bounds, cube);

  const std::string primitive = box_brush(cube, "common/clip", "0 0 0", "( ( 1 0 0 ) ( 0 1 0 ) )");
  for (const std::string& brush : {
           box_brush(cube, "common/clip", "0 0 0 1 1"),
           box_brush(cube, "common/clip", "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"),
           box_brush(cube, "common/clip", "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 134217728 0 0"),
           replaced(box_brush(cube, "common/clip"), "\n", " "),
           "{\nbrushDef\n" + primitive + "}\n",
           "{\nbrushDef\n" + replaced(primitive, "{\n", "{\n\"group\" \"walls\"\n") + "}\n",
       }) {
    EXPECT_EQ(summary(read_world(brush).geometry), summary(classic)) << brush;
  }
}

TEST(MapSource, APatchIsWrittenColumnByColumn) {
  const Patch read_patch = read_world(patch).geometry.patches.at(0);
  EXPECT_EQ(read_patch.width, 3);
  EXPECT_EQ(read_patch.height, 5);
  EXPECT_EQ(read_patch.points[4 * 3 + 1], (Vec3{8, 4, 9}));
  EXPECT_NE(read_patch.surface_flags & surface::slick, 0U);
}

TEST(MapSource, ReadsAFileAsPeopleSaveIt) {
  const MapContent clean = read_source(busy_map());
  for (const std::string& text : {
           "\xEF\xBB\xBF" + busy_map(),
           replaced(busy_map(), "\n", "\r\n\r\n"),
           replaced(busy_map(), "\n", " // note\n"),
           replaced(replaced(busy_map(), "\n", " // note\n"), "\n", "\r"),
           replaced(busy_map(), "common/", "Common\\"),
           replaced(replaced(busy_map(), " 64 ", " 6.4e+001 "), "patchDef2", "PATCHDEF2"),
           replaced(busy_map(), "é\"", "é  \"\n\"empty\" \"\""),
       }) {
    const MapContent map = read_source(text);
    EXPECT_EQ(summary(map.entities), summary(clean.entities));
    EXPECT_EQ(summary(map.geometry), summary(clean.geometry));
  }
}

TEST(MapSource, ErrorsNameThePlaceAndTheCause) {
  const std::string brush = box_brush(cube, "a");
  EXPECT_REFUSED(read_source(""), "a.map: is empty");
  EXPECT_REFUSED(read_source("// nothing"), "a.map: has no entities");
  EXPECT_REFUSED(read_source(SampleBsp().bytes()), "is a compiled map");
  EXPECT_REFUSED(read_source("Version 2\n{"), "Doom 3");
  EXPECT_REFUSED(read_source("{\0\n\0"s), "UTF-16");
  EXPECT_REFUSED(read_source(entity_text("light")), "a.map:1: the first entity must be the worldspawn");
  EXPECT_REFUSED(read_world("\"a\" \"b\n"), "a.map:3: a closing quote is missing");
  EXPECT_REFUSED(read_world("\"a\"\n\"b\" \"c\"\n"), "a.map:3: the key 'a' has no value");
  EXPECT_REFUSED(read_world(entity_text("light")), "the entity on line 1");
  EXPECT_REFUSED(read_world("{\nbrushDef3\n"),
                 "a.map:4: expected a brush, brushDef or patchDef2 but found 'brushDef3'");
  EXPECT_REFUSED(read_world(replaced(brush, "72", "7,2")), "a.map:4: expected a number but found '7,2'");
  EXPECT_REFUSED(read_world(replaced(brush, "72", "nan")), "a.map:4: the coordinate 'nan'");
  EXPECT_REFUSED(read_world(replaced(brush, "72", "1e30")), "a.map:4: the coordinate '1e30'");
  EXPECT_REFUSED(read_world(replaced(brush, "( ", "(")), "put a space after it");
  EXPECT_REFUSED(read_world(replaced(patch, "( 3 5", "( 99999 99999")), "a.map:3: a patch of 99999 by 99999");
}

TEST(MapSource, LimitsTheSidesOfABrush) {
  std::string brush = "{\n";
  for (std::size_t i = 0; i <= limits::drawn_sides; ++i) brush += "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n";
  EXPECT_REFUSED(read_world(brush + "}\n"), "a.map:3: this brush has more than 256 sides");
}

TEST(MapSource, EveryTruncationWithinAnEntityIsRefused) {
  const std::string whole = entity_text("worldspawn", box_brush(cube, "a") + patch);
  for (std::size_t size = 0; size + 1 < whole.size(); ++size)
    EXPECT_REFUSED(read_source(whole.substr(0, size)), "a.map:");
}

TEST(MapSource, WhateverIsAcceptedAfterDamageKeepsThePromises) {
  const std::string whole = busy_map();
  constexpr std::string_view letters = "0123456789-e. (){}\"\n/";
  std::mt19937 random(1);
  int accepted = 0;
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string text = whole;
    for (int hit = 0; hit < 2; ++hit) {
      const std::size_t at = random() % text.size();
      text.insert(at, 1, letters[random() % letters.size()]);
    }
    try {
      ASSERT_EQ(broken_promise(read_source(text).geometry), "") << text;
      ++accepted;
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(accepted, 100);
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace gentity::test
