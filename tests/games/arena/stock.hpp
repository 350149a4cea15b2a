// Plays an input script in gentity and on the stock server, and holds one against the other.
#pragma once

#include <gtest/gtest.h>

#include "support/outside.hpp"
#include "support/recording.hpp"

namespace gentity::test {

inline std::string stock_recording(const std::string& name) { return reference_file("data/reference/" + name); }

/// `script` is the text of an input script. The caller has checked for OpenArena.
inline void expect_same_as_stock(const std::string& map, std::string_view script) {
  const ScratchFolder scratch;
  const std::string inputs = scratch.write("inputs.jsonl", script);
  EXPECT_EQ(first_difference(run_peer({"record", map, "--inputs", inputs}), record_with_gentity(map, inputs)), "")
      << "on " << map;
}

}  // namespace gentity::test
