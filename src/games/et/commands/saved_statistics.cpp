// A player's statistics as text, which a server takes from one level to the next.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/commands/statistics.hpp"

namespace gentity::et {
namespace {

/// Writes each number, and the length of each list. Fractions are dropped.
class StatisticsWriter final : public Fields {
 public:
  std::string text;

 private:
  void write(std::int64_t number) {
    text += fmt::format("{}{}", text.empty() ? "" : " ", std::max<std::int64_t>(number, 0));
  }
  void value(const Field& /*field*/, Value member) override {
    if (auto* const* whole = std::get_if<std::int64_t*>(&member)) write(**whole);
    if (auto* const* fraction = std::get_if<float*>(&member)) write(to_int(**fraction));
  }
  bool enter(const Field& /*field*/) override { return true; }
  void leave() override {}
  std::size_t list_size(std::size_t current) override {
    write(static_cast<std::int64_t>(current));
    return current;
  }
};

/// A number that is missing reads as 0.
class StatisticsReader final : public Fields {
 public:
  explicit StatisticsReader(std::string_view text) : text_(text) {}

 private:
  int read() {
    const std::string_view word = text_.substr(0, text_.find(' '));
    text_.remove_prefix(std::min(word.size() + 1, text_.size()));
    return std::max(leading_int(word), 0);
  }
  void value(const Field& /*field*/, Value member) override {
    if (auto* const* whole = std::get_if<std::int64_t*>(&member)) **whole = read();
    if (auto* const* fraction = std::get_if<float*>(&member)) **fraction = static_cast<float>(read());
  }
  bool enter(const Field& /*field*/) override { return true; }
  void leave() override {}
  std::size_t list_size(std::size_t /*current*/) override { return std::min(read(), stats_slots); }

  std::string_view text_;
};

}  // namespace

std::string saved_statistics(const Level& level, Entity player) {
  const auto* counted = level.find<Statistics>(player);
  Statistics copy = counted != nullptr ? *counted : Statistics{};
  StatisticsWriter writer;
  copy.declare(writer);
  return writer.text;
}

void restore_statistics(Level& level, Entity player, std::string_view text) {
  StatisticsReader reader(text);
  statistics_of(level, player).declare(reader);
}

}  // namespace gentity::et
