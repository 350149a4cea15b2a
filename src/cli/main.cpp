#include "gentity/cli.hpp"

int main(int argc, char** argv) { return gentity::run_command_line(argc, argv); }
