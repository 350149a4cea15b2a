// The commands, each with its parsed options. They throw `InputError` for what cannot be used.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gentity/level.hpp"

namespace gentity::cli {

struct MapChoice {
  std::optional<std::string> name;  ///< With none, the built-in level.
  MapOptions options;
};

Map load_map(const MapChoice& choice);

/// Each of the optional figures overrides the input script's.
struct RunOptions {
  MapChoice map;
  std::optional<std::string> inputs;
  std::optional<Time> length;
  std::optional<Time> frame_length;
  std::optional<Time> command_length;
  std::optional<std::uint32_t> seed;
  std::vector<KeyValue> settings;
  std::size_t max_entities = 0;
  bool no_sleep = false;
  Time warmup{};
  std::optional<std::string> frames_file;
  std::optional<std::string> events_file;
  bool json = false;
  bool quiet = false;
};

void run(const RunOptions& options, const std::vector<Mod>& mods);

struct TraceOptions {
  MapChoice map;
  std::string queries;
  std::optional<std::string> out;
  int passes = 5;
  bool json = false;
};

void trace(const TraceOptions& options);

struct MapsOptions {
  MapOptions where;
  bool json = false;
};

void maps(const MapsOptions& options);

}  // namespace gentity::cli
