// Checks a key's value against its declared type and choices.
#pragma once

#include "tools/check/passes/finding_collector.hpp"

namespace gentity::check {

/// Calls `report` with a finding and its group if the value does not suit the key.
void check_value(const KeyDescription& key, const std::string& value,
                 const std::function<void(Diagnostic, std::string)>& report);

}  // namespace gentity::check
