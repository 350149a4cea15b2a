#include "engine/content/shader_library.hpp"

#include <gtest/gtest.h>

#include "engine/content/samples.hpp"

namespace gentity::test {
namespace {

struct Script {
  explicit Script(std::string_view text, GameKind game = GameKind::arena) : library(game) {
    library.add_script(text, "a.shader", warnings);
  }
  ShaderLibrary library;
  WarningList warnings;
};

TEST(ShaderLibrary, AppliesSurfaceparmsOutsideStages) {
  const Script script(
      "\xEF\xBB\xBF// Liquids\r\nTextures\\A\\Pool.tga\r\n{\r\n SurfaceParm WATER\r\n surfaceparm trans\r\n"
      " surfaceparm unheard_of\r\n { surfaceparm sky }\r\n // surfaceparm lava\r\n}\r\n"
      "textures/a/ice { surfaceparm slick }");
  EXPECT_EQ(script.library.find("textures/a/pool"), (Material{contents::water | contents::translucent, 0}));
  EXPECT_EQ(script.library.find("textures/a/ice"), (Material{contents::solid, surface::slick}));
  EXPECT_FALSE(script.library.find("textures/a/other"));
  EXPECT_TRUE(script.warnings.list().empty());
}

TEST(ShaderLibrary, EachGameHasItsOwnWords) {
  constexpr const char* text = "a { surfaceparm clipmissile } b { surfaceparm botclip }";
  EXPECT_EQ(Script(text, GameKind::et).library.find("a")->contents, contents::missile_clip);
  EXPECT_EQ(Script(text, GameKind::et).library.find("b")->contents, contents::solid);
  EXPECT_EQ(Script(text).library.find("a")->contents, contents::solid);
  EXPECT_EQ(Script(text).library.find("b")->contents, 0x400000U);
}

TEST(ShaderLibrary, TheFirstDefinitionWinsAndBeatsTheBuiltInOne) {
  const Script script("textures/common/clip { surfaceparm lava } textures/common/clip { surfaceparm fog }");
  EXPECT_EQ(script.library.find("textures/common/clip")->contents, contents::lava);
  EXPECT_EQ(script.library.find("textures/common/full_clip")->contents, contents::player_clip);
}

TEST(ShaderLibrary, InheritsFromABaseShader) {
  const Script script("base { surfaceparm slick } child { q3map_baseShader Base\n surfaceparm nodamage }");
  EXPECT_EQ(script.library.find("child")->surface_flags, surface::slick | surface::no_damage);
}

TEST(ShaderLibrary, KeepsWhatPrecedesAFaultAndWarns) {
  for (const char* fault : {"bad{ }", "bad { { }", "}"}) {
    const Script script(std::string("good { }\n") + fault);
    EXPECT_TRUE(script.library.find("good"));
    ASSERT_EQ(rules_of(script.warnings.list()), std::vector<std::string>{"bad-shader-script"}) << fault;
    EXPECT_EQ(script.warnings.list()[0].line, 2);
  }
}

}  // namespace
}  // namespace gentity::test
