// Reads the names of other files out of the files that only clients load: shader and sound scripts, models and skins.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gentity/diagnostic.hpp"

namespace gentity {

/// How the game finds a name.
enum class AssetKind : std::uint8_t {
  shader,  ///< A definition in a shader script, or else an image.
  image,
  model,
  skin,
  sound,  ///< A file, or in W:ET a definition in a sound script.
  file,   ///< Exactly this path.
};

struct AssetName {
  AssetKind kind = AssetKind::file;
  std::string name;  ///< As written.
  int line = 0;      ///< 0 in a binary file.
};

/// A shader, or an entry of a sound script.
struct AssetDefinition {
  std::string name;
  std::vector<AssetName> uses;
};

struct AssetScript {
  std::vector<AssetDefinition> definitions;
  std::optional<Diagnostic> fault;  ///< The first misplaced brace, with no rule. The rest is read as it was meant.
};

// All of these throw `InputError` for a file that the game cannot read, or that has over `limits::asset_names` names.

AssetScript read_shader_script(std::string_view text, std::string_view file);
AssetScript read_sound_script(std::string_view text, std::string_view file);

/// The shader of each surface of an MD3 or MDC model.
std::vector<AssetName> shaders_of_model(std::string_view bytes, std::string_view file);
std::vector<AssetName> shaders_of_skin(std::string_view text, std::string_view file);

/// The words that follow a key, such as `noise` in a speaker script or `map` in an `.arena` file. With an empty key,
/// all words.
std::vector<AssetName> values_of_key(std::string_view text, std::string_view file, std::string_view key,
                                     AssetKind kind);

}  // namespace gentity
