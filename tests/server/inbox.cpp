// Datagrams that wait for the frame.
#include "server/inbox.hpp"

#include <gmock/gmock.h>

#include "net/q3/connectionless.hpp"

namespace gentity::server {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(Inbox, HoldsMovesButNotQueriesAndKeepsOrderAndTimes) {
  std::vector<std::pair<std::string, Time>> got;
  Inbox inbox([&](const net::q3::Address&, std::string_view bytes, Time arrival) { got.emplace_back(bytes, arrival); });
  inbox.take({}, "first move", 8ms);
  EXPECT_THAT(got, testing::IsEmpty());
  const std::string query = net::q3::write_connectionless("getinfo");
  inbox.take({}, query, 16ms);
  inbox.take({}, "second move", 24ms);
  EXPECT_THAT(got, ElementsAre(Pair("first move", 8ms), Pair(query, 16ms)));
  inbox.deliver();
  inbox.deliver();
  EXPECT_THAT(got, ElementsAre(Pair("first move", 8ms), Pair(query, 16ms), Pair("second move", 24ms)));
}

TEST(Inbox, DoesNotHoldAFlood) {
  std::size_t delivered = 0;
  Inbox inbox([&](const net::q3::Address&, std::string_view, Time) { ++delivered; });
  for (std::size_t i = 0; i < Inbox::most_bytes; ++i) inbox.take({}, "", 0ms);
  EXPECT_GT(delivered, Inbox::most_bytes * 9 / 10);
}

}  // namespace
}  // namespace gentity::server
