// The packaged unit. Its command runs here without systemd, with a scratch folder in place of each system path.
#include <gmock/gmock.h>

#include "platform/file.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"

namespace gentity::test {
namespace {

using testing::HasSubstr;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string unit() { return read_file(source_file("packaging/gentity.service.in")); }

TEST(SystemdUnit, StopsTheStockServerThatHoldsItsPort) {
  EXPECT_THAT(unit(), HasSubstr("\nConflicts=openarena-server.service\n"));
  EXPECT_THAT(unit(), testing::ContainsRegex("\nAfter=[^\n]*openarena-server.service"));
}

TEST(SystemdUnit, ReadsAPrivateConfigFromItsCredentialAndOthersFromBesideTheOriginal) {
  const std::string text = unit();
  EXPECT_THAT(text, HasSubstr("\nLoadCredential=server.cfg:/etc/gentity/server.cfg\n"));
  const ScratchFolder root;
  root.write("credentials/server.cfg", "exec rotation.cfg");
  root.write("etc/rotation.cfg", "map mine");
  root.write("gentity/maps/mine.map", MapText().text());

  const std::size_t start = text.find('\'', text.find("ExecStart=")) + 1;
  std::string script = text.substr(start, text.find('\'', start) - start);
  script = replaced(replaced(script, "$$", "$"), "\\\n", "");
  script = replaced(replaced(script, "/etc/gentity", root.file("etc")), "%S", root.path().native());
  script = replaced(script, "@program@", gentity_program().native());
  Process process({"sh", "-fc", script}, root.file("output"),
                  {"CREDENTIALS_DIRECTORY=" + root.file("credentials"), "GENTITY_OPTIONS=--port 0"});
  EXPECT_THAT(process.wait_for("Serving "), testing::StartsWith("mine on 127.0.0.1:"));
}

}  // namespace
}  // namespace gentity::test
