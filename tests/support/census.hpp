// The stock server's count of each class in each OpenArena map, from the reference data.
#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "support/outside.hpp"

namespace gentity::test {

struct CensusRow {
  std::string map;
  std::string pack;  ///< The archive that the map is loaded from.
  int entities = 0;  ///< In the whole map.
  std::string classname;
  int count = 0;
  bool rejected = false;  ///< The stock game does not know the class.
};

inline std::vector<CensusRow> read_census() {
  std::ifstream table(reference_file("data/reference/census.tsv"));
  std::string header;
  std::getline(table, header);
  std::vector<CensusRow> rows;
  for (CensusRow row; table >> row.map >> row.pack >> row.entities >> row.classname >> row.count >> row.rejected;) {
    rows.push_back(row);
  }
  return rows;
}

}  // namespace gentity::test
