// Which areas of a map are joined by open doors.
#pragma once

#include <map>
#include <utility>
#include <vector>

namespace gentity {

/// Two areas, and how many doors between them stand open.
struct OpenPortal {
  int first_area = 0;
  int second_area = 0;
  int count = 0;

  friend bool operator==(const OpenPortal&, const OpenPortal&) = default;
};

class AreaPortals {
 public:
  /// Adds to the number of open doors, which never falls below zero. Does nothing if either area is -1.
  void adjust(int first_area, int second_area, int change);
  /// Area -1 is connected to nothing, not even itself.
  [[nodiscard]] bool connected(int first_area, int second_area) const;
  /// Sorted, with the lower area first.
  [[nodiscard]] std::vector<OpenPortal> open() const;

 private:
  [[nodiscard]] int group_of(int area) const;
  void join(int first_area, int second_area);

  std::map<std::pair<int, int>, int> open_doors_;
  std::map<int, int> joined_to_;  ///< From an area to a lower one that it is connected to.
};

}  // namespace gentity
