// What the tests of the inspector's API pick out of its replies.
#pragma once

#include "app/demo.hpp"
#include "gentity/gentity.hpp"
#include "support/inspector/served.hpp"

namespace gentity::test {

inline inspector::LevelSource demo() { return {.map = demo_map(), .script = demo_script()}; }

inline std::vector<std::string> each(const Json& list, const char* member) {
  std::vector<std::string> found;
  for (const Json& item : list) found.push_back(item.value(member, ""));
  return found;
}

inline Json with(const Json& list, const char* member, const Json& value) {
  for (const Json& item : list) {
    if (item.contains(member) && item[member] == value) return item;
  }
  throw std::runtime_error(std::string("nothing has that ") + member + ": " + list.dump());
}

inline int slot_of(Visitor& page, const std::string& search) {
  return page.get("entities?search=" + search).at("entities").at(0).at("entity");
}

inline Json entity(Visitor& page, const std::string& search) {
  return page.get("entity?entity=" + std::to_string(slot_of(page, search)));
}

inline std::string refusal(const Json& reply) {
  return reply.value("status", Json()).dump() + ' ' + reply.value("error", "");
}

}  // namespace gentity::test
