// What the fuzzer needs to know of a format. README.md says how to run it and how to keep what it finds.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gentity::fuzz {

struct Target {
  /// Reads the bytes and uses what they hold. An `InputError` is a refusal; any other exception is a fault.
  std::function<void(std::string_view bytes)> run;
  std::vector<std::string> seeds;  ///< Sound inputs to start from.
  std::vector<std::string> words;  ///< Worth splicing in, and unlikely to come by chance.
};

/// A promise of the product that must hold for any input.
inline void require(bool kept, std::string_view promise) {
  if (!kept) throw std::logic_error("broken promise: " + std::string(promise));
}

/// Numbers at which arithmetic overflows, divides by zero or stops making progress, as text.
inline std::vector<std::string> awkward_numbers() {
  return {"0",          "-1",          "0.0001", "1e-40", "65536", "1048576",
          "2147483647", "-2147483648", "1e18",   "3e38",  "-3e38", "nan"};
}

Target bsp_target();
Target entities_target();
Target map_target();
Target shaders_target();
Target models_target();
Target asset_texts_target();
Target script_target();
Target tags_target();
Target speakers_target();
Target trace_map_target();
Target queries_target();
Target inputs_target();
Target packets_target();
Target legacy_client_target();
Target demos_target();
Target server_target();
Target pure_server_target();
Target legacy_server_target();
Target config_target();
Target legacy_config_target();
Target campaign_target();
Target sprees_target();
Target home_files_target();
Target bot_file_target();
Target playtest_results_target();
Target recording_target();
Target save_target();
Target save_fields_target();

struct NamedTarget {
  std::string_view name;
  Target (*make)();
};

std::span<const NamedTarget> all_targets();

/// Those of the target's inputs that once showed a fault, from fuzz/kept.
std::vector<std::string> kept_files(std::string_view target);

}  // namespace gentity::fuzz
