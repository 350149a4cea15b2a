// What is sent for the classes and script actions that no recording has. Numbers are those of the client.
#include "games/et/shown/fire_team_status.hpp"
#include "gentity/effects.hpp"
#include "net/et/watched_level.hpp"
#include "support/outside.hpp"

namespace gentity::net::et {
namespace {

namespace strings = gentity::et::configstring;
using gentity::et::on_spawn;
using gentity::et::yard;
using Sent = EntityField;
using testing::IsEmpty;

constexpr Bounds small_brush{{0, 0, 0}, {32, 32, 32}};

TEST(SentClasses, SmokeHasItsSizesTimesAndDirection) {
  const WatchedLevel watched(
      test::MapText()
          .add("target_smoke", {{"spawnflags", "14"}, {"target", "wind"}, {"time", "3000"}, {"shader", "gfx/soot"}})
          .add("info_notnull", {{"targetname", "wind"}, {"origin", "100 0 0"}}));
  const WireEntity smoke = watched.sent(42).at(0);
  EXPECT_EQ(smoke.get(Sent::constant_light), 100);
  EXPECT_EQ(smoke.get(Sent::time), 3000);
  EXPECT_EQ(smoke.get(Sent::time2), 2000);
  EXPECT_EQ(smoke.get_vector(Sent::angles2_x), (Vec3{24, 96, 50}));
  EXPECT_EQ(smoke.get_vector(Sent::origin2_x), (Vec3{1, 0, 0}));
  EXPECT_EQ(smoke.get(Sent::density), 4);
  EXPECT_EQ(smoke.get(Sent::frame), 1);
  EXPECT_EQ(watched.string(strings::shaders[smoke.get(Sent::model2)]), "gfx/soot");
}

TEST(SentClasses, OnlyACoronaThatCanChangeIsSent) {
  WatchedLevel watched(test::MapText().add("corona").add(
      "corona", {{"targetname", "lamp"}, {"color", "1 0 0.2"}, {"scale", "2"}, {"origin", "0 0 50"}}));
  ASSERT_EQ(watched.sent(17).size(), 1U);
  EXPECT_EQ(watched.sent(17)[0].get(Sent::light_intensity), 0x3300FF);
  EXPECT_EQ(watched.sent(17)[0].get(Sent::density), 510);
  watched.use("lamp");
  EXPECT_THAT(watched.sent(17), IsEmpty());
}

TEST(SentClasses, ABeamRunsBetweenItsTwoEnds) {
  const WatchedLevel watched(test::MapText()
                                 .add("misc_beam", {{"target", "a"}, {"message", "b"}, {"color", "0 1 0"}})
                                 .add("info_notnull", {{"targetname", "a"}, {"origin", "1 2 3"}})
                                 .add("info_notnull", {{"targetname", "b"}, {"origin", "400 5 6"}}));
  const WireEntity beam = watched.sent(37).at(0);
  EXPECT_EQ(beam.get_vector(Sent::pos_base_x), (Vec3{1, 2, 3}));
  EXPECT_EQ(beam.get_vector(Sent::apos_base_x), (Vec3{400, 5, 6}));
  EXPECT_EQ(beam.get_vector(Sent::angles2_x), (Vec3{0, 1, 0}));
  EXPECT_EQ(watched.string(strings::shaders[beam.get(Sent::model2)]), "lightningBolt");
}

TEST(SentClasses, ASpeakerHasItsRangeAndVolume) {
  WatchedLevel watched(test::MapText().add(
      "target_speaker", {{"targetname", "horn"}, {"noise", "sound/horn.ogg"}, {"volume", "99"}, {"radius", "400"}}));
  watched.use("horn");
  const WireEntity speaker = watched.events(51).at(0);
  EXPECT_EQ(speaker.get(Sent::type), 7);
  EXPECT_EQ(speaker.get(Sent::on_fire_start), 99);
  EXPECT_EQ(speaker.get(Sent::damage_flags), 400);
  EXPECT_EQ(watched.string(strings::sounds[speaker.get(Sent::event_parameter) - 14]), "sound/horn.ogg");
}

TEST(SentClasses, AnAlarmBoxShowsItsState) {
  WatchedLevel watched(test::MapText().add("alarm_box", {{"targetname", "alarm"}}, small_brush));
  EXPECT_EQ(watched.sent(16).at(0).get(Sent::frame), 0);
  watched.use("alarm");
  EXPECT_EQ(watched.sent(16).at(0).get(Sent::frame), 1);
  watched.level.apply(input::Damage{watched.level.named("alarm").at(0), 50});
  watched.run();
  EXPECT_EQ(watched.sent(16).at(0).get(Sent::frame), 2);
}

TEST(SentClasses, AnEndlessCabinetAndASpinningItemSaySo) {
  const WatchedLevel watched(test::MapText()
                                 .add("trigger_heal", {{"target", "shelf"}}, small_brush)
                                 .add("misc_cabinet_health", {{"targetname", "shelf"}})
                                 .add("weapon_sten", {{"origin", "200 0 30"}, {"spawnflags", "2"}}));
  EXPECT_EQ(watched.sent(51).at(0).get(Sent::on_fire_start), -9999);
  EXPECT_EQ(watched.sent(51).at(0).get(Sent::on_fire_end), -9999);
  EXPECT_EQ(watched.sent(2).at(0).get(Sent::model), 15);
  EXPECT_EQ(watched.sent(2).at(0).get(Sent::flags), 0x100);
}

TEST(SentClasses, ExplosionsAndDebrisCarryTheirMaterial) {
  WatchedLevel watched(
      yard()
          .add("target_explosion",
               {{"targetname", "bang"}, {"type", "Metal"}, {"mass", "200"}, {"noise", "nosound"}, {"size", "3"}})
          .add("target_effect", {{"targetname", "dust"}, {"spawnflags", "6"}, {"shader", "stone/grey"}})
          .add("func_debris", {{"targetname", "bits"}, {"target", "post"}, {"speed", "100"}}, small_brush),
      on_spawn("cart", "wait 1200\nalertentity bang\nalertentity dust\nspawnrubble bits"));
  watched.run(300ms);
  const WireEntity rubble = watched.events(81).at(0);
  EXPECT_EQ(rubble.get(Sent::frame), 2);
  EXPECT_EQ(rubble.get(Sent::density), 200);
  EXPECT_EQ(rubble.get(Sent::light_intensity), -1);
  EXPECT_EQ(rubble.get_vector(Sent::angles2_x), (Vec3{1, 3, 0}));
  EXPECT_EQ(watched.events(82).at(0).get(Sent::event_parameter), 6);
  EXPECT_EQ(watched.string(strings::effect_texture), "stone/grey");
  EXPECT_EQ(watched.events(122).at(0).get(Sent::model), 3);
  EXPECT_EQ(watched.events(122).at(0).get_vector(Sent::origin2_x), (Vec3{0, 100, 0}));
}

TEST(SentClasses, ARumbleShakesInEveryFrameOfItsDuration) {
  WatchedLevel watched(test::MapText().add(
      "target_rumble", {{"targetname", "quake"}, {"spawnflags", "1"}, {"pitch", "3"}, {"duration", "0.5"}}));
  watched.use("quake");
  watched.run(2s);
  ASSERT_EQ(watched.events(110).size(), 9U);
  EXPECT_EQ(watched.events(110)[0].get_vector(Sent::angles_x), (Vec3{3, 5, 0}));
}

TEST(SentClasses, FogSkyMusicAndShaderSwapsAreConfigstrings) {
  WatchedLevel watched(
      yard()
          .add("target_fog", {{"targetname", "mist"}, {"distance", "900"}, {"color", "1 0.5 0"}, {"time", "2"}})
          .add("props_skyportal", {{"origin", "1 2 3"}, {"fogcolor", "1 1 1"}})
          .add("target_relay",
               {{"targetname", "swap"}, {"target", "mist"}, {"targetShaderName", "c"}, {"targetShaderNewName", "d"}}),
      on_spawn("cart",
               "wait 100\nsetglobalfog 0 500 ( 1 0 0 ) 2000\nmu_queue next.wav\nremapshader a b\nremapshaderflush"));
  watched.use("swap");
  EXPECT_EQ(watched.string(strings::fog), "1 900 1 1.000000 0.500000 0.000000 2000");
  EXPECT_EQ(watched.string(strings::sky_portal), "1.00 2.00 3.00 90.0 1 1.00 1.00 1.00 0 300");
  EXPECT_EQ(watched.string(strings::global_fog), "0 500 1.000000 0.000000 0.000000 2000.000000");
  EXPECT_EQ(watched.string(strings::next_music), "next.wav");
  EXPECT_EQ(watched.string(strings::shader_swaps), "1=2: 0.20@3=4: 1.10@");
  EXPECT_EQ(watched.string(strings::shaders[4]), "d");
}

TEST(SentClasses, MusicAndVoiceActionsAreCommands) {
  WatchedLevel watched(yard(),
                       on_spawn("cart",
                                "wait 1200\nmu_start music\\a.wav 300\nmu_play b.wav\nmu_fade 0.5 200\nmu_stop\n"
                                "fadeallsounds down 700\nwm_voiceannounce 0 SYS_MenDown\nwm_announce_icon 6 Gone"));
  watched.run(300ms);
  EXPECT_THAT(watched.commands,
              testing::IsSupersetOf({"mu_start \"music/a.wav\" 300", "mu_play \"b.wav\" 0", "mu_fade 0.500000 200",
                                     "mu_stop 0", "snd_fade 0 700 0", "vschat 0 4", "cpm \"Gone\" 6"}));
}

TEST(SentClasses, AVehicleHasItsNameHealthGunAndAnimation) {
  WatchedLevel watched(yard().add("script_mover",
                                  {{"scriptname", "tank"},
                                   {"targetname", "tank"},
                                   {"spawnflags", "138"},
                                   {"health", "200"},
                                   {"gun", "browning"},
                                   {"tagent", "cart"},
                                   {"description", "Big\\;Tank"}},
                                  small_brush),
                       on_spawn("tank", "startanimation 10 30 15 norandom noloop"));
  watched.level.apply(input::Damage{watched.level.named("tank").at(0), 100});
  watched.run();
  const WireEntity tank =
      std::ranges::max(watched.sent(4), {}, [](const WireEntity& each) { return each.get(Sent::model); });
  EXPECT_EQ(tank.get(Sent::density), 4 | 8);
  EXPECT_EQ(tank.get(Sent::light_intensity), 127);
  EXPECT_EQ(watched.onlookers.sent_to(0).entities.at(tank.get(Sent::effect3_time)).get(Sent::model), 1);
  EXPECT_EQ(watched.string(strings::mover_names), fmt::format("\\{}\\Big  Tank", tank.number));
  EXPECT_EQ(tank.get(Sent::legs_anim), 10);
  EXPECT_EQ(tank.get(Sent::torso_anim), 30);
  EXPECT_EQ(tank.get(Sent::weapon), 66);
  EXPECT_EQ(tank.get(Sent::client), 1);
}

TEST(SentClasses, ASplineIsSentByItsNumberAndAWagonByItsLeader) {
  const WatchedLevel curve(yard(),
                           on_spawn("cart", "wait 200\nfollowspline 1 b 100 wait length 32 roll -10 20 dampin"));
  const WireEntity cart =
      std::ranges::min(curve.sent(4), {}, [](const WireEntity& each) { return each.get(Sent::model); });
  EXPECT_EQ(cart.get(Sent::pos_type), 12);
  EXPECT_EQ(cart.get(Sent::apos_type), 12);
  EXPECT_EQ(cart.get(Sent::effect2_time), -2);
  EXPECT_EQ(cart.get_vector(Sent::apos_base_x), (Vec3{32, -1010, 20}));

  const WatchedLevel train(yard(), on_spawn("cart", "wait 200\nfollowpath 0 b 100 wait length -64") +
                                       on_spawn("wagon", "wait 100\nattatchtotrain cart -64"));
  const std::vector<WireEntity> movers = train.sent(4);
  const auto wagon = std::ranges::find(movers, 0x20000, [](const WireEntity& each) { return each.get(Sent::flags); });
  ASSERT_NE(wagon, movers.end());
  EXPECT_EQ(wagon->get_real(Sent::angles2_x), -64);
  EXPECT_EQ(train.onlookers.sent_to(0).entities.at(wagon->get(Sent::torso_anim)).get(Sent::pos_type), 13);
}

TEST(SentClasses, AScriptSwitchesSpeakersByTheirPlaceInTheFile) {
  const test::ScratchFolder folder;
  folder.write("sound/maps/Yard.sps",
               "speakerScript { speakerDef { } speakerDef { targetname \"radio one\" origin 1 2 3 }\n"
               "speakerDef { targetname \"Radio One\" } speakerDef { targetname horn } }");
  folder.write("maps/yard.script",
               on_spawn("cart", "wait 1200\nenablespeaker radio one\ndisablespeaker horn\ntogglespeaker none"));
  WatchedLevel watched(Map::load(folder.write("maps/yard.map", yard().text()), {.game = GameKind::et}));
  watched.run(300ms);
  std::vector<std::pair<int, int>> orders;
  for (const WireEntity& event : watched.events(123))
    orders.emplace_back(event.get(Sent::other), event.get(Sent::other2));
  EXPECT_THAT(orders, testing::UnorderedElementsAre(std::pair(1, 2), std::pair(2, 2), std::pair(3, 1)));
}

TEST(SentClasses, AFireTeamsStatusGoesToItsMembersAlone) {
  WatchedLevel watched{test::MapText()};
  const Entity status = watched.level.spawn("info_notnull");
  watched.level.net(status).type = EntityType::fire_team;
  watched.level.add<gentity::et::FireTeamStatus>(status).members[0] = {
      .client = 0, .health = 100, .weapon = 8, .area = 1};
  watched.level.link(status);
  watched.run();
  // As ET: Legacy's server packs such a player.
  EXPECT_EQ(watched.sent(57).at(0).get(Sent::flags), 13107216);
  EXPECT_EQ(watched.sent(57).at(0).get(Sent::pos_type), 144);
  EXPECT_EQ(watched.sent(57).at(0).get(Sent::pos_time), 24);
  EXPECT_THAT(watched.sent(57, 1), IsEmpty());
}

TEST(SentClasses, AModsModelsBoxesAndEffectsAreSeen) {
  WatchedLevel watched{test::MapText()};
  Level& level = watched.level;
  set_model(level, level.spawn("info_notnull", {0, 0, 10}), "models/crate.md3");
  const Entity wall = level.spawn("info_notnull", {100, 0, 10});
  level.shared(wall).box = {{-1, -300, 0}, {2, 40, 90}};
  level.shared(wall).contents = contents::solid;
  level.net(wall);
  level.link(wall);
  show_effect(level, VisualEffect::explosion, {0, 0, 50});
  show_effect(level, VisualEffect::rail, {0, 0, 50}, {.from = Vec3{9, 9, 9}});
  play_sound(level, "sound/bell.wav");
  watched.run();
  const std::vector<WireEntity> sent = watched.sent(0);
  ASSERT_EQ(sent.size(), 2U);
  const bool crate_is_first = sent[0].get(Sent::model) != 0;
  EXPECT_EQ(watched.string(strings::models[sent[crate_is_first ? 0 : 1].get(Sent::model)]), "models/crate.md3");
  EXPECT_EQ(sent[crate_is_first ? 1 : 0].get(Sent::flags), 0x10000);
  EXPECT_EQ(sent[crate_is_first ? 1 : 0].get_vector(Sent::origin2_x), (Vec3{-1, -300, 0}));
  EXPECT_EQ(watched.events(59).size(), 1U);
  EXPECT_EQ(watched.events(60).at(0).get_vector(Sent::origin2_x), (Vec3{9, 9, 9}));
  EXPECT_EQ(watched.string(strings::sounds[watched.events(52).at(0).get(Sent::event_parameter) - 14]),
            "sound/bell.wav");
}

}  // namespace
}  // namespace gentity::net::et
