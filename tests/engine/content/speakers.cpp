#include "engine/content/speakers.hpp"

#include <gtest/gtest.h>

#include "engine/content/report.hpp"

namespace gentity {
namespace {

/// The names with a space after each, and then the first warning's line and message.
std::string speakers_in(std::string_view text) {
  WarningList warnings;
  std::string found;
  for (const MapSpeaker& speaker : read_speakers(text, "a.sps", warnings)) found += "<" + speaker.name + "> ";
  const std::vector<Diagnostic> faults = warnings.list();
  return faults.empty() ? found : found + std::to_string(faults[0].line) + ": " + faults[0].message;
}

TEST(SpeakerFile, ListsEverySpeakerInOrder) {
  const std::string text =
      "speakerScript\n{\n speakerDef {\n noise \"a.wav\"\n origin -1.5 2 3\n }\n"
      " speakerDef {\n targetname \"radio one\"\n noise \"targetname\"\n volume 32\n }\n}\n";
  EXPECT_EQ(speakers_in(text), "<> <radio one> ");
  WarningList warnings;
  EXPECT_EQ(read_speakers(text, "a.sps", warnings).at(0).origin, (Vec3{-1.5, 2, 3}));
}

TEST(SpeakerFile, IsReadAsEditorsSaveIt) {
  for (const char* text :
       {"\xEF\xBB\xBFspeakerScript\r\n{\r\n\r\n\tspeakerDef {\r\n\t\ttargetname \"a\"\r\n\t}\r\n}",
        "SPEAKERSCRIPT{speakerdef{TargetName a}}",
        "// by me\nspeakerScript { /* speakerDef { } */ speakerDef { targetname \"a\" // }\n } }\n\n"}) {
    EXPECT_EQ(speakers_in(text), "<a> ") << text;
  }
  EXPECT_EQ(speakers_in("speakerScript { speakerDef { targetname \"caf\xC3\xA9\" } }"), "<caf\xC3\xA9> ");
  EXPECT_EQ(speakers_in(" \r\n"), "");
}

TEST(SpeakerFile, AFaultIsNamedAndKeepsTheSpeakersBeforeIt) {
  const std::string start = "speakerScript {\nspeakerDef { targetname a }\n";
  EXPECT_TRUE(speakers_in(start + "speakerDef { origin 1 2 }").starts_with("<a> 3: 'origin' lacks a value"));
  EXPECT_TRUE(speakers_in(start + "speakerDef { noise b\nspeakerDef { noise c } }").starts_with("<a> 4: expected '}'"));
  EXPECT_TRUE(speakers_in(start).starts_with("<a> 2: expected 'speakerDef', but found the end"));
  EXPECT_NE(speakers_in(std::string("\xFF\xFEs\0p\0", 6)).find("UTF-16"), std::string::npos);
}

}  // namespace
}  // namespace gentity
