// The HTTP API, as a client on loopback sees it.
#include <gmock/gmock.h>

#include "app/demo.hpp"
#include "gentity/gentity.hpp"
#include "platform/file.hpp"
#include "support/inspector/replies.hpp"
#include "support/map_text.hpp"
#include "support/outside.hpp"
#include "tools/inspector/live_inspector.hpp"
#include "tools/inspector/scene.hpp"

namespace gentity::test {
namespace {

using inspector::LevelSource;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

MapText yard() {
  MapText text;
  text.add("trigger_multiple", {{"target", "gate"}}, Bounds{{224, -64, 0}, {288, 64, 128}});
  text.add("func_door", {{"targetname", "gate"}, {"angle", "-1"}}, Bounds{{512, -64, 0}, {528, 64, 128}});
  text.add("target_relay", {{"targetname", "lever"}, {"target", "gaet"}, {"origin", "0 0 32"}});
  return text;
}

LevelSource staged(const MapText& text) {
  return {.map = Map::from_source(text.text(), "yard.map", GameKind::arena), .origin = {.source = text.text()}};
}

LevelSource staged_yard() { return staged(yard()); }

TEST(View, SearchesByClassNameAndScriptName) {
  ServedViewer page(demo);
  EXPECT_EQ(page.get("entities?search=PATH_corner")["total"], 2);
  EXPECT_THAT(each(page.get("entities?search=explosive%20gate")["entities"], "name"), ElementsAre("gate"));
  EXPECT_THAT(each(page.get("entities?search=game_manager")["entities"], "classname"),
              ElementsAre("script_multiplayer"));
  const Json all = page.get("entities")["entities"];
  EXPECT_EQ(page.get("entities?offset=3&limit=2")["entities"], Json({all[3], all[4]}));
  EXPECT_EQ(with(page.get("census")["classes"], "classname", "team_CTF_redspawn")["count"], 3);
}

TEST(View, ShowsAnEntitysThreePartsWithHelp) {
  ServedViewer page(demo);
  page.post("seek", {{"t", 11'000}});
  const Json grenade = entity(page, "grenade");
  EXPECT_GT(grenade["next_think"], 11'000);
  EXPECT_TRUE(grenade["callbacks"].contains("think"));
  const Json missile = with(grenade["private"], "name", "missile")["fields"];
  EXPECT_EQ(with(missile, "name", "parent")["handle"]["name"], "Charlie");
  for (const Json& fields : {grenade["networked"], grenade["shared"], missile}) {
    EXPECT_GT(fields.size(), 5U);
    EXPECT_THAT(each(fields, "help"), Not(Contains("")));
  }
  page.post("seek", {{"t", 0}});
  const std::string handle = "entity=" + grenade["entity"].dump() + "&generation=" + grenade["generation"].dump();
  EXPECT_EQ(page.get("entity?" + handle)["alive"], false);
}

TEST(View, TellsWhatTargetsAnEntityAndWhatItMisses) {
  ServedViewer page(staged_yard);
  page.post("step", {{"frames", 20}});
  EXPECT_THAT(each(entity(page, "func_door")["targeted_by"]["links"], "classname"), ElementsAre("trigger_multiple"));
  const Json lever = entity(page, "lever");
  EXPECT_EQ(with(lever["targets"]["links"], "absent", "missing")["name"], "gaet");
  const Json findings = page.get("findings")["findings"];
  EXPECT_THAT(each(findings, "message"), Contains(HasSubstr("gaet")));
  EXPECT_EQ(with(findings, "map_entity", lever["source"]["map_entity"])["origin"], Json({0, 0, 32}));
}

TEST(View, ScrubsBackAndForthToTheSameState) {
  ServedViewer page(demo);
  Level straight = open_level(demo_map(), demo_script());
  const InputScript script = demo_script();
  for (InputScriptPlayer player(script); straight.now() < 20'400ms;) player.play_frame(straight);

  page.post("seek", {{"t", 20'400}});
  const std::string scene = page.http.Get("/api/scene")->body;
  for (const int detour : {43'000, 0, 20'350}) {
    EXPECT_EQ(page.post("seek", {{"t", detour}})["t"], detour);
    EXPECT_NE(page.http.Get("/api/scene")->body, scene);
    page.post("seek", {{"t", 20'400}});
    EXPECT_EQ(std::stoull(page.get("hash")["hash"].get<std::string>(), nullptr, 16), straight.hash());
    EXPECT_EQ(page.http.Get("/api/scene")->body, scene);
  }
  EXPECT_EQ(page.post("step", {{"frames", -2}})["t"], 20'300);
  EXPECT_EQ(page.post("seek", {{"t", 50'000}})["last"], 50'000);
}

TEST(View, DrawsTrailsAndBlastsWithTheirRadius) {
  ServedViewer page(demo);
  page.post("seek", {{"t", 10'800}});
  EXPECT_EQ(page.head_of("scene")["trails"].size(), 1U);
  const Json blast = page.get("events?kind=blast&direction=future")["events"].at(0);
  page.post("seek", {{"frame", blast["frame"]}});
  const Json scene = page.head_of("scene");
  EXPECT_EQ(scene["blasts"].at(0), Json({{"origin", blast["origin"]}, {"radius", 250}, {"fade", 0}}));
  EXPECT_EQ(with(scene["bodies"], "name", "Anton")["team"], "axis");
}

TEST(View, FollowsTheRoundsEndBackToItsCause) {
  ServedViewer page(demo);
  const Json end = with(page.get("timeline?columns=1000")["marks"], "kind", "round_end");
  const Json chain = page.get("causes?event=" + end["id"].dump());
  EXPECT_EQ(chain["root"], "input");
  EXPECT_THAT(each(chain["causes"], "kind"), IsSupersetOf({"touch", "script", "action", "round_end"}));
  EXPECT_THAT(each(chain["causes"], "text"), Contains(HasSubstr("wm_endround")));
}

TEST(View, BreaksOnAnEventAndShowsWhereTheScriptIs) {
  ServedViewer page(demo);
  page.post("break", {{"kind", "announce"}, {"search", "rolling"}});
  page.post("speed", {{"speed", 1000}});
  page.post("play");
  const Json stopped = page.await([](const Json& status) { return status.contains("stopped_by"); });
  EXPECT_EQ(stopped["stopped_by"]["text"], "The cart is rolling!");
  EXPECT_EQ(stopped["frame"], stopped["stopped_by"]["frame"]);
  EXPECT_EQ(stopped["playing"], false);

  const Json progress = page.get("progress");
  const Json cart = with(progress["entities"], "block", "cart");
  EXPECT_EQ(cart["action"], "gotomarker before_gate 160 wait");
  EXPECT_EQ(cart["accumulators"][1], 1);
  EXPECT_EQ(with(progress["lines"], "line", cart["line"])["runs"], 1);

  page.post("unbreak", {{"id", stopped["breakpoints"][0]["id"]}});
  page.post("play");
  EXPECT_EQ(page.await([](const Json& status) {
    return status["t"] == 44'000 && status["playing"] == false;
  })["outcome"]["winner"],
            "allies");
}

TEST(View, BeginsToPlayWhenAPageOpens) {
  inspector::Viewer viewer(demo, 0);
  viewer.play_when_watched();
  for (int i = 0; i < 3; ++i) viewer.work();
  EXPECT_EQ(viewer.level().now(), 0ms);
  const std::jthread worker([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) viewer.work();
  });
  EXPECT_EQ(Visitor(viewer.url()).await([](const Json& status) { return status["t"] > 0; })["playing"], true);
}

TEST(View, CallsAModsAirStrikeInTheArenaGame) {
  ServedViewer page([] {
    LevelSource source = staged_yard();
    source.options.lua_mods = {{"airstrike.lua", read_file(source_file("assets/mods/airstrike.lua"))}};
    return source;
  });
  page.post("poke", {{"kind", "airstrike"}, {"origin", {0, 0, 0}}});
  page.post("seek", {{"t", 10'000}});
  EXPECT_THAT(each(page.get("events?kind=explode")["events"], "classname"), Contains("airstrike_bomb"));
}

TEST(View, APlacedPlayerTouchesTriggers) {
  ServedViewer page(staged_yard);
  page.post("step", {{"frames", 20}});
  EXPECT_EQ(page.post("poke", {{"kind", "place"}, {"origin", {256, 0, 0}}})["players"].size(), 1U);
  page.post("step", {{"frames", 20}});
  EXPECT_GT(entity(page, "func_door")["origin"][2], 100);
}

TEST(View, PokesRewriteTheFutureAndReplay) {
  ServedViewer page(demo);
  const auto announcements = [&] { return each(page.get("events?kind=announce&direction=future")["events"], "text"); };
  page.post("seek", {{"t", 3000}});
  EXPECT_THAT(announcements(), Contains(HasSubstr("into the depot")));
  page.post("poke", {{"kind", "remove"}, {"entity", slot_of(page, "script_mover")}});
  page.post("poke", {{"kind", "airstrike"}, {"origin", {-400, 200, 0}}, {"team", "axis"}});
  page.post("poke", {{"kind", "damage"}, {"entity", 4}, {"amount", 30}, {"client", 0}});
  page.post("poke", {{"kind", "use"}, {"entity", slot_of(page, "func_door")}});
  EXPECT_THAT(announcements(), testing::AllOf(Not(Contains(HasSubstr("into the depot"))), Contains(HasSubstr("gate"))));
  EXPECT_THAT(each(page.get("events?kind=poke")["events"], "text"), ElementsAre("use", "damage", "remove"));
  EXPECT_EQ(page.get("events?search=air_strike%20called&direction=future")["events"].at(0)["t"], 7050);

  page.post("seek", {{"t", 44'000}});
  const ScratchFolder folder;
  const std::string file = folder.write("poked.rec", page.http.Get("/api/recording")->body);
  const Finished replayed = run_gentity({"replay", file, "--json"});
  ASSERT_EQ(replayed.status, 0) << replayed.err;
  EXPECT_EQ(Json::parse(replayed.out)["hash"], page.get("hash")["hash"]);

  ServedViewer again(file);
  EXPECT_EQ(again.post("seek", {{"t", 60'000}})["t"], 44'000);
  EXPECT_EQ(again.get("hash"), page.get("hash"));
  again.post("seek", {{"t", 10'000}});
  EXPECT_EQ(again.post("poke", {{"kind", "grenade"}, {"origin", {0, 0, 0}}})["last"], 10'050);
  EXPECT_EQ(again.get("events?kind=poke")["events"].size(), 3U);
  EXPECT_THAT(again.get("events?direction=future")["events"], testing::IsEmpty());
}

TEST(View, ARefusedPokeLosesNothing) {
  ServedViewer page(demo);
  const Json before = page.post("seek", {{"t", 3000}});
  EXPECT_EQ(refusal(page.post("poke", {{"kind", "use"}, {"entity", 900}})), "400 entity 900 is gone");
  EXPECT_THAT(refusal(page.post("poke", {{"kind", "remove"}, {"entity", 0}})), HasSubstr("cannot be removed"));
  EXPECT_THAT(refusal(page.post("poke", {{"kind", "place"}, {"origin", {0, 0, 0}}, {"client", 9}})),
              HasSubstr("not playing"));
  EXPECT_EQ(page.get("status")["frame"], before["frame"]);
  EXPECT_EQ(page.get("status")["last"], before["last"]);
}

TEST(View, ALineThatTheGameRefusesIsToldAndPassed) {
  ServedViewer page([] {
    LevelSource source = demo();
    source.script = read_input_script(R"({"t":1000,"client":0,"team":"allies","give":{"rocket":1}})", "in.jsonl");
    return source;
  });
  EXPECT_THAT(page.get("status").value("error", ""), HasSubstr("in.jsonl:1"));
  EXPECT_EQ(page.post("seek", {{"t", 5000}})["t"], 5000);
}

TEST(View, SavingTheMapReloadsItAndABrokenOneIsTold) {
  const ScratchFolder folder;
  const std::string file = folder.write("yard.map", yard().text());
  ServedViewer page([&] {
    return LevelSource{.map = Map::load(file, {.game = GameKind::arena}), .origin = {file}, .files = {file}};
  });
  page.post("step", {{"frames", 20}});
  page.post("poke", {{"kind", "use"}, {"entity", slot_of(page, "lever")}});
  const Json before = page.post("step", {{"frames", 20}});
  EXPECT_LT(entity(page, "func_door")["origin"][2], 100);

  std::string text = yard().text();
  folder.write("yard.map", text.substr(0, text.find("( ") + 4));
  const Json broken = page.await([](const Json& status) { return status.contains("error"); });
  EXPECT_THAT(broken.value("error", ""), HasSubstr("yard.map:"));
  EXPECT_EQ(broken["level"], before["level"]);
  EXPECT_EQ(page.get("entities?search=lever")["total"], 1);

  // The new entity moves the lever to another slot.
  text.replace(text.find("gaet"), 4, "gate");
  text.insert(text.find("{\n\"classname\" \"trigger_multiple\""), "{\n\"classname\" \"info_notnull\"\n}\n");
  folder.write("yard.map", text);
  const Json mended = page.await([&](const Json& status) { return status["level"] != before["level"]; });
  EXPECT_FALSE(mended.contains("error"));
  EXPECT_EQ(mended["t"], before["t"]);
  EXPECT_GT(entity(page, "func_door")["origin"][2], 100);
}

TEST(View, ASceneDrawsSurplusBodiesAsDots) {
  MapText text;
  for (std::size_t i = 0; i < inspector::scene_limits::bodies + 5; ++i)
    text.add("func_static", {}, Bounds{{}, {8, 8, 8}});
  ServedViewer page([&] { return staged(text); });
  const Json scene = page.head_of("scene");
  EXPECT_EQ(scene["bodies"].size(), inspector::scene_limits::bodies);
  EXPECT_EQ(scene["bodies"].size() + scene["dots"].get<std::size_t>(), page.get("status")["entities"]);
}

TEST(Api, SaysWhatIsWrongWithARequest) {
  ServedViewer page(staged_yard);
  EXPECT_THAT(refusal(page.get("entites")), testing::MatchesRegex("404 .*did you mean /api/entities.*"));
  EXPECT_EQ(refusal(page.get("seek")), "405 /api/seek takes POST");
  EXPECT_THAT(refusal(page.post("step", {{"frame", 5}})), HasSubstr("did you mean frames"));
  EXPECT_THAT(refusal(page.get("events?limit=1001")), HasSubstr("limit needs a whole number from 0 to 1000"));
  EXPECT_THAT(refusal(page.post("poke", {{"kind", "place"}, {"origin", {1, 2}}})), HasSubstr("three numbers"));
  EXPECT_THAT(refusal(page.post("poke", {{"kind", "place"}, {"origin", {1e30, 0, 0}}})), HasSubstr("three numbers"));
  EXPECT_THAT(refusal(page.post("poke", {{"kind", "airstrike"}, {"origin", {0, 0, 0}}})), HasSubstr("--mod"));
  EXPECT_EQ(refusal(page.get("events?generation=1")), "400 entity is missing");
  EXPECT_EQ(refusal(page.get("entity?entity=5")), "404 slot 5 is empty");
  const std::string nested = "{\"t\":" + std::string(30'000, '[') + std::string(30'000, ']') + '}';
  for (const std::string& body : {std::string("{"), std::string("[]"), nested}) {
    EXPECT_EQ(page.http.Post("/api/seek", body, "application/json")->status, 400);
  }
  EXPECT_EQ(page.get("status")["frame"], 0);
}

TEST(Api, RefusesOtherSites) {
  ServedViewer page(staged_yard);
  const auto status_with = [&](const httplib::Headers& headers) {
    return std::pair(page.http.Get("/api/status", headers)->status,
                     page.http.Post("/api/pause", headers, "{}", "application/json")->status);
  };
  const auto granted = std::pair(200, 200);
  const auto refused = std::pair(403, 403);
  EXPECT_EQ(status_with({{"Origin", page.origin}, {"Sec-Fetch-Site", "same-origin"}}), granted);
  EXPECT_EQ(status_with({{"Host", "localhost:8080"}, {"Origin", "http://localhost:8080"}}), granted);
  EXPECT_EQ(status_with({{"Host", "rebound.example"}, {"Origin", "http://rebound.example"}}), refused);
  EXPECT_EQ(status_with({{"Host", "127.0.0.1.example:80"}}), refused);
  EXPECT_EQ(status_with({{"Origin", "http://127.0.0.1:1"}}), refused);
  EXPECT_EQ(status_with({{"Origin", "null"}}), refused);
  EXPECT_EQ(status_with({{"Sec-Fetch-Site", "same-site"}}), refused);
  EXPECT_EQ(page.http.Get("/api/stream", {{"Sec-Fetch-Site", "cross-site"}})->status, 403);
  EXPECT_EQ(page.http.Post("/api/step", "{}", "text/plain")->status, 415);

  const httplib::Result reply = page.http.Get("/api/status");
  EXPECT_THAT(reply->get_header_value("Content-Security-Policy"), HasSubstr("frame-ancestors 'none'"));
  EXPECT_FALSE(reply->has_header("Access-Control-Allow-Origin"));
}

TEST(Api, LimitsRequests) {
  ServedViewer page(staged_yard);
  EXPECT_EQ(
      page.http.Post("/api/step", std::string(inspector::http_limits::body_bytes + 1, ' '), "application/json")->status,
      413);
  httplib::Headers flood;
  for (int i = 0; i < 40; ++i) flood.emplace("X-" + std::to_string(i), std::string(4000, 'x'));
  EXPECT_EQ(page.http.Get("/api/status", flood)->status, 400);
  EXPECT_EQ(page.http.Get("/api/hash", {{"Range", "bytes=900-"}})->status, 200);
  EXPECT_FALSE(page.http.Get("/api/entities", {{"Accept-Encoding", "br, gzip"}})->has_header("Content-Encoding"));
  const std::string largest = "{" + std::string(inspector::http_limits::body_bytes - 2, ' ') + "}";
  EXPECT_EQ(page.http.Post("/api/pause", largest, "application/json")->status, 200);
}

TEST(Api, HangsUpOnAHeadThatNeverEnds) {
  ServedViewer page(staged_yard);
  const int port = std::stoi(page.origin.substr(page.origin.rfind(':') + 1));
  const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const int slow = socket(AF_INET, SOCK_STREAM, 0);
  ASSERT_EQ(connect(slow, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  // Each byte comes well within the timeout, and there are too few to reach the limit on size.
  int sent = 0;
  for (; sent < 1000 && send(slow, "G", 1, MSG_NOSIGNAL) == 1; ++sent) std::this_thread::sleep_for(100ms);
  close(slow);
  EXPECT_LT(sent, 1000);
  EXPECT_EQ(page.get("status")["frame"], 0);
}

TEST(Api, AClosedPageGivesUpItsStream) {
  inspector::HttpServer server({.name = "a test"},
                               [](const inspector::HttpRequest&) { return inspector::HttpResponse{}; });
  server.publish("{}");
  Visitor(server.url()).await([&](const Json&) { return server.is_watched(); });
  for (int tries = 0; tries < 6000 && server.is_watched(); ++tries) std::this_thread::sleep_for(10ms);
  EXPECT_FALSE(server.is_watched());
}

TEST(Api, TheBodyOfARefusedRequestIsNoRequest) {
  ServedViewer page(staged_yard);
  page.http.set_keep_alive(true);
  const std::string inner =
      "POST /api/step HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: 0\r\n\r\n";
  const httplib::Result reply = page.http.Post("/api/step", inner, "text/plain");
  EXPECT_EQ(reply->status, 415);
  EXPECT_EQ(reply->get_header_value("Connection"), "close");
  EXPECT_EQ(page.get("status")["frame"], 0);
}

TEST(Api, ABusyPortIsAnError) {
  ServedViewer page(staged_yard);
  const std::string port = page.origin.substr(page.origin.rfind(':') + 1);
  EXPECT_THAT([&] { inspector::LiveInspector({.port = std::stoi(port)}); },
              testing::ThrowsMessage<InputError>(HasSubstr(":" + port + ": it is in use")));
}

/// Runs a level as a server would, with a timer in it.
class Host {
 public:
  explicit Host(bool allow_pokes) : inspector_({.port = 0, .allow_pokes = allow_pokes}) {}

  [[nodiscard]] std::string url() const { return inspector_.url(); }

  std::atomic<int> uses = 0;
  std::atomic<bool> change_level = false;

 private:
  void run(const std::stop_token& stop) {
    const Map map = staged(yard().add("func_timer", {{"spawnflags", "1"}, {"wait", "0.1"}, {"random", "0"}})).map;
    while (!stop.stop_requested()) {
      const InputLog count = [this, tell = inspector_.input_log()](const Input& input) {
        uses += std::holds_alternative<input::Use>(input) ? 1 : 0;
        tell(input);
      };
      Level level = open_level(map, {.event_log = inspector_.event_log(), .input_log = count});
      inspector_.begin_level(level);
      while (!stop.stop_requested() && !change_level.exchange(false)) {
        level.frame();
        inspector_.after_frame(level, 1ms);
        std::this_thread::sleep_for(1ms);
      }
    }
  }

  inspector::LiveInspector inspector_;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

TEST(Live, IsReadOnlyUnlessAllowed) {
  Host host(false);
  Visitor page(host.url());
  EXPECT_EQ(page.get("status")["pokes"], false);
  EXPECT_EQ(page.post("poke", {{"kind", "use"}, {"entity", slot_of(page, "func_door")}})["status"], 403);
  EXPECT_EQ(page.post("pause")["status"], 409);
  EXPECT_EQ(host.uses, 0);
}

TEST(Live, APokeIsAnInputWithEffectsAndEachLevelStartsAfresh) {
  Host host(true);
  Visitor page(host.url());
  page.await([](const Json& status) { return status["t"] > 1000; });
  EXPECT_THAT(refusal(page.post("poke", {{"kind", "place"}, {"origin", {0, 0, 0}}})), HasSubstr("needs a player"));
  const Json poked = page.post("poke", {{"kind", "use"}, {"entity", slot_of(page, "func_door")}});
  EXPECT_EQ(host.uses, 1);
  page.await([&](const Json& status) { return status["t"] > poked["t"].get<int>() + 1000; });
  const Json chain = page.get("causes?event=" + page.get("events?kind=reached")["events"].at(0)["id"].dump());
  EXPECT_EQ(chain["causes"].at(0)["kind"], "poke");
  EXPECT_THAT(chain["causes"].at(0).value("input", ""), HasSubstr("is used from outside"));
  EXPECT_EQ(chain["root"], "input");

  const Json tick = page.get("events?kind=think&search=func_timer")["events"].at(0);
  const Json loop = page.get("causes?event=" + tick["id"].dump());
  EXPECT_THAT(each(loop["causes"], "kind"), ElementsAre("spawn", "think"));
  EXPECT_GT(loop["causes"].back()["left_out"], 5);
  EXPECT_EQ(loop["root"], "map");

  host.change_level = true;
  page.await([&](const Json& status) { return status["level"] != poked["level"]; });
  EXPECT_THAT(page.get("events?kind=poke")["events"], testing::IsEmpty());
  EXPECT_THAT(each(page.get("events?kind=spawn")["events"], "name"), Contains("gate"));
}

}  // namespace
}  // namespace gentity::test
