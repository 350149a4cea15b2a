// What a job has to work with: the engine, a clock, and the driver's files in the working directory. Those are job.txt
// (what to do), out.txt (results) and stats.txt (one JSON object of measurements per line).
#pragma once

#include <unistd.h>

#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>
#include <type_traits>

#include "abi.hpp"

namespace peer {

inline constexpr const char* job_file = "job.txt";
inline constexpr const char* results_file = "out.txt";

/// Pointers cross between the engine and a game as whole numbers.
template <class Target>
Target* pointer_in(Word word) {
  return reinterpret_cast<Target*>(word);  // NOLINT(performance-no-int-to-ptr): the interface leaves no choice.
}

template <class Value>
Word word_of(Value value) {
  if constexpr (std::is_pointer_v<Value>) {
    return reinterpret_cast<Word>(value);
  } else {
    return value;
  }
}

struct Engine {
  Syscall call = nullptr;

  Word operator()(Word number, auto... arguments) const { return call(number, word_of(arguments)...); }
};

/// CPU time of this thread.
inline std::int64_t cpu_ns() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1'000'000'000LL + now.tv_nsec;
}

inline void write_stats(const std::string& json) { std::ofstream("stats.txt", std::ios::app) << json << '\n'; }

/// An exception could not pass through the engine.
[[noreturn]] inline void fail(const std::string& message) {
  std::fprintf(stderr, "peer module: %s\n", message.c_str());
  _exit(2);
}

inline std::istream& operator>>(std::istream& in, Vec& vector) { return in >> vector[0] >> vector[1] >> vector[2]; }

}  // namespace peer
