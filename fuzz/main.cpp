// One libFuzzer program for all targets. libFuzzer passes over options that start with two dashes, so ours do:
//
//   --list           prints the targets' names
//   --target=NAME    chooses one
//   --prepare=DIR    writes its seeds to DIR/corpus and its dictionary to DIR/words, and ends
//   --cpu-seconds=N  ends the run after so much CPU time, which unlike libFuzzer's own limits ignores other load
#include <fmt/core.h>
#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <optional>

#include "engine/core/text.hpp"
#include "fuzz/target.hpp"
#include "gentity/diagnostic.hpp"

namespace gentity::fuzz {
namespace {

namespace fs = std::filesystem;

/// An input that takes this much CPU time counts as a hang.
constexpr int hang_seconds = 20;

struct Run {
  Target target;
  std::optional<int> cpu_seconds;
};

/// libFuzzer's entry points have no argument to carry it.
Run& the_run() {
  static Run run;
  return run;
}

std::optional<std::string_view> option(std::span<char*> arguments, std::string_view name) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(name)) return argument.substr(name.size());
  }
  return {};
}

void prepare(const NamedTarget& named, const Target& target, const fs::path& folder) {
  fs::create_directories(folder / "corpus");
  for (std::size_t i = 0; i < target.seeds.size(); ++i) {
    std::ofstream(folder / "corpus" / fmt::format("seed-{}", i), std::ios::binary) << target.seeds[i];
  }
  for (const fs::path kept : kept_files(named.name)) {
    fs::copy_file(kept, folder / "corpus" / kept.filename(), fs::copy_options::overwrite_existing);
  }
  std::ofstream dictionary(folder / "words");
  dictionary << "# For libFuzzer's -dict\n";
  for (const std::string& word : target.words) {
    dictionary << '"';
    for (const unsigned char byte : word) dictionary << fmt::format("\\x{:02x}", byte);
    dictionary << "\"\n";
  }
}

void start(std::span<char*> arguments) {
  const std::span<const NamedTarget> targets = all_targets();
  if (option(arguments, "--list")) {
    for (const NamedTarget& each : targets) fmt::print("{}\n", each.name);
    std::exit(EXIT_SUCCESS);
  }
  const auto named = std::ranges::find(targets, option(arguments, "--target=").value_or(""), &NamedTarget::name);
  if (named == targets.end()) {
    fmt::print(stderr, "Choose a target with --target=NAME; --list prints the names.\n");
    std::exit(EXIT_FAILURE);
  }
  Run& run = the_run();
  run.target = named->make();
  if (const auto folder = option(arguments, "--prepare=")) {
    prepare(*named, run.target, *folder);
    std::exit(EXIT_SUCCESS);
  }
  if (const auto seconds = option(arguments, "--cpu-seconds=")) run.cpu_seconds = leading_int(*seconds);
  // libFuzzer takes an abort for a crash, so it prints the stack and keeps the input.
  std::signal(SIGVTALRM, [](int) { std::abort(); });
}

void abort_after_cpu_seconds(int seconds) {
  const itimerval timer{.it_value = {.tv_sec = seconds}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

void try_input(std::string_view bytes) {
  const Run& run = the_run();
  abort_after_cpu_seconds(hang_seconds);
  try {
    run.target.run(bytes);
  } catch (const InputError& refusal) {
    require(*refusal.what() != '\0', "a refusal names its cause");
  }
  abort_after_cpu_seconds(0);
  // At this signal libFuzzer prints its figures and ends.
  if (run.cpu_seconds && std::clock() / CLOCKS_PER_SEC >= *run.cpu_seconds) std::raise(SIGUSR1);
}

}  // namespace
}  // namespace gentity::fuzz

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  gentity::fuzz::start({*arguments, static_cast<std::size_t>(*count)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  gentity::fuzz::try_input({bytes, size});
  return 0;
}
