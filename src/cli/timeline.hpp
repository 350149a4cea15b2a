// Turns the event log into a story that a person can read.
#pragma once

#include <string>

#include "gentity/level.hpp"

namespace gentity::cli {

class Timeline {
 public:
  void add(const LogEvent& event);
  std::string end_frame();
  std::string finish();

 private:
  std::string text_;
};

}  // namespace gentity::cli
