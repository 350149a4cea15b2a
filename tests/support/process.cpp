#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>
#include <utility>

#include "engine/core/text.hpp"

namespace gentity::test {
namespace {

std::vector<std::string> serve_call(std::vector<std::string> arguments, const ScratchFolder& home) {
  arguments.insert(arguments.begin(), {gentity_program(), "serve", "--port", "0", "--home", home.path()});
  return arguments;
}

}  // namespace

void wait_until(std::string_view what, const std::function<bool()>& condition) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(120);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) throw std::runtime_error(fmt::format("waited in vain for {}", what));
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
}

bool leave_the_network() {
  const std::string user = fmt::format("0 {} 1", geteuid());
  const std::string group = fmt::format("0 {} 1", getegid());
  if (unshare(CLONE_NEWNET) != 0) {
    if (unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0) return false;
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user;
    std::ofstream("/proc/self/gid_map") << group;
  }
  return run_program({"sh", "-c", "PATH=$PATH:/sbin ip link set lo up"}).status == 0;
}

Process::Process(std::vector<std::string> arguments, std::string log, const std::vector<std::string>& environment)
    : log_(std::move(log)) {
  arguments.insert(arguments.begin(), environment.begin(), environment.end());
  arguments.insert(arguments.begin(), "env");
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(), [](std::string& argument) { return argument.data(); });
  std::ignore = std::signal(SIGPIPE, SIG_IGN);

  std::array<int, 2> input{};
  const int output = open(log_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  id_ = output >= 0 && pipe2(input.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), log_);
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input[0], STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execvp(argv[0], argv.data());
    _exit(127);
  }
  close(output);
  close(input[0]);
  input_ = input[1];
}

Process::~Process() {
  close_input();
  if (id_ != 0) end(SIGKILL);
}

void Process::write(std::string_view text) const { std::ignore = ::write(input_, text.data(), text.size()); }

void Process::close_input() {
  if (input_ >= 0) close(std::exchange(input_, -1));
}

int Process::end(int signal) {
  if (id_ == 0) return -1;
  kill(id_, signal);
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return exit_status(status);
}

std::string Process::output(std::size_t from) const {
  std::ostringstream bytes;
  bytes << std::ifstream(log_, std::ios::binary).seekg(static_cast<std::streamoff>(from)).rdbuf();
  return std::move(bytes).str();
}

std::string Process::wait_for(std::string_view text, std::size_t from) {
  std::string rest;
  try {
    wait_until(text, [&] {
      if (id_ != 0 && waitpid(id_, nullptr, WNOHANG) != 0) id_ = 0;
      const std::string all = output(from);
      const std::size_t start = all.find(text);
      const std::size_t end = all.find('\n', start);
      if (end == std::string::npos && id_ == 0) throw std::runtime_error(fmt::format("it ended before {}", text));
      if (end != std::string::npos) rest = all.substr(start + text.size(), end - start - text.size());
      return end != std::string::npos;
    });
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}, after this output:\n{}", error.what(), output(from)));
  }
  return rest;
}

Served::Served(std::vector<std::string> arguments)
    : process(serve_call(std::move(arguments), home), home.file("output")) {
  std::istringstream words(process.wait_for("Serving "));
  words >> endpoint >> endpoint >> endpoint;
  port = static_cast<std::uint16_t>(leading_int(endpoint.substr(endpoint.rfind(':') + 1)));
}

std::string Served::type(std::string_view line) {
  const std::size_t from = process.output().size();
  process.write(fmt::format("{}\necho END_OF_ANSWER\n", line));
  process.wait_for("END_OF_ANSWER", from);
  const std::string answer = process.output(from);
  return answer.substr(0, answer.find("END_OF_ANSWER"));
}

Vec3 Served::origin_of(std::string_view what) {
  const std::string answer = type(fmt::format("entitylist {}", what));
  const std::size_t start = answer.find('(', answer.find(":ET_"));
  if (start == std::string::npos) throw std::runtime_error(fmt::format("there is no {}: {}", what, answer));
  return leading_vector(answer.substr(start + 1));
}

}  // namespace gentity::test
