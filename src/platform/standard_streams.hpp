#pragma once

namespace gentity {

/// Call it before any file is opened. Each standard stream that is closed gets the null device, or else the next file
/// would take its descriptor and receive what is printed. SIGPIPE is ignored, so that a write to a closed pipe fails
/// like any other and unfinished files are cleaned up.
void guard_standard_streams();

}  // namespace gentity
