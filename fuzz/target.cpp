#include "fuzz/target.hpp"

#include <array>

#include "engine/content/store.hpp"
#include "support/outside.hpp"

namespace gentity::fuzz {

std::span<const NamedTarget> all_targets() {
  static constexpr auto targets = std::to_array<NamedTarget>({
      {"bsp", bsp_target},
      {"entities", entities_target},
      {"map", map_target},
      {"shaders", shaders_target},
      {"models", models_target},
      {"asset_texts", asset_texts_target},
      {"script", script_target},
      {"tags", tags_target},
      {"speakers", speakers_target},
      {"trace_map", trace_map_target},
      {"queries", queries_target},
      {"inputs", inputs_target},
      {"packets", packets_target},
      {"legacy_client", legacy_client_target},
      {"demos", demos_target},
      {"server", server_target},
      {"pure_server", pure_server_target},
      {"legacy_server", legacy_server_target},
      {"config", config_target},
      {"legacy_config", legacy_config_target},
      {"campaign", campaign_target},
      {"sprees", sprees_target},
      {"home_files", home_files_target},
      {"bot_file", bot_file_target},
      {"playtest_results", playtest_results_target},
      {"recording", recording_target},
      {"save", save_target},
      {"save_fields", save_fields_target},
  });
  return targets;
}

std::vector<std::string> kept_files(std::string_view target) {
  const std::vector<std::filesystem::path> files = folder_entries(test::source_file("fuzz/kept") / target);
  return {files.begin(), files.end()};
}

}  // namespace gentity::fuzz
