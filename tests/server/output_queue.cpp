// Output to a reader that is slow, stalled or gone.
#include "server/output_queue.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

namespace gentity::test {
namespace {

using server::OutputQueue;

std::string lines(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += std::to_string(i) + " of many lines\n";
  return text;
}

class QueuedOutput : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(pipe(ends_.data()), 0);
    fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }

  void TearDown() override { std::ranges::for_each(ends_, close); }

  std::string read_all(OutputQueue& queue, Time now) {
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(ends_[0], buffer.data(), buffer.size())) > 0; queue.flush(now)) {
      text.append(buffer.data(), count);
    }
    return text;
  }

  std::array<int, 2> ends_{};
};

TEST_F(QueuedOutput, ALongAnswerWaitsForItsReaderAndArrivesWhole) {
  OutputQueue queue(ends_[1]);
  queue.write(lines(100'000), 0s);
  queue.write("next\n", 100ms);
  EXPECT_TRUE(queue.is_being_read(100ms));
  EXPECT_TRUE(read_all(queue, 5s) == lines(100'000) + "next\n");
  EXPECT_EQ(queue.lines_dropped(), 0);
  EXPECT_FALSE(queue.is_being_read(5s));
}

TEST_F(QueuedOutput, AStalledReaderLosesWholeLinesAndIsToldHowMany) {
  OutputQueue queue(ends_[1]);
  queue.write(lines(100'000), 0s);
  queue.write(lines(7), 2s);
  EXPECT_EQ(queue.lines_dropped(), 7);
  EXPECT_TRUE(read_all(queue, 3s) == lines(100'000) + "(Lines dropped here, because nothing read them: 7)\n");
  queue.write("later\n", 9s);
  EXPECT_EQ(read_all(queue, 9s), "later\n");
}

TEST_F(QueuedOutput, LinesForAReaderThatHasGoneAreCounted) {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  close(std::exchange(ends_[0], -1));
  OutputQueue queue(ends_[1]);
  queue.write(lines(3), 0s);
  EXPECT_EQ(queue.lines_dropped(), 3);
  EXPECT_FALSE(queue.is_being_read(0s));
}

TEST_F(QueuedOutput, ATerminalThatIsNotReadDoesNotBlock) {
  const int master = posix_openpt(O_RDWR | O_NOCTTY);
  if (master < 0 || unlockpt(master) != 0) GTEST_SKIP() << "needs a pseudo-terminal";
  const int terminal = open(ptsname(master), O_WRONLY | O_NOCTTY);
  OutputQueue queue(terminal);
  queue.write(lines(100'000), 0s);
  queue.write("dropped\n", 2s);
  EXPECT_EQ(queue.lines_dropped(), 1);
  EXPECT_EQ(fcntl(terminal, F_GETFL) & O_NONBLOCK, 0) << "the shell shares this flag";
  close(terminal);
  close(master);
}

}  // namespace
}  // namespace gentity::test
