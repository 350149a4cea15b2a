// Debian's unmodified `openarena`, drawing under Xvfb, in a network that has only loopback.
//
// With GENTITY_SCREENSHOTS set to a folder, the client's pictures and log are copied there.
#include <fcntl.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sched.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "cli/calls.hpp"
#include "engine/content/samples.hpp"
#include "engine/content/search_path.hpp"
#include "engine/core/text.hpp"
#include "gentity/random.hpp"
#include "support/process.hpp"

namespace gentity::test {
namespace {

namespace fs = std::filesystem;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr const char* client_program = "/usr/games/openarena";

class StockClient : public testing::Test {
 protected:
  void SetUp() override {
    NEEDS_OPENARENA();
    GENTITY_NEEDS(fs::exists(client_program) && fs::exists("/usr/bin/Xvfb") && fs::exists("/usr/bin/quakestat"),
                  "openarena, xvfb and qstat");
    GENTITY_NEEDS(leave_the_network(), "a network namespace");
  }

  void TearDown() override {
    if (!client_) return;
    EXPECT_THAT(client_->output(),
                Not(ContainsRegex("(^|\n)(\\^1)?ERROR|[Uu]nknown (client game )?command|Bad |too old")));
    if (kept_ != nullptr)
      fs::copy_file(
          home_.file("log"),
          fs::path(kept_) / (std::string(testing::UnitTest::GetInstance()->current_test_info()->name()) + ".log"),
          fs::copy_options::overwrite_existing);
    client_.reset();
    display_->end(SIGTERM);
  }

  void serve(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--seed", "1", "--set", "sv_cheats=1", "--set", "sv_floodProtect=0"});
    server_.emplace(std::move(arguments));
  }

  /// Returns once the client is in the game, and reports each event that it plays.
  void join() {
    display_.emplace(
        std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp"},
        home_.file("display"));
    std::string number;
    wait_until("Xvfb", [&] {
      std::istringstream lines(display_->output());
      while (std::getline(lines, number) && (number.empty() || std::isdigit(number[0]) == 0)) {
      }
      return lines.good();
    });
    // Pictures that nobody will see are small, since they are drawn by the CPU.
    const int width = kept_ != nullptr ? 640 : 320;
    home_.write("baseoa/autoexec.cfg",
                fmt::format("seta cl_renderer opengl1; seta r_fullscreen 0; seta r_mode -1; seta r_customwidth {}\n"
                            "seta r_customheight {}; seta r_picmip {}; seta r_ignorehwgamma 1; seta s_initsound 0\n"
                            "seta in_nograb 1; seta com_introplayed 1; seta com_maxfps 30; seta cl_allowDownload 1\n"
                            "seta name Tester; set con_notifytime -1\n",
                            width, width * 3 / 4, kept_ != nullptr ? 1 : 2));
    std::vector<std::string> call{client_program};
    const auto set = [&](const std::string& name, const std::string& value) {
      call.insert(call.end(), {"+set", name, value});
    };
    set("net_ip", "127.0.0.1");
    set("net_enabled", "1");
    set("cl_motd", "0");
    set("sv_strictAuth", "0");
    for (int i = 1; i <= 5; ++i) set(fmt::format("sv_master{}", i), "\"\"");
    set("fs_homepath", home_.path());
    set("net_port", "27961");
    set("com_pipefile", "cmd");
    set("activeAction", "\"echo IN_GAME\"");
    call.insert(call.end(), {"+connect", server_->endpoint});
    client_.emplace(call, home_.file("log"),
                    std::vector<std::string>{"HOME=" + home_.path().native(), "DISPLAY=:" + number,
                                             "LIBGL_ALWAYS_SOFTWARE=1", "SDL_AUDIODRIVER=dummy"});
    client_->close_input();
    client_->wait_for("IN_GAME");
    type("cg_debugEvents 1");
  }

  /// At the client's console. Returns how long its log was before.
  std::size_t type(std::string_view commands) {
    const std::size_t mark = client_->output().size();
    const int pipe = open(home_.file("baseoa/cmd").c_str(), O_WRONLY | O_NONBLOCK);
    const std::string text = fmt::format("{}\necho TYPED\n", commands);
    EXPECT_EQ(write(pipe, text.data(), text.size()), std::ssize(text));
    close(pipe);
    client_->wait_for("TYPED", mark);
    return mark;
  }

  void type_until(std::string_view commands, std::string_view sign) { client_->wait_for(sign, type(commands)); }

  void wait_for_many(std::string_view sign, std::size_t count, std::size_t mark) {
    wait_until(sign, [&] { return count_of(client_->output(mark), sign) >= count; });
  }

  /// Where the client itself sees its eyes.
  Vec3 view() { return leading_vector(client_->wait_for("(", type("viewpos"))); }

  void go_to(Vec3 place, int yaw) {
    type_until(fmt::format("setviewpos {} {} {} {}", place.x, place.y, place.z, yaw), "EV_PLAYER_TELEPORT_IN");
  }

  void photograph(const std::string& name) {
    if (kept_ == nullptr) return;
    const std::string file = home_.file("baseoa/screenshots/" + name + ".jpg");
    type("screenshotJPEG " + name);
    wait_until(file, [&] { return fs::exists(file) && fs::file_size(file) > 0; });
    type("wait");
    fs::copy(file, kept_, fs::copy_options::overwrite_existing);
  }

  /// Serves an example mod, and joins with `others` headless clients, whose shots do nothing. The client's command
  /// `target X Y` puts an enemy there, ahead of it and unable to run, and `hit` deals that enemy a deadly blow.
  void play_example(const std::string& mod, int others) {
    const std::string helper = home_.write("target.lua", R"(
      mod.on("fire", function(player) return player.number == 0 end)
      mod.command("target", function(me, words)
        for _, other in ipairs(level.players()) do
          local is_enemy = other ~= me and (other.team == "free" or other.team ~= me.team)
          if is_enemy and other.is_living and other.move_type == "normal" then
            other:teleport(me.origin + vec(tonumber(words[1]), tonumber(words[2]), 24))
            other.velocity, other.speed, state.target = vec(0, 0, 0), 0, other
            return me:tell("PLACED", "console")
          end
        end
      end)
      mod.command("hit", function(me) state.target:hurt(500, { attacker = me }) end))");
    serve({"oasago2", "--mod", source_file("assets/mods/" + mod), "--mod", helper, "--set", "g_teamAutoJoin=1", "--set",
           "g_spawnprotect=0"});
    join();
    others_.emplace(std::vector<std::string>{gentity_program(), "load", "--port", std::to_string(server_->port),
                                             "--clients", std::to_string(others), "--seconds", "120"},
                    home_.file("others"));
    server_->process.wait_for(fmt::format("ClientBegin: {}", others));
    go_to({0, 400, 100}, 90);
    wait_until("the player to land", [&] { return view() == view(); });
  }

  /// A key that is pressed in the air does nothing, so it may take several.
  void jump() {
    const std::size_t mark = client_->output().size();
    wait_until("a jump", [&] {
      type("+moveup; wait 4; -moveup; wait 4");
      return client_->output(mark).find("EV_JUMP") != std::string::npos;
    });
  }

  /// Runs in a circle and jumps, and returns what the client logged meanwhile.
  std::string run_and_jump() {
    const std::size_t mark = type("+forward; +left");
    wait_for_many("EV_FOOTSTEP", 5, mark);
    jump();
    wait_for_many("EV_FOOTSTEP", 3, type("+moveright"));
    type("-forward; -left; -moveright");
    return client_->output(mark);
  }

  const char* kept_ = std::getenv("GENTITY_SCREENSHOTS");
  ScratchFolder home_;
  std::optional<Served> server_;
  std::optional<Process> display_;
  std::optional<Process> client_;
  std::optional<Process> others_;
};

TEST_F(StockClient, PlaysAGameAndThenItsDemo) {
  serve({"sleekgrinder", "+set", "sv_hostname", "Proving Ground"});
  join();
  server_->process.wait_for("ClientBegin: 0");
  EXPECT_THAT(run_program({"quakestat", "-P", "-openarenas", server_->endpoint}).out,
              ContainsRegex("1/8 .* sleekgrinder .*Proving Ground.*frags .* Tester"));
  type_until("say hello", "Tester^7: ^2hello");

  // A door opens for the player, who walks through.
  const Vec3 shut = server_->origin_of("func_door");
  go_to({1040, -416, -330}, 180);
  type("+forward");
  wait_until("the door to open", [&] { return server_->origin_of("func_door") != shut; });
  photograph("door");
  wait_until("the player to pass it", [&] { return view().x < 760; });
  type("-forward");

  // An item, and the grenade that it gives.
  EXPECT_THAT(server_->type("record 0 grenade"), HasSubstr("Recording Tester"));
  std::size_t mark = client_->output().size();
  const Vec3 launcher = server_->origin_of("weapon_grenadelauncher");
  int yaw = 0;
  // A teleport comes with a push, which may carry the player past it.
  wait_until("the pickup", [&] {
    go_to(launcher + Vec3{0, 0, 10}, yaw += 90);
    return server_->home.read("games.log").find("Item: 0 weapon_grenadelauncher") != std::string::npos;
  });
  client_->wait_for("EV_ITEM_PICKUP", mark);
  type("god; weapon 4");
  client_->wait_for("EV_CHANGE_WEAPON", mark);
  type_until("+attack", "EV_GRENADE_BOUNCE");
  type("-attack");
  photograph("grenade");
  client_->wait_for("EV_MISSILE_MISS", mark);
  server_->type("stoprecord");

  type_until("kill", "EV_OBITUARY");
  server_->process.wait_for("Kill: 0 0 20: Tester killed Tester by MOD_SUICIDE");
  photograph("scores");
  type_until("+attack", "EV_PLAYER_TELEPORT_IN");
  type("-attack");
  EXPECT_THAT(server_->type("entitylist player"), HasSubstr("ET_PLAYER"));

  mark = type("set activeAction \"echo ON_NEXT_MAP\"");
  server_->type("map oa_dm7");
  client_->wait_for("ON_NEXT_MAP", mark);
  type_until("configstrings", "mapname\\oa_dm7");

  // The lift carries the player up by 192, as both ends see it.
  type("setviewpos 520 -1152 153 0");
  wait_until("the lift to carry the player", [&] {
    const Vec3 eyes = view();
    return eyes.z > 300 && std::fabs(eyes.y + 1152) < 32 && server_->origin_of("player").z > 280;
  });
  photograph("lift");

  mark = client_->output().size();
  server_->type("map_restart");
  client_->wait_for("entered the game", mark);
  jump();

  mark = client_->output().size();
  EXPECT_EQ(server_->process.end(SIGTERM), 0);
  client_->wait_for("forcefully unloading cgame", mark);
  type_until("com_errorMessage", "Server quit");

  fs::copy(server_->home.file("demos"), home_.file("baseoa/demos"));
  mark = type("set activeAction \"cg_debugEvents 1\"; set nextdemo \"echo DEMO_DONE\"; demo grenade");
  client_->wait_for("DEMO_DONE", mark);
  EXPECT_THAT(client_->output(mark), HasSubstr("EV_GRENADE_BOUNCE"));
}

TEST_F(StockClient, DownloadsAMapThatItLacksJoinsAPureServerAndCallsVotes) {
  SearchPath installed;
  installed.add_installed_openarena();
  const ScratchFolder data;
  data.write("fetched.pk3", zipped({{"maps/fetched.bsp", installed.read("maps/oa_dm1.bsp", GameKind::arena)->bytes}}));
  serve(
      {"fetched", "--data", data.path(), "--set", "sv_pure=1", "--set", "sv_allowDownload=1", "--set", "sv_dlRate=0"});
  join();
  EXPECT_TRUE(home_.read("baseoa/fetched.pk3") == data.read("fetched.pk3"));
  EXPECT_THAT(client_->wait_for("\"sv_pure\" is:", type("sv_pure")), testing::StartsWith("\"1"));
  type_until("say hello", "Tester^7: ^2hello");

  // A lone player passes any vote. The second loads the map anew, so the client has to pass the pure check again.
  type_until("callvote timelimit 5", "Vote passed");
  const std::size_t mark = type("set activeAction \"echo IN_ELIMINATION\"; callvote g_gametype 8");
  client_->wait_for("IN_ELIMINATION", mark);
  const std::string shown = client_->wait_for("mapname\\fetched", type("configstrings"));
  EXPECT_THAT(shown, HasSubstr("\\g_gametype\\8\\"));
  EXPECT_THAT(shown, HasSubstr("\\timelimit\\5\\"));
}

TEST_F(StockClient, PredictsItsMovementWithoutAMiss) {
  serve({"oa_dm1"});
  join();
  go_to({-400, 1000, 25}, 0);
  type("cg_showmiss 1");
  // A client that is kept off the CPU for a second has its moves cut short, on any server.
  std::string log = run_and_jump();
  for (int again = 0; again < 2 && log.find("Prediction miss") != std::string::npos; ++again) log = run_and_jump();
  EXPECT_THAT(log, Not(ContainsRegex("[Pp]rediction (miss|error)")));

  // It would have said so: it cannot foresee a change of speed.
  const std::size_t mark = type("+forward; +left");
  int speed = 320;
  wait_until("a miss", [&] {
    server_->type(fmt::format("g_speed {}", speed = 900 - speed));
    return client_->output(mark).find("Prediction miss") != std::string::npos;
  });
}

TEST_F(StockClient, PlaysAmongFiftyThousandEntities) {
  constexpr int crowd = 50'000;
  constexpr std::array classes{"item_armor_shard", "ammo_rockets", "item_health_small", "ammo_cells"};
  const Bounds street{{-300, 350, -100}, {300, 1500, 200}};
  const Bounds sky{{-2500, -2500, 500}, {2500, 2500, 800}};
  std::string config;
  Random random(1);
  for (int i = 0; i < crowd; ++i) {
    const Bounds& box = i < 3000 ? street : sky;
    config += fmt::format("spawn {} spawnflags 1 origin \"", classes.at(i % classes.size()));
    for (int axis = 0; axis < 3; ++axis) {
      config += fmt::format("{:.0f} ", box.mins[axis] + (box.maxs[axis] - box.mins[axis]) * random.unit());
    }
    config += "\"\n";
  }
  serve({"oasago2", "+exec", home_.write("crowd.cfg", config)});
  join();
  go_to({0, 0, 100}, 90);
  photograph("crowd");
  type_until("setviewpos 0 500 100 90", "EV_ITEM_PICKUP");
  run_and_jump();
  type_until("say still here", "Tester^7: ^2still here");

  std::istringstream figures(server_->type("snapshots"));
  std::string heading;
  std::array<int, 5> row{};
  while (std::getline(figures, heading) && !heading.starts_with("cl ")) {
  }
  for (int& figure : row) figures >> figure;
  EXPECT_GT(row[4], 2000) << "in view, and left out";
  const std::string list = server_->type("entitylist player");
  EXPECT_GT(leading_int(list.substr(list.find("1 of ") + 5)), crowd);
}

TEST_F(StockClient, SeesAnAirStrikeThatReplaysToTheSameHash) {
  const std::string recording = home_.file("strike.rec");
  serve({"oasago2", "--mod", source_file("assets/mods/airstrike.lua"), "--record", recording});
  join();
  type("god");
  go_to({0, 0, 100}, 90);
  const std::size_t mark = type("airstrike");
  client_->wait_for("starting my run", mark);
  wait_for_many("EV_MISSILE_", 3, mark);
  photograph("airstrike");
  wait_for_many("EV_MISSILE_", 5, mark);
  EXPECT_EQ(server_->process.end(SIGTERM), 0);
  const std::string hash = server_->process.wait_for("frames, hash ");

  const Finished replayed = run_gentity({"replay", recording, "--json"});
  EXPECT_EQ(replayed.status, 0) << replayed.err;
  EXPECT_THAT(replayed.out, HasSubstr(hash));

  const int frames = leading_int(server_->process.wait_for("strike.rec: "));
  const Finished resumed = run_gentity({"replay", recording, "--json", "--from", std::to_string(frames / 20 - 1)});
  EXPECT_THAT(resumed.out, HasSubstr(hash)) << resumed.err;
  EXPECT_THAT(resumed.out, ContainsRegex("\"first_frame\": ?[1-9]"));
}

TEST_F(StockClient, PlaysARoundOfFreezeTag) {
  play_example("freezetag.lua", 3);
  const Vec3 eyes = view();
  for (const char* place : {"target -30 120", "target 30 120"}) {
    type_until(place, "PLACED");
    type_until("wait 20; hit", "Tester^7 froze");
  }
  type("wait 10");
  photograph("frozen");
  wait_until("a new round", [&] { return length(view() - eyes) > 200; });
  type("+scores; wait 10");
  photograph("rounds");
  EXPECT_THAT(server_->process.output(), Not(HasSubstr("mod-error")));
}

}  // namespace
}  // namespace gentity::test
