// Real maps, and the recordings that W:ET 2.60 made on them.
#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <sstream>

#include "gentity/map.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::et {

inline Map load_map(const std::string& name, const std::filesystem::path& script = {}) {
  return Map::load(
      name, {.data_folders = {test::reference_file("data/et/pk3")}, .script = script, .edition = Edition::v2_60});
}

inline std::istringstream open_recording(const std::string& name) {
  return std::istringstream(read_file(test::reference_file("data/et-reference/" + name)));
}

/// A file with a JSON value on each line.
inline std::vector<nlohmann::json> read_recordings(const std::string& name) {
  std::istringstream file = open_recording(name);
  std::vector<nlohmann::json> values;
  for (std::string line; std::getline(file, line);) values.push_back(nlohmann::json::parse(line));
  return values;
}

/// By the name of the column.
using Row = std::map<std::string, std::string>;

/// A file of tab-separated cells, whose first line names the columns.
inline std::vector<Row> read_table(std::istringstream file) {
  std::string header;
  std::getline(file, header);
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream columns(header);
    std::istringstream cells(line);
    Row& row = rows.emplace_back();
    for (std::string column; std::getline(columns, column, '\t');) std::getline(cells, row[column], '\t');
  }
  return rows;
}

inline std::vector<Row> read_table(const std::string& name) { return read_table(open_recording(name)); }

}  // namespace gentity::et
