// The experiments that were made on ET: Legacy: each has a map, changes to it, and what was observed.
#pragma once

#include <nlohmann/json.hpp>

#include <sstream>
#include <stdexcept>

#include "app/input_script.hpp"
#include "gentity/map.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::et {

/// Where the probes on `supply` start their player, facing +x, on open and level ground.
inline constexpr Vec3 probe_start{1008, 1344, 216.125F};

class Probe {
 public:
  /// By its `case`. Needs the reference data.
  explicit Probe(std::string_view name) {
    std::istringstream file(read_file(test::reference_file("data/legacy/probes.jsonl")));
    for (std::string line; std::getline(file, line);) {
      record_ = nlohmann::json::parse(line);
      if (record_.at("case").get<std::string>() == name) return;
    }
    throw std::runtime_error("there is no probe " + std::string(name));
  }

  [[nodiscard]] const nlohmann::json& observed() const { return record_.at("observed"); }

  /// With the probe's edits, and with its script if it has one.
  [[nodiscard]] Map map(Edition edition = Edition::legacy) const {
    const Map plain = Map::load(record_.at("map").get<std::string>(),
                                {.data_folders = {test::reference_file("data/et/pk3")}, .edition = edition});
    std::string edits;
    for (const nlohmann::json& edit : record_.value("edits", nlohmann::json::array())) edits += edit.dump() + '\n';
    Map edited = with_edits(plain, read_input_script(edits, "probes.jsonl"));
    if (!record_.contains("script")) return edited;
    return edited.with_script(record_.at("script").get<std::string>(), "probe.script");
  }

 private:
  nlohmann::json record_;
};

}  // namespace gentity::et
