// The words of W:ET's scripts in both editions, from the tables of events and actions.
#pragma once

#include <set>
#include <string>

namespace gentity::check {

struct ScriptWords {
  std::set<std::string> events;
  std::set<std::string> actions;
  std::set<std::string> keywords;  ///< The actions' choices and options, and the events' parameters.
};

ScriptWords script_words();

}  // namespace gentity::check
