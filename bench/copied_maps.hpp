// The largest real files, as maps/big.* in a folder, in any number of copies side by side.
#pragma once

#include "support/outside.hpp"

namespace gentity {

void write_compiled_map(const test::ScratchFolder& folder, int copies);
void write_source(const test::ScratchFolder& folder, int copies);
/// The script's map is not to be had, so each block gets a mover to run it.
void write_script(const test::ScratchFolder& folder, int copies);

}  // namespace gentity
