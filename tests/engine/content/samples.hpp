// Small files of each format, built in memory so that a test can change any part of one.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/content/map_content.hpp"

namespace gentity::test {

/// A compiled map with a cube in the world and one in model 1, a flat face, a patch, two nodes and three leaves.
struct SampleBsp {
  enum Lump : std::size_t {
    entities,
    shaders,
    planes,
    nodes,
    leaves,
    leaf_surfaces,
    leaf_brushes,
    models,
    brushes,
    sides,
    vertices,
    surfaces = 13,
    visibility = 16,
  };

  /// `label` becomes the worldspawn's `message`, to tell copies of a map apart.
  explicit SampleBsp(std::string_view label = "sample", int format_version = 46);

  /// Overwrites the four bytes at word `word` of a lump.
  SampleBsp& set(Lump lump, std::size_t word, std::int32_t value);
  SampleBsp& set(Lump lump, std::size_t word, float value);
  [[nodiscard]] std::string bytes() const;

  int version;
  std::array<std::string, 17> lumps;
};

/// Little-endian 32-bit integers.
std::string words(std::initializer_list<std::int32_t> values);

using Members = std::vector<std::pair<std::string, std::string>>;

/// The bytes of a pk3.
std::string zipped(const Members& members);
std::string gzipped(std::string_view bytes);

/// A classic brush of eight lines. `alignment` follows the shader on each side, and `matrix` precedes it.
std::string box_brush(Bounds box, std::string_view shader, std::string_view alignment = "0 0 0 0.5 0.5 0 0 0",
                      std::string_view matrix = "");
/// An entity whose body starts on its third line.
std::string entity_text(std::string_view classname, std::string_view body = "");

inline constexpr Bounds cube{{0, 0, 0}, {64, 64, 64}};

/// The message of the `InputError` that a call throws, or "no error".
std::string error_of(const std::function<void()>& call);
std::vector<std::string> rules_of(const std::vector<Diagnostic>& warnings);
/// "key=value key=value; key=value", entity by entity.
std::string summary(const std::vector<MapEntity>& entities);
/// Every number of the brushes, patches and models, for comparing two readings.
std::string summary(const Geometry& geometry);
/// The first promise of `Geometry` that is broken, or nothing.
std::string broken_promise(const Geometry& geometry);

std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace gentity::test

#define EXPECT_MENTIONS(text, part)                                    \
  do {                                                                 \
    const std::string whole_text(text);                                \
    EXPECT_NE(whole_text.find(part), std::string::npos) << whole_text; \
  } while (false)

/// The statement throws an `InputError` whose message has this part.
#define EXPECT_REFUSED(statement, part) EXPECT_MENTIONS(::gentity::test::error_of([&] { statement; }), part)
