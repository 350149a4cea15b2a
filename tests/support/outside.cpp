#include "support/outside.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace gentity::test {

namespace fs = std::filesystem;

fs::path source_file(std::string_view relative) { return fs::path(GENTITY_SOURCE_DIR) / relative; }

fs::path reference_file(std::string_view relative) { return fs::path(GENTITY_REFERENCE_DIR) / relative; }

bool has_reference_data() { return fs::exists(reference_file("data/reference")); }

bool has_openarena() { return fs::exists("/usr/lib/openarena-server/baseoa/z_oacmp-volume1-v3.pk3"); }

bool skipping_is_forbidden() { return std::getenv("GENTITY_NO_SKIPS") != nullptr; }

int exit_status(int wait_status) {
  return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

Finished run_program(const std::vector<std::string>& arguments) {
  const ScratchFolder scratch;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, scratch.file("out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, scratch.file("err").c_str(), O_WRONLY | O_CREAT, 0600);

  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);

  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), arguments[0]);

  int status = 0;
  waitpid(child, &status, 0);
  return {exit_status(status), scratch.read("out"), scratch.read("err")};
}

fs::path gentity_program() { return GENTITY_PROGRAM; }

Finished run_gentity(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), gentity_program());
  return run_program(arguments);
}

std::string record_with_gentity(const std::string& map, const std::string& inputs, std::vector<std::string> options) {
  const ScratchFolder scratch;
  options.insert(options.begin(), {"run", map, "--json", "--inputs", inputs, "--frames", scratch.file("frames")});
  if (const Finished run = run_gentity(options); run.status != 0)
    throw std::runtime_error("gentity failed: " + run.err);
  return scratch.read("frames");
}

std::string run_peer(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"python3", source_file("tools/peer/peer")});
  Finished peer = run_program(arguments);
  if (peer.status != 0) throw std::runtime_error("peer failed: " + peer.err);
  return std::move(peer.out);
}

ScratchFolder::ScratchFolder() {
  std::string name = fs::temp_directory_path() / "gentity-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  const fs::path target = path_ / name;
  fs::create_directories(target.parent_path());
  std::ofstream(target, std::ios::binary) << bytes;
  return target;
}

std::string ScratchFolder::read(std::string_view name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

}  // namespace gentity::test
