// What tests and benchmarks need from outside the process: reference data, programs and scratch folders.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gentity::test {

/// A file of this repository, such as "assets/demo.map".
std::filesystem::path source_file(std::string_view relative);

/// A file of the reference folder, such as "data/reference/census.tsv".
std::filesystem::path reference_file(std::string_view relative);

bool has_reference_data();
bool has_openarena();

/// True in CI, where a test that lacks its data fails instead of skipping.
bool skipping_is_forbidden();

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

/// What `waitpid` gave, as a shell shows it: 128 and the number of a signal that ended the program.
int exit_status(int wait_status);

/// Runs a program, with no shell in between, and waits for it.
Finished run_program(const std::vector<std::string>& arguments);

/// This build's `gentity`.
std::filesystem::path gentity_program();
Finished run_gentity(std::vector<std::string> arguments);

/// The recording that `gentity run --frames` makes of an input script, with any further options. Throws if it fails.
std::string record_with_gentity(const std::string& map, const std::string& inputs,
                                std::vector<std::string> options = {});

/// Runs `tools/peer/peer`, which asks the stock engine and game. Throws if it fails.
std::string run_peer(std::vector<std::string> arguments);

/// A new folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string file(std::string_view name) const { return path_ / name; }
  /// Writes a file, making its folders, and returns its path.
  std::string write(std::string_view name, std::string_view bytes) const;
  [[nodiscard]] std::string read(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace gentity::test

#define GENTITY_NEEDS(present, what)                                    \
  if (!(present)) {                                                     \
    if (::gentity::test::skipping_is_forbidden()) FAIL() << "no " what; \
    GTEST_SKIP() << "needs " what;                                      \
  }

#define NEEDS_REFERENCE_DATA() GENTITY_NEEDS(::gentity::test::has_reference_data(), "reference data")
#define NEEDS_OPENARENA() GENTITY_NEEDS(::gentity::test::has_openarena(), "openarena-server and openarena-oacmp1")
