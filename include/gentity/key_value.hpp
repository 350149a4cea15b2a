#pragma once

#include <string>

namespace gentity {

/// A key of a map entity, or a setting.
struct KeyValue {
  std::string key;
  std::string value;
};

}  // namespace gentity
