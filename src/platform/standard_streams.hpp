// Standard input, output and error. Their text is UTF-8, and no line end is converted.
#pragma once

#include <string>
#include <string_view>

namespace gentity {

/// Call it before any file is opened. Each standard stream that is closed gets the null device, or else the next file
/// would take its descriptor and receive what is printed. SIGPIPE is ignored, so that a write to a closed pipe fails
/// like any other and unfinished files are cleaned up. A Windows console is told to follow escape sequences.
void guard_standard_streams();

/// The values are the streams' descriptors.
enum StandardStream : int { standard_output = 1, standard_error = 2 };

/// Writes all of the text, or returns false with `errno` set: `EPIPE` if the reader has gone.
bool write_to_stream(StandardStream stream, std::string_view text);

/// Whether the stream is a terminal that follows escape sequences, as for colours.
bool is_terminal(StandardStream stream);

/// Waits for more of standard input. Returns nothing when that has ended, or belongs to another job.
std::string read_standard_input();

}  // namespace gentity
