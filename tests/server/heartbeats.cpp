// A server tells only the masters that its operator names. No test here reaches a socket or a name server.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "net/q3/connectionless.hpp"
#include "server/bare_client.hpp"

namespace gentity::test {
namespace {

using net::q3::Address;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Master : public testing::Test {
 protected:
  /// The master is named after the start, so that it is listening by then.
  Lan& start(std::string_view commands, server::ServerOptions options = {}) {
    if (!options.bind) {
      options.resolve = [](const std::string& host, std::uint16_t /*port*/) {
        ADD_FAILURE() << host << " was looked up";
        return std::vector<Address>();
      };
    }
    Lan& lan = lan_.emplace("sv_maxclients 2", std::move(options));
    lan.peers[address_].receive = [this](std::string_view datagram) {
      heard_.push_back(net::q3::read_connectionless(datagram).value());
    };
    lan.type(commands);
    return lan;
  }
  std::vector<std::string> heard_in(Time span) {
    lan_->play(span);
    return std::exchange(heard_, {});
  }

  const Address address_ = Address::parse("127.0.0.1", 27950);
  std::optional<Lan> lan_;
  std::vector<std::string> heard_;
};

TEST_F(Master, NobodyIsContactedUnlessOneIsNamed) {
  for (const char* map : {"one", "et"}) {
    Lan lan("dedicated 2", {.map = map, .bind = "0.0.0.0"});
    lan.play(1s);
    EXPECT_THAT(lan.type("heartbeat; quit"), HasSubstr("No master"));
    EXPECT_THAT(lan.contacted, IsEmpty());
    EXPECT_THAT(lan.warnings, HasSubstr("until sv_master1 names one"));
  }
}

TEST_F(Master, HearsOfEachChangeThatMattersAndEveryFiveMinutes) {
  const auto one = ElementsAre("heartbeat QuakeArena-1\n");
  Lan& lan = start("sv_master3 127.0.0.1");
  EXPECT_THAT(heard_in(6s), one);
  lan.type("map two");
  EXPECT_THAT(heard_in(6s), one);
  lan.join("Ann");
  EXPECT_THAT(heard_in(6s), one);
  lan.join("Bob");
  EXPECT_THAT(heard_in(6s), one) << "full";
  lan.type("kickall");
  EXPECT_THAT(heard_in(6s), one);
  lan.now += 280s;
  EXPECT_THAT(heard_in(1s), IsEmpty());
  lan.now += 20s;
  EXPECT_THAT(heard_in(6s), one);
  lan.type("heartbeat");
  EXPECT_THAT(heard_in(1s), one);
  lan.type("quit");
  EXPECT_EQ(heard_in(1s).size(), 2);
}

TEST_F(Master, LegacysHearsItsOwnWords) {
  Lan& lan = start("sv_master1 localhost:27950", {.map = "et"});
  EXPECT_THAT(heard_in(1s), ElementsAre("heartbeat EnemyTerritory-1\n"));
  lan.type("quit");
  EXPECT_THAT(heard_in(1s), testing::AllOf(testing::Each("heartbeat ETFlatline-1\n"), testing::SizeIs(2)));

  for (const char* setting : {"dedicated 1", "sv_advert 0"}) {
    start(fmt::format("sv_master1 127.0.0.1; {}", setting), {.map = "et"});
    EXPECT_THAT(heard_in(1s), IsEmpty()) << setting;
  }
}

TEST_F(Master, AServerOnLoopbackTellsOnlyLoopbackAndLooksNothingUp) {
  Lan& lan = start(R"(sv_master1 master.invalid; sv_master2 192.0.2.9; sv_master3 "[::1]:5"; sv_master4 a:b)");
  lan.play(1s);
  EXPECT_THAT(lan.contacted, ElementsAre(Address::parse("::1", 5)));
  EXPECT_THAT(lan.warnings, testing::AllOf(HasSubstr("'master.invalid' is sent no heartbeats"),
                                           HasSubstr("'192.0.2.9' is sent no"), HasSubstr("not HOST or HOST:PORT")));
}

TEST_F(Master, ASlowNameServerHoldsUpNoFrame) {
  std::promise<void> answer;
  const auto resolve = [address = address_, answered = answer.get_future().share()](const std::string& /*host*/,
                                                                                    std::uint16_t /*port*/) {
    answered.wait();
    return std::vector{address};
  };
  Lan& lan = start("sv_master1 master.invalid", {.bind = "0.0.0.0", .resolve = resolve});
  const Time began = lan.level().now();
  EXPECT_THAT(heard_in(2s), IsEmpty());
  EXPECT_GE(lan.level().now() - began, 2s);
  answer.set_value();
  EXPECT_TRUE(lan.play_until([&] {
    std::this_thread::sleep_for(1ms);
    return !heard_.empty();
  }));
}

TEST_F(Master, IsAnsweredDuringAFloodOfQueries) {
  Lan& lan = start("sv_master1 127.0.0.1");
  heard_in(1s);
  for (int i = 0; i < 250; ++i) lan.ask("getinfo", Lan::address(i));
  EXPECT_THAT(lan.ask("getinfo", Lan::address(251)), IsEmpty());
  lan.ask("getinfo A_ch4llenge!", address_);
  EXPECT_THAT(heard_, ElementsAre(HasSubstr(R"(\challenge\A_ch4llenge!\protocol\71)")));
}

}  // namespace
}  // namespace gentity::test
