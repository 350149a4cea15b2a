#include "gentity/cli.hpp"
#include "platform/process.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> arguments = gentity::start_program(argc, argv);
  std::vector<const char*> words;
  words.reserve(arguments.size());
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  return gentity::run_command_line(static_cast<int>(words.size()), words.data());
}
