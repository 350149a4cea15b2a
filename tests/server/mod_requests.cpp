// What mods can ask of a server, and what they cannot learn from it.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "games/arena/settings.hpp"
#include "gentity/gentity.hpp"
#include "gentity/hooks.hpp"
#include "gentity/storage_file.hpp"
#include "lan.hpp"
#include "platform/file.hpp"
#include "replay/chunk_file.hpp"
#include "replay/playback.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ModOnServer : public testing::Test {
 protected:
  /// The code runs as the console command `go`.
  Lan& start(std::string_view config, const std::string& code, const std::string& declarations = "") {
    const std::string mod = declarations + " mod.console('go', function(words) " + code + "\nend)";
    return start_with(config, home_.write("mod.lua", mod));
  }

  Lan& start_with(std::string_view config, const std::filesystem::path& mod) {
    lan_.reset();
    return lan_.emplace(config,
                        server::ServerOptions{.mod_files = {mod}, .home = home_.path(), .record = home_.file("all/")});
  }

  /// Stops the server, verifies its recordings, and returns all that they hold.
  std::string recorded() {
    lan_->type("quit");
    lan_->play_until([&] { return lan_->server->stopped(); });
    std::string bytes;
    for (const auto& file : std::filesystem::directory_iterator(home_.file("all"))) {
      replay::Playback playback(replay::Recording::open(file));
      playback.verify();
      while (playback.step()) continue;
      EXPECT_FALSE(playback.difference()) << file << playback.difference()->what;
      replay::ChunkFileReader(file).scan([&](const replay::Chunk& chunk, std::uint64_t /*offset*/) {
        bytes += replay::unpack(chunk.packed, chunk.size);
      });
    }
    return bytes;
  }

  std::uint64_t levels() { return lan_->server->metrics().levels; }

  ScratchFolder home_;
  std::optional<Lan> lan_;
};

TEST_F(ModOnServer, ReadsSettingsAndPingsAndAnswersRcon) {
  Lan& lan = start("sv_hostname Den; rconPassword sesame; sets Admin me; set private 1", R"(
    state.ping, state.name = server.ping(level.player(0)), server.setting("SV_hostname")
    server.reply(("%s %d\n%s"):format(state.name, state.ping, server.setting("fraglimit")))
    for _, name in ipairs { "admin", "private", "absent" } do server.reply(tostring(server.setting(name))) end)",
                   "mod.on('join', function() server.reply('joined') end)");
  lan.join("Ann");
  lan.play(1s);
  const int ping = ping_of(lan.level(), lan.level().player(0));
  EXPECT_GT(ping, 0);
  EXPECT_THAT(lan.type("status"), HasSubstr(fmt::format(" {} Ann", ping)));
  EXPECT_THAT(lan.ask("rcon sesame go"), ElementsAre(fmt::format("print\nDen {}\n20\nme\nnil\nnil\n", ping)));
  lan.play(100ms);
  EXPECT_THAT(lan.notes, AllOf(HasSubstr("\njoined\n"), Not(HasSubstr("\nnil\n"))));
  EXPECT_THAT(recorded(), HasSubstr("setting sv_hostname"));
}

TEST_F(ModOnServer, TheManualsExampleKicksOnlyThoseWhoLag) {
  const std::string manual = read_file(source_file("docs/server.md"));
  const std::size_t at = manual.find("```lua\n") + 7;
  Lan& lan = start("sv_hostname Den", "", manual.substr(at, manual.find("```", at) - at));
  const Lan::Guest& ann = lan.join("Ann");
  Lan::Guest& bob = lan.join("Bob");
  bob.delay = 400ms;
  lan.play(3s);
  EXPECT_EQ(lan.type("laggards"), "Kicking Bob\n");
  lan.play(1s);
  EXPECT_EQ(bob.client.error(), "was kicked: your ping is too high for Den");
  EXPECT_EQ(ann.client.error(), "");
}

TEST_F(ModOnServer, RunsOneCommandWhateverAPlayerTypes) {
  Lan& lan = start("", "server.command('fraglimit', 3) server.command('set g_speed 200')", R"(
    mod.command("shout", function(_, words)
      server.command("say", table.concat(words, " "))
      server.command("say " .. table.concat(words, " ") .. "\nquit")
    end))");
  Lan::Guest& ann = lan.join("Ann");
  lan.type("go");
  lan.type(ann, "shout hi; quit");
  EXPECT_THAT(ann.heard, testing::IsSupersetOf({"chat \"console: hi; quit\"", "chat \"console: hi; quit quit\""}));
  EXPECT_EQ(arena::arena_settings(lan.level()).frag_limit, 3);
  EXPECT_THAT(lan.type("g_speed"), HasSubstr("is:\"200"));
  recorded();
}

TEST_F(ModOnServer, ChangesTheMapAndLeavesTheRotationAsItWas) {
  Lan& lan = start("set nextmap \"map three\"", "server.change_map(words[1])");
  lan.type("go missing");
  lan.play(100ms);
  EXPECT_THAT(lan.warnings, HasSubstr("missing: no such map"));
  lan.type("go two");
  lan.play(100ms);
  EXPECT_EQ(lan.level().map().name(), "two");
  lan.type("vstr nextmap");
  EXPECT_EQ(lan.level().map().name(), "three");
}

TEST_F(ModOnServer, CannotLockItUpWithALoop) {
  Lan& lan = start("", "for _ = 1, 3000 do server.command('go') end", "mod.on('start', server.restart_map)");
  lan.play(3500ms);
  EXPECT_EQ(levels(), 5);
  lan.type("go; go");
  lan.play(100ms);
  EXPECT_THAT(lan.warnings, HasSubstr("commands are being dropped"));
  EXPECT_EQ(lan.type("echo here"), "here\n");
}

TEST_F(ModOnServer, LearnsNoPasswordAndRecordsNone) {
  home_.write("secrets.cfg", "sv_privatePassword SECRET_private");
  Lan& lan = start(R"(rconPassword SECRET_rcon; g_password SECRET_join; set nextmap "g_password SECRET_next; map two"
                      set step "rconPassword SECRET_step"; set hidden SECRET_own; sets shown "g_password SECRET_sets")",
                   R"(
    server.command("exec secrets")
    server.command("sets hidden", ("x"):rep(900))
    for _, name in ipairs { "rconPassword", "g_password", "sv_privatePassword", "g_motdfile" } do
      for _, verb in ipairs { "", "set ", "sets ", "reset ", "vstr ", "cvarlist " } do server.command(verb .. name) end
      server.command(name, "mine")
      server.command("set mine", name .. " mine")
      server.command("vstr mine")
    end
    server.command("cvarlist next")
    server.command("vstr preset"))",
                   R"(
    mod.setting("rconPassword", { default = "", help = "A try." })
    mod.setting("step", { default = "", help = "Another." })
    mod.setting("preset", { default = "rconPassword mine", help = "And another." })
    mod.on("console", function(verb, words) print(verb, table.concat(words, " ")) end)
    mod.on("command", function(_, verb, words) print(verb, table.concat(words, " ")) end)
    mod.on("frame", function()
      for _, name in ipairs { "rconPassword", "g_password", "sv_privatePassword", "nextmap", "step", "hidden", "shown" } do
        state[name] = { pcall(server.setting, name) }
      end
      state.settings = { level.setting("rconPassword"), level.setting("step") }
    end)
    mod.on("join", function(player) print(player:user_info("password"), player:user_info("rconPassword")) end))");
  Lan::Guest& ann = lan.join("Ann", {{"password", "SECRET_join"}, {"rconPassword", "SECRET_rcon"}});
  ASSERT_TRUE(lan.player(ann));
  for (const char* slip : {"rcon SECRET_rcon status", "rconpassword SECRET_rcon"}) lan.type(ann, slip);
  lan.ask("rcon SECRET_rcon SECRET_rcon go");
  lan.ask("rcon SECRET_rcon go");
  lan.type("set step \"rconPassword SECRET_later\"");
  lan.play(500ms);
  EXPECT_THAT(lan.warnings,
              AllOf(HasSubstr("rconPassword: is for the operator alone"), HasSubstr("step is kept from")));
  EXPECT_THAT(
      lan.type("rconPassword; g_password; sv_privatePassword; g_motdfile"),
      AllOf(HasSubstr("SECRET_rcon"), HasSubstr("SECRET_join"), HasSubstr("SECRET_private"), Not(HasSubstr("mine"))));
  for (const char* name : {"RconPassword", "nextmap", "shown"})
    EXPECT_THROW(server_setting(lan.level(), name), CallError);
  EXPECT_EQ(server_setting(lan.level(), "g_needpass"), "1");

  run_server_command(lan.level(), "vstr nextmap");
  lan.play(500ms);
  EXPECT_THAT(lan.type("g_password"), HasSubstr("SECRET_next")) << "the operator's own text may set one";
  EXPECT_THAT(home_.read("games.log"), Not(testing::ContainsRegex("SECRET_[^s]")));
  EXPECT_THAT(recorded(), AllOf(HasSubstr("may hold a password"), Not(HasSubstr("SECRET_"))));
}

TEST_F(ModOnServer, InCppKicksRestartsAndStores) {
  const Mod mod = [](Registry& registry) {
    registry.on<hook::Frame>([](Level& level, hook::Frame& /*event*/) {
      if (!level.player(0) || storage_get(level, "once", "done")) return;
      storage_set(level, "once", "done", server_setting(level, "mapname").value());
      kick(level, level.player(0), "by \"C++\"\n");
      restart_map(level);
    });
  };
  Lan lan("", {.mods = {mod}});
  const Lan::Guest& ann = lan.join("Ann");
  lan.play(500ms);
  EXPECT_THAT(ann.client.error(), testing::StartsWith("was kicked: by"));
  EXPECT_TRUE(lan.player(lan.join("Bob")));
  lan.play(1500ms);
  EXPECT_EQ(lan.server->metrics().levels, 2);
  EXPECT_EQ(storage_get(lan.level(), "once", "done"), "one");
  EXPECT_THAT(lan.warnings, HasSubstr("what mods store is lost when this server stops"));
  EXPECT_THROW(kick(lan.level(), world_entity), CallError);
  EXPECT_THROW(run_server_command(lan.level(), " "), CallError);
}

TEST_F(ModOnServer, GetsAFileInTheHomeOnlyOnceItIsLoadedAndSharesItWithNoOtherServer) {
  const std::string mod = home_.write("late.lua", "mod.on('start', function() storage.set('k', 1) end)");
  {
    Lan first("", {.home = home_.path()});
    EXPECT_FALSE(std::filesystem::exists(home_.file("mod-storage.db")));
    first.type("loadmod late.lua");
    const Lan second("", {.mod_files = {mod}, .home = home_.path()});
    EXPECT_THAT(second.warnings,
                AllOf(HasSubstr("mods cannot store anything"), HasSubstr("late.lua:1"), HasSubstr("in use")));
    EXPECT_THROW(Lan("", {.storage = home_.file("mod-storage.db")}), InputError);
  }
  EXPECT_EQ(open_storage(home_.file("mod-storage.db"))->entries("late.lua").at("k"), "1");
}

TEST_F(ModOnServer, TheAdminModKeepsLevelsAndBansAcrossMapsAndRuns) {
  const auto join = [&](const std::string& name) -> Lan::Guest& {
    return lan_->join(name, {{"cl_guid", std::string(32, name[0])}});
  };
  start_with("rconPassword sesame", source_file("assets/mods/admin.lua"));
  Lan::Guest& ann = join("Ann");
  Lan::Guest& bob = join("Bob");
  lan_->type(bob, "admin kick Ann");
  EXPECT_THAT(bob.heard, Contains(HasSubstr("That needs level 1")));
  EXPECT_THAT(lan_->ask("rcon sesame admin level ann 3"), ElementsAre("print\nAnn^7 has level 3\n"));
  lan_->type(ann, "admin restart");
  EXPECT_EQ(levels(), 2);
  lan_->type(ann, "admin ban Bob");
  EXPECT_EQ(bob.client.error(), "was kicked: banned");
  recorded();

  start_with("", source_file("assets/mods/admin.lua"));
  EXPECT_THAT(join("Bob").client.error(), HasSubstr("you are banned"));
  lan_->type(join("Ann"), "admin map two");
  EXPECT_EQ(lan_->level().map().name(), "two");
  EXPECT_EQ(lan_->type("admin unban Bob"), "Unbanned Bob\n");
  EXPECT_EQ(join("Bob").client.error(), "");
  EXPECT_THAT(lan_->type("admin players"), testing::ContainsRegex("Ann.7: level 3, ping [0-9]+\n"));
  EXPECT_EQ(lan_->warnings, "");
  recorded();
}

}  // namespace
}  // namespace gentity::test
