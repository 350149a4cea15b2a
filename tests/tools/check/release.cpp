// The check of an archive before its release.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>

#include "engine/content/asset_names.hpp"
#include "engine/content/bsp.hpp"
#include "engine/content/limits.hpp"
#include "engine/content/sample_model.hpp"
#include "support/outside.hpp"
#include "tools/check/check.hpp"
#include "tools/check/strings.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using PackedFiles = std::map<std::string, std::string>;

/// A compiled map with a surface for each shader, a fog, and no lightmap of its own.
std::string bsp_with(int version, const std::string& entities, const std::vector<std::string>& shaders) {
  SampleBsp bsp("", version);
  bsp.lumps[SampleBsp::entities] = entities;
  const std::string flat_surface = bsp.lumps[SampleBsp::surfaces].substr(4, 100);
  for (int number = 2; const std::string& shader : shaders) {
    bsp.lumps[SampleBsp::shaders] += padded_name(shader) + words({shader.ends_with("caulk") ? 0x80 : 0, 1});
    bsp.lumps[SampleBsp::surfaces] += words({number++}) + flat_surface;
  }
  bsp.lumps[12] = padded_name("textures/a/fog") + words({0, 0});
  return bsp.bytes();
}

std::string entity_with(std::string_view classname, const Members& keys) {
  std::string body;
  for (const auto& [key, value] : keys) body += fmt::format("\"{}\" \"{}\"\n", key, value);
  return entity_text(classname, body);
}

class Release : public testing::Test {
 protected:
  Release() {
    const std::string entities =
        entity_with(
            "worldspawn",
            {{"mapcoordsmins", "0 64"}, {"mapcoordsmaxs", "64 0"}, {"music", "sound/intro.wav sound/loop.wav"}}) +
        entity_with("script_multiplayer", {{"scriptname", "game_manager"}}) +
        entity_with("script_mover", {{"model", "*1"}, {"model2", "models/cart.md3"}, {"scriptname", "cart"}}) +
        entity_with("misc_gamemodel", {{"model", "models/radio.md3"}, {"skin", "models/radio.skin"}}) +
        entity_with("target_speaker", {{"noise", "sound/bell"}}) +
        entity_with("target_speaker", {{"noise", "*falling1.wav"}}) +
        entity_with("trigger_objective_info", {{"model", "*1"}, {"customaxisimage", "gfx/gate"}}) +
        entity_with("info_notnull", {{"noise", "sound/never_read.wav"}});
    own["maps/yard.bsp"] = bsp_with(47, entities,
                                    {"textures/a/plain", "textures/a/layers", "textures/a/sky", "textures/a/fence",
                                     "textures/common/caulk", "noshader"});
    for (const char* side : {"rt", "lf", "ft", "bk", "up", "dn"}) stock[fmt::format("env/day_{}.jpg", side)] = "x";
  }

  /// The findings of the release's rules, as they are printed.
  std::vector<std::string> findings(const PackedFiles& archive, const std::vector<std::string>& data = {},
                                    Edition edition = Edition::legacy) const {
    MapOptions options{.edition = edition};
    for (const std::string& folder : data) options.data_folders.emplace_back(scratch.file(folder));
    std::vector<std::string> lines;
    for (const Diagnostic& finding : check::check_map_file(pack("yard.pk3", archive), options).findings) {
      if (check::is_one_of(finding.rule, {"missing-file", "missing-map-file", "file-case", "stray-file", "damaged-file",
                                          "stock-not-given"}))
        lines.push_back(check::as_text(finding));
    }
    return lines;
  }

  std::vector<std::string> judged(Edition edition = Edition::legacy) const {
    pack("game/etmain/pak0.pk3", stock);
    return findings(own, {"game"}, edition);
  }

  std::string pack(const std::string& name, const PackedFiles& files) const {
    return scratch.write(name, zipped({files.begin(), files.end()}));
  }

  ScratchFolder scratch;
  PackedFiles own{
      {"levelshots/yard.jpg", "x"},
      {"levelshots/yard_cc.tga", "x"},
      {"maps/yard.objdata", "x"},
      {"maps/yard_tracemap.tga", "x"},
      {"maps/yard/lm_0000.tga", "x"},
      {"maps/yard.script", R"(game_manager { spawn {
         wm_teamvoiceannounce 0 "yard_gate"
         wm_addteamvoiceannounce 0 "stock_line"
         playsound sound/horn.wav looping
         mu_start sound/end.wav
         remapshader textures/a/plain textures/a/burnt
         enablespeaker wind
         create { classname target_speaker noise sound/made.wav }
       } }
       cart { spawn {
         changemodel models/wreck.md3
         set { noise sound/wheels.wav }
       } })"},
      {"scripts/yard.arena", "{\nmap \"yard\"\n}\n"},
      {"scripts/yard_levelshots.shader",
       "levelshots/yard_cc_automap { { clampmap levelshots/yard_cc.tga } }\n"
       "levelshots/yard_cc_trans { { clampmap levelshots/yard_cc.tga } }\n"},
      {"scripts/yard.shader", R"(// The map's own.
       textures/a/layers
       {
         qer_editorimage textures/a/editor_only.tga
         { map $lightmap tcGen lightmap rgbGen identity }
         { map textures/a/stage.tga }
         { animMap 4 textures/a/fire1.tga textures/a/fire2.tga }
         { videoMap news.roq }
       }
       textures/a/unused { { map textures/a/unused.tga } })"},
      {"sound/maps/yard.sps", "speakerScript\n{\nspeakerDef {\nnoise \"sound/wind.wav\"\n}\n}\n"},
      {"sound/scripts/yard.sounds", "yard_gate\n{\nsound sound/gate.wav\nvoice\n}\n"},
  };
  PackedFiles stock{
      {"env/sun.tga", "x"},
      {"gfx/gate.tga", "x"},
      {"models/cart.md3", sample_md3({"models/cart_top.tga", "models/cart_side.tga"})},
      {"models/cart_side.jpg", "x"},
      {"models/cart_top.tga", "x"},
      {"models/radio.md3", sample_md3({"models/replaced_by_the_skin"})},
      {"models/radio.skin", "tag_top,\r\nbox, \"models/radio_red.tga\"\r\n"},
      {"models/radio_red.tga", "x"},
      {"models/wreck.mdc", sample_mdc({"models/wreck_top", "models/wreck_side"})},
      {"models/wreck_side.tga", "x"},
      {"models/wreck_top.tga", "x"},
      {"scripts/a.shader",
       "textures/a/sky {\nskyparms env/day 512 -\nsunshader env/sun\n}\ntextures/a/fence { implicitMask - }\n"},
      {"scripts/fog.shader", "textures/a/fog { surfaceparm fog }"},
      {"sound/bell.wav", "x"},
      {"sound/end.wav", "x"},
      {"sound/gate.wav", "x"},
      {"sound/horn.wav", "x"},
      {"sound/intro.wav", "x"},
      {"sound/line.wav", "x"},
      {"sound/loop.wav", "x"},
      {"sound/made.wav", "x"},
      {"sound/scripts/voices.sounds", "stock_line { sound sound/line.wav }"},
      {"sound/wheels.wav", "x"},
      {"sound/wind.wav", "x"},
      {"textures/a/burnt.tga", "x"},
      {"textures/a/fence.tga", "x"},
      {"textures/a/fire1.tga", "x"},
      {"textures/a/fire2.tga", "x"},
      {"textures/a/plain.jpg", "x"},
      {"textures/a/stage.jpg", "x"},
      {"video/news.roq", "x"},
  };
};

TEST_F(Release, AWholeArchiveHasNoFinding) {
  EXPECT_THAT(judged(), IsEmpty());
  EXPECT_THAT(judged(Edition::v2_60), IsEmpty());
}

TEST_F(Release, EachFileIsMissedWhenItIsRemoved) {
  // A script is missed through a name that it defines.
  const std::map<std::string, std::string> defined{
      {"scripts/a.shader", "textures/a/sky"},       {"scripts/fog.shader", "textures/a/fog"},
      {"scripts/yard.shader", "textures/a/layers"}, {"scripts/yard_levelshots.shader", "levelshots/yard_cc_trans"},
      {"sound/scripts/yard.sounds", "yard_gate"},   {"sound/scripts/voices.sounds", "stock_line"}};
  for (PackedFiles* files : {&own, &stock}) {
    for (const auto& [path, bytes] : PackedFiles(*files)) {
      if (path.ends_with(".bsp")) continue;
      files->erase(path);
      const std::string name = defined.contains(path) ? defined.at(path) : game_path_stem(path);
      EXPECT_THAT(judged(), Contains(AllOf(HasSubstr("warning: "), HasSubstr('\'' + name), HasSubstr("[missing-"))));
      files->emplace(path, bytes);
    }
  }
}

TEST_F(Release, AFindingIsWhereTheNameIsWritten) {
  for (const char* path : {"textures/a/stage.jpg", "sound/horn.wav", "models/cart.md3"}) stock.erase(path);
  EXPECT_THAT(judged(),
              ElementsAre(HasSubstr(R"(| "model2" "models/cart.md3")"), StartsWith("yard.pk3/maps/yard.script:4: "),
                          "yard.pk3/scripts/yard.shader:6: warning: the image 'textures/a/stage.tga' of the shader "
                          "'textures/a/layers' is in neither the archive nor the stock game [missing-file]\n"));
  own["maps/yard.script"] += "\n// gentity-ignore-file: missing-file";
  EXPECT_EQ(judged().size(), 2);
}

TEST_F(Release, WithoutTheStockGameItsFilesAreOnlyCounted) {
  const auto count = AllOf(HasSubstr("note: 24 names are not in the archive"), HasSubstr("model: 3, "));
  EXPECT_THAT(findings(own), ElementsAre(count));
  EXPECT_THAT(check::as_text(check::check_map_file(scratch.file("yard.pk3"))), count);

  // Neither other maps nor a few textures are the stock game.
  stock["maps/other.bsp"] = "x";
  pack("downloads/other.pk3", stock);
  scratch.write("downloads/gfx/gate.tga", "x");
  EXPECT_THAT(findings(own, {"downloads"}), ElementsAre(HasSubstr("note: 23 names")));

  own.erase("levelshots/yard.jpg");
  EXPECT_THAT(findings(own), ElementsAre(HasSubstr("the level shot 'levelshots/yard' is not in the archive"), count));
}

TEST_F(Release, AnUnpackedGameCounts) {
  stock.erase("sound/bell.wav");
  for (const auto& [path, bytes] : stock) scratch.write("unpacked/" + path, bytes);
  EXPECT_THAT(findings(own, {"unpacked"}), ElementsAre(HasSubstr("the sound 'sound/bell' is in neither")));
}

TEST_F(Release, WhatOnlyTheMapperHasIsMissed) {
  stock.erase("gfx/gate.tga");
  stock.erase("sound/horn.wav");
  scratch.write("game/etmain/gfx/gate.tga", "x");
  pack("game/etmain/other.pk3", {{"sound/horn.wav", "x"}});
  EXPECT_THAT(judged(),
              ElementsAre(HasSubstr("it is in a data folder, which"), HasSubstr("it is in other.pk3, which")));
}

TEST_F(Release, OnlyLegacyReadsPng) {
  stock.erase("gfx/gate.tga");
  own["gfx/gate.png"] = "x";
  EXPECT_THAT(judged(), IsEmpty());
  EXPECT_THAT(judged(Edition::v2_60), Contains(HasSubstr("'gfx/gate' is in neither")));
}

TEST_F(Release, NamesThatDifferInCaseAreFound) {
  own["Sound/Horn.wav"] = own["README.txt"] = own["readme.txt"] = "x";
  own["scripts/yard.arena"] = "{ map Yard }";
  EXPECT_THAT(judged(), ElementsAre(HasSubstr("README.txt and readme.txt [file-case]"),
                                    HasSubstr("asks for 'sound/horn.wav', and the archive has 'Sound/Horn.wav'"),
                                    HasSubstr("asks for 'maps/Yard.bsp', and the archive has 'maps/yard.bsp'")));
}

TEST_F(Release, StrayFilesAreFound) {
  for (const char* path : {"levelshots/Thumbs.db", "__MACOSX/._a", "maps/yard.prt", "autoexec.cfg", "textures/old.jpg",
                           "readme.txt", "rotation.cfg", "maps/yard_loc.dat"})
    own[path] = "x";
  EXPECT_THAT(judged(),
              ElementsAre(HasSubstr("own: autoexec.cfg ["), HasSubstr(": __MACOSX/._a, levelshots/Thumbs.db ["),
                          HasSubstr("warning: left by the compiler: maps/yard.prt ["),
                          HasSubstr("note: not named by anything that the map loads: textures/old.jpg [")));
}

TEST_F(Release, AnArenaFileOfAnotherMapIsFound) {
  own["scripts/yard.arena"] = "{ map yard_b1 }";
  EXPECT_THAT(judged(), ElementsAre(HasSubstr("so the menus do not list the map")));
}

TEST_F(Release, FilesAsWindowsSavesThemGiveTheSameResult) {
  PackedFiles saved;
  for (auto [path, bytes] : own) {
    if (!path.ends_with(".bsp")) bytes = "\xEF\xBB\xBF" + check::replaced(bytes, "\n", "\r\n");
    if (path.ends_with(".shader")) bytes = check::replaced(bytes, "textures/a/", "Textures\\A\\");
    saved[check::replaced(path, "/", "\\")] = bytes;
  }
  own = saved;
  EXPECT_THAT(judged(), IsEmpty());
}

TEST_F(Release, ADamagedFileIsNamedWithItsCause) {
  own["models/cart.md3"] = stock["models/cart.md3"].substr(0, 300);
  own["scripts/wide.shader"] = std::string("\xFF\xFE{\0", 4);
  own["scripts/mac.shader"] = "// a\rb\r{\r}\r";
  own["scripts/open.shader"] = "a\n{\n{ map b }\n";
  own["scripts/joined.shader"] = "a\n{\n}b\n{\n}\n";
  EXPECT_THAT(judged(), ElementsAre(HasSubstr("cart.md3: is cut short"), HasSubstr("mac.shader: has lines that end in"),
                                    HasSubstr("wide.shader: is UTF-16"), HasSubstr("joined.shader:3: warning: a brace"),
                                    HasSubstr("open.shader:2: warning: this { is never closed")));
}

TEST_F(Release, AnArenaMapNeedsOnlyItsGamesFiles) {
  const std::string entities = entity_with("worldspawn", {}) + entity_with("info_player_deathmatch", {}) +
                               entity_with("func_static", {{"model", "*1"}, {"model2", "models/cart.md3"}});
  own = {{"maps/yard.bsp", bsp_with(46, entities, {"textures/a/sky"})},
         {"maps/yard.aas", "x"},
         {"levelshots/yard.tga", "x"},
         {"scripts/pack.arena", "{ map first }\n{ map yard }"}};
  pack("baseq3/pak0.pk3", stock);
  const auto lines = [&] {
    const MapOptions options{.data_folders = {scratch.file("baseq3")}};
    return check::as_text(check::check_map_file(pack("yard.pk3", own), options), {.notes = true});
  };
  EXPECT_THAT(lines(), testing::Not(HasSubstr("file]")));
  own["scripts/pack.arena"] =
      "{ map first type ctf }\n{ longname map\ntype \"ffa dom\" map yard }\n{ map last type dd }";
  EXPECT_THAT(lines(),
              AllOf(HasSubstr("pack.arena:3: warning: lists the map for domination, but in that game type it has no"),
                    testing::Not(HasSubstr("flag"))));
  own = {*own.find("maps/yard.bsp")};
  stock.erase("env/day_up.jpg");
  pack("baseq3/pak0.pk3", stock);
  EXPECT_THAT(lines(), AllOf(HasSubstr("the level shot"), HasSubstr("no .arena file"), HasSubstr("bots cannot play"),
                             HasSubstr("'env/day_up.tga'")));
}

TEST(AssetNames, AreLimited) {
  std::string script;
  for (std::size_t i = 0; i <= limits::asset_names; ++i) script += "{ }\n";
  EXPECT_REFUSED(read_shader_script(script, "a.shader"), "a.shader: holds more than 200000 names");
  std::string model = sample_md3({"a"});
  EXPECT_REFUSED(shaders_of_model(model.replace(212, 4, words({0})), "a.md3"), "shorter than its header");
  EXPECT_REFUSED(shaders_of_model("IDP3", "a.md3"), "is cut short");
}

TEST(RealArchives, LackOnlyWhatTheyAreKnownToLack) {
  NEEDS_REFERENCE_DATA();
  const auto lacks = [](const std::string& archive) {
    std::vector<std::string> messages;
    for (const Diagnostic& finding :
         check::check_map_file(reference_file("data/et/pk3/" + archive).native()).findings) {
      if (finding.rule.starts_with("missing-") && finding.rule.ends_with("-file")) messages.push_back(finding.message);
    }
    return messages;
  };
  EXPECT_THAT(lacks("te_valhalla.pk3"), IsEmpty());
  EXPECT_THAT(lacks("erdenberg_t2.pk3"), ElementsAre(HasSubstr("the trace map")));
}

}  // namespace
}  // namespace gentity::test
