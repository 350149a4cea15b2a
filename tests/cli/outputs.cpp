// No option of any command costs a user a file. The options come from their declarations, so a new one is covered.
#include <gmock/gmock.h>

#include <map>

#include "cli/calls.hpp"
#include "cli/commands.hpp"
#include "platform/file.hpp"

namespace gentity::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Outputs : public testing::Test {
 protected:
  Outputs() {
    scratch.write("my.map", read_file(source_file("assets/demo.map")));
    scratch.write("my.script", read_file(source_file("assets/demo.script")));
    scratch.write("scripts/my.shader", "");
    scratch.write("mod.lua", "-- Does nothing.\n");
    scratch.write("walk.lua", "test('fine', function() end)\n");
    scratch.write("inputs.jsonl", "{\"t\":100}\n");
    scratch.write("queries.tsv", "down 0 0 100 0 0 -100 0 0 0 0 0 0 1\n");
    scratch.write("notes.txt", "my note about the map\n");
    scratch.write("package.json", "{\"name\":\"mine\"}\n");
    scratch.write("page.xml", "<?xml version=\"1.0\"?>\n<page/>\n");
    scratch.write("photo", std::string("\x89PNG\r\n\x1a\n\0\0", 10));
    OutputFile packed(scratch.file("notes.gz"));
    packed.write("more notes\n");
    packed.commit();
    fs::create_symlink("notes.txt", scratch.file("link"));
    EXPECT_EQ(call({"run", "--seconds", "1", "--record", "game.rec"}).status, 0);
  }

  /// In the scratch folder, and stopped if it goes on to serve.
  [[nodiscard]] Finished call(const Arguments& arguments) const {
    Arguments all{"env", "-C", scratch.path(), "HOME=" + scratch.file("home"), "timeout", "60", gentity_program()};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return run_program(all);
  }

  /// A call of the command that works, with the files that it is given. `my.script` is only ever found.
  static Arguments usual_call(const std::string& command, const std::string& option) {
    const std::map<std::string, Arguments> calls{
        {"run", {"my.map", "--mod", "mod.lua", "--inputs", "inputs.jsonl", "--seconds", "1"}},
        {"check", {"my.map", "--mod", "mod.lua"}},
        {"test", {"walk.lua", "--map", "my.map"}},
        {"playtest",
         {"my.map", "--game", "arena", "--mod", "mod.lua", "--bots", "1", "--matches", "1", "--seconds", "1"}},
        {"replay", {"game.rec"}},
        {"view", {"game.rec", "--port", "0"}},
        {"serve", {"my.map", "+quit", "--game", "arena", "--port", "0", "--mod", "mod.lua"}},
        {"graph", {"my.map"}},
        {"classes", {"func_door", "--mod", "mod.lua"}},
        {"trace", {"my.map", "--queries", "queries.tsv", "--passes", "1"}},
        {"manual", {"man"}}};
    Arguments arguments = calls.at(command);
    arguments.insert(arguments.begin(), command);
    if (option == "--demo") arguments.insert(arguments.end(), {"--game", "arena"});
    return arguments;
  }

  [[nodiscard]] Finished write(const std::string& command, const std::string& option, const std::string& file) const {
    Arguments arguments = usual_call(command, option);
    arguments.insert(arguments.end(), {option, file});
    return call(arguments);
  }

  [[nodiscard]] std::map<std::string, std::string> all_files() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
      const std::string name = entry.path().lexically_relative(scratch.path());
      if (entry.is_regular_file()) files[name] = scratch.read(name);
    }
    return files;
  }

  static void for_each_output(const auto& visit) {
    int count = 0;
    for (const cli::CommandHelp& command : cli::describe(cli::subcommands())) {
      for (const cli::OptionHelp& option : command.options) {
        if (!option.writes) continue;
        SCOPED_TRACE(command.name + ' ' + option.names.back());
        visit(command.name, option.names.back(), *option.writes);
        ++count;
      }
    }
    EXPECT_GE(count, 15);
  }

  ScratchFolder scratch;
};

TEST_F(Outputs, NoneReplacesAnInputAFoundInputOrAForeignFile) {
  const auto before = all_files();
  for_each_output([&](const std::string& command, const std::string& option, cli::OutputKind kind) {
    const bool reads_the_recording = std::ranges::count(usual_call(command, option), "game.rec") != 0;
    for (const auto& [file, bytes] : before) {
      if (file == "game.rec" && kind == cli::OutputKind::recording && !reads_the_recording) continue;
      const Finished finished = write(command, option, "./" + file);
      EXPECT_EQ(finished.status, 2) << file;
      EXPECT_THAT(finished.err, HasSubstr("would be overwritten by " + option)) << file;
      EXPECT_EQ(finished.out, "") << file;
    }
    EXPECT_TRUE(all_files() == before);
  });
}

TEST_F(Outputs, EveryOtherOptionThatTakesAFileOnlyReadsIt) {
  const std::set<std::string> only_read{"RECORDING", "--script",  "--mod",      "--inputs", "--resume",
                                        "--map",     "--queries", "--baseline", "--against"};
  for (const cli::CommandHelp& command : cli::describe(cli::subcommands())) {
    for (const cli::OptionHelp& option : command.options) {
      if (option.value != "FILE" || option.writes) continue;
      EXPECT_TRUE(only_read.contains(option.names.back()))
          << command.name << ' ' << option.names.back() << ": declare it with Options::output, or list it here";
    }
  }
}

TEST_F(Outputs, EachReplacesItsOwnEarlierResultAndAnEmptyFile) {
  int number = 0;
  for_each_output([&](const std::string& command, const std::string& option, cli::OutputKind /*kind*/) {
    // These two run until they are stopped, and their own tests have them record.
    if (command == "view" || command == "serve") return;
    for (const char* ending : {"", ".gz"}) {
      const std::string file = scratch.write(fmt::format("out{}{}", ++number, ending), "");
      for (int time = 0; time < 2; ++time) {
        const Finished finished = write(command, option, file);
        EXPECT_EQ(finished.status, 0) << finished.err;
        EXPECT_GT(fs::file_size(file), 0U);
      }
    }
  });
}

TEST_F(Outputs, EveryFormOfAResultIsRecognised) {
  scratch.write("faulty.script", "gate\n{\nspawn\n{\nexplode\n}\n}\n");
  const std::vector<Arguments> calls{{"check", "faulty.script"},
                                     {"check", "my.map", "--notes", "--limits"},
                                     {"check", "--json"},
                                     {"check", "--sarif"},
                                     {"check", "--list-rules"},
                                     {"check", "--list-rules", "--json"},
                                     {"check", "--explain", "map-syntax"},
                                     {"check", "--list-entities"},
                                     {"check", "--list-entities", "--json"},
                                     {"graph", "--json"},
                                     {"classes"},
                                     {"classes", "--game", "et", "func_door"},
                                     {"classes", "--json"},
                                     {"classes", "--format", "markdown"},
                                     {"classes", "--format", "def", "--game", "et"},
                                     {"classes", "--format", "ent", "--game", "et"},
                                     {"manual", "bash"},
                                     {"manual", "zsh"},
                                     {"manual", "fish"}};
  for (int number = 0; Arguments arguments : calls) {
    arguments.insert(arguments.end(), {"--out", fmt::format("out{}", ++number)});
    const int status = call(arguments).status;
    EXPECT_LT(status, 2) << testing::PrintToString(arguments);
    EXPECT_EQ(call(arguments).status, status) << testing::PrintToString(arguments);
  }
}

TEST_F(Outputs, AForgottenArgumentLosesNothing) {
  scratch.write("other.lua", "test('fine too', function() end)\n");
  EXPECT_EQ(call({"run", "--seconds", "1", "--save", "game.sav"}).status, 0);
  const auto before = all_files();
  for (const Arguments& arguments : std::vector<Arguments>{{"run", "--record", "my.map"},
                                                           {"check", "--out", "my.map"},
                                                           {"test", "--junit", "other.lua", "walk.lua"},
                                                           {"view", "--record", "game.rec", "--port", "0"},
                                                           {"run", "--resume", "game.sav", "--save", "game.sav"},
                                                           {"run", "--record", "game.sav"}}) {
    const Finished finished = call(arguments);
    EXPECT_EQ(finished.status, 2) << testing::PrintToString(arguments);
    EXPECT_THAT(finished.err, HasSubstr("would be overwritten"));
  }
  EXPECT_TRUE(all_files() == before);
}

}  // namespace
}  // namespace gentity::test
