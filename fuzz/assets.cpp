// The files of an archive that name other files.
#include <algorithm>

#include "engine/content/asset_names.hpp"
#include "engine/content/limits.hpp"
#include "engine/content/sample_model.hpp"
#include "fuzz/target.hpp"

namespace gentity::fuzz {
namespace {

void require_sound_names(const std::vector<AssetName>& names, std::string_view bytes) {
  require(names.size() <= limits::asset_names, "a file gives a limited number of names");
  const auto lines = 1 + std::ranges::count(bytes, '\n');
  for (const AssetName& name : names) require(name.line >= 0 && name.line <= lines, "a name is on a line of its file");
}

}  // namespace

Target models_target() {
  const auto run = [](std::string_view bytes) { require_sound_names(shaders_of_model(bytes, "a.md3"), bytes); };
  return {run,
          {test::sample_md3({"models/a/top.tga", "models/a/side"}), test::sample_mdc({"models/a/top", ""})},
          {"IDP3", "IDPC", test::words({-1}), test::words({108}), test::words({124})}};
}

Target asset_texts_target() {
  const auto run = [](std::string_view text) {
    for (const auto read : {read_shader_script, read_sound_script}) {
      for (const AssetDefinition& definition : read(text, "a").definitions) require_sound_names(definition.uses, text);
    }
    require_sound_names(shaders_of_skin(text, "a.skin"), text);
    require_sound_names(values_of_key(text, "a.sps", "noise", AssetKind::sound), text);
  };
  return {run,
          {"textures/a/sky\n{\nskyparms env/a 512 -\nimplicitMap -\n{ animMap 2 a.tga b.tga }\n{ map $lightmap }\n}\n",
           "gate_open\n{\nsound sound/a.wav\nvoice\n}\n", "top,models/a/top.tga\r\ntag_gun,\r\n",
           "speakerScript { speakerDef { noise \"sound/a.wav\" } }"},
          {"{", "}", "videoMap ", "sunshader ", "clampmap ", "tcGen ", "/*", "//", "\"", "\xEF\xBB\xBF", "\r"}};
}

}  // namespace gentity::fuzz
