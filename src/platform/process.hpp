// The running program: its start, its memory, and what else it asks of the system.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace gentity {

/// For `main`: returns the arguments as UTF-8. On Windows it also expands wildcards, as a shell would have, asks for
/// timers that keep to the millisecond, and makes Ctrl-Break and closing the console requests to terminate.
std::vector<std::string> start_program(int argc, const char* const* argv);

/// The signals that ask a program to end, but for SIGHUP under `nohup`.
std::vector<int> stop_signals();

/// For timing short spans of work: the CPU time of this thread. Windows counts that in steps of 16 ms, so there it is
/// real time.
std::chrono::nanoseconds thread_time();

/// From the system's generator, so it cannot be guessed.
std::uint32_t system_random();

/// Whether a listening TCP socket should ask for SO_REUSEADDR. Linux needs it to listen again soon after a restart. On
/// Windows it would let two programs listen on one port.
bool listeners_reuse_addresses();

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// `bytes` is a multiple of `alignment`. Memory that is aligned to huge pages is put in such, where the system lets
/// any program do that. Throws `std::bad_alloc`.
void* allocate_aligned(std::size_t bytes, std::size_t alignment);
void free_aligned(void* memory);

/// Gives the holes in the heap back to the system.
void release_free_memory();

}  // namespace gentity
