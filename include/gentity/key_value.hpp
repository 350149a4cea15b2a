#pragma once

#include <string>

namespace gentity {

class Fields;

/// A key of a map entity, or a setting.
struct KeyValue {
  std::string key;
  std::string value;

  void declare(Fields& fields);
};

}  // namespace gentity
