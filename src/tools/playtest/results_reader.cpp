// Reads a file of results. The sums and shares in it are passed over, since they follow from the matches.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "engine/content/report.hpp"
#include "platform/file.hpp"
#include "tools/playtest/results_file.hpp"

namespace gentity::playtest {
namespace {

using Json = nlohmann::json;

/// More than `most_matches` matches can have. The parser does not recurse, so this limits only its memory.
constexpr std::ptrdiff_t most_brackets = 8'000'000;
constexpr Count largest_count = 1'000'000'000'000;
constexpr double most_seconds = 1e11;
constexpr std::size_t longest_text = 65'536;
constexpr std::size_t most_floor_layers = 64;

class MemberReader {
 public:
  MemberReader(const Json& document, std::string_view file) : at_(&document), file_(file) {}

  void operator()(std::string_view name, auto& member) {
    group(name, [&] { read(member); });
  }
  void group(std::string_view name, const auto& read_members) {
    if (!at_->is_object()) fail("must be an object");
    const auto found = at_->find(name);
    if (found == at_->end()) fail(fmt::format("lacks \"{}\"", name));
    descend(*found, fmt::format(".{}", name), read_members);
  }
  void text_or_null(std::string_view name, std::string& text) {
    group(name, [&] {
      if (!at_->is_null()) read(text);
    });
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    refuse(file_, path_.empty() ? std::string(cause) : fmt::format("{} {}", path_, cause));
  }

  void descend(const Json& value, std::string_view step, const auto& visit) {
    const Json* const outer = std::exchange(at_, &value);
    const std::size_t length = path_.size();
    path_ += step;
    visit();
    path_.resize(length);
    at_ = outer;
  }

  void for_each_item(const auto& visit) {
    if (!at_->is_array()) fail("must be a list");
    for (std::size_t i = 0; i < at_->size(); ++i) descend((*at_)[i], fmt::format("[{}]", i), [&] { visit(i); });
  }

  void require_length(std::size_t length) const {
    if (!at_->is_array() || at_->size() != length) fail(fmt::format("must be a list of {} numbers", length));
  }

  [[nodiscard]] Count whole(Count low, Count high) const {
    const double number = at_->is_number() ? at_->get<double>() : 0.5;
    if (number != std::floor(number) || number < static_cast<double>(low) || number > static_cast<double>(high)) {
      fail(fmt::format("must be a whole number from {} to {}", low, high));
    }
    return static_cast<Count>(number);
  }
  [[nodiscard]] int coordinate(int farthest = farthest_coordinate) const {
    return static_cast<int>(whole(-farthest, farthest));
  }

  void read(std::string& text) const {
    if (!at_->is_string()) fail("must be a text");
    text = at_->get<std::string>();
    if (text.size() > longest_text) fail(fmt::format("is longer than {} bytes", longest_text));
  }
  void read(bool& flag) const {
    if (!at_->is_boolean()) fail("must be true or false");
    flag = at_->get<bool>();
  }
  void read(int& number) const { number = static_cast<int>(whole(INT32_MIN, INT32_MAX)); }
  void read(Count& number) const { number = whole(0, largest_count); }
  void read(Time& time) const {
    const double seconds = at_->is_number() ? at_->get<double>() : -1;
    if (seconds < 0 || seconds > most_seconds) fail(fmt::format("must be from 0 to {:.0f} seconds", most_seconds));
    time = Time(std::llround(seconds * 1000));
  }
  void read(Point& point) {
    require_length(point.size());
    for_each_item([&](std::size_t i) { point.at(i) = coordinate(); });
  }
  void read(CellCount& cell) {
    require_length(4);
    for_each_item([&](std::size_t i) {
      if (i >= 2) return read(cell.counts.at(i - 2));
      (i == 0 ? cell.x : cell.y) = coordinate(farthest_coordinate / cell_size);
    });
  }
  void read(std::vector<Outline>& outlines) {
    for_each_item([&](std::size_t /*i*/) {
      Outline& outline = outlines.emplace_back();
      for_each_item([&](std::size_t /*i*/) { outline.push_back(coordinate()); });
      if (outline.size() % 2 != 0 || outline.size() < 6) fail("must have an x and a y for three or more corners");
    });
  }

  template <class Row>
  void read(Table<Row>& table) {
    for_each_item([&](std::size_t /*i*/) {
      Row row;
      read(row);
      table.add(row);
    });
  }
  template <class Item>
  void read(std::vector<Item>& items) {
    for_each_item([&](std::size_t /*i*/) { read(items.emplace_back()); });
  }
  template <class Record>
    requires std::is_aggregate_v<Record>
  void read(Record& record) {
    Record::members(record, *this);
  }

  const Json* at_;
  std::string_view file_;
  std::string path_;  ///< As jq writes it, such as `.matches[3].seed`.
};

Json parse_results(std::string_view text, std::string_view file) {
  if (std::ranges::count_if(text, [](char c) { return c == '[' || c == '{'; }) > most_brackets) {
    refuse(file, fmt::format("has more than {} opening brackets", most_brackets));
  }
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    refuse(file, fmt::format("is not a whole file of playtest results: {}", cause.substr(cause.find(' ') + 1, 200)));
  }
}

void require_known_format(const Json& document, std::string_view file) {
  if (!document.contains("format") || document.at("format") != "gentity-playtest") {
    refuse(file, document.contains("stuck_seconds")
                     ? "is what --json prints, which has no heat maps; write the file with --results"
                     : "is not a file of playtest results; 'playtest --results' writes one");
  }
  int version = 0;
  MemberReader(document, file)("version", version);
  if (version != results_version) {
    refuse(file,
           fmt::format("has version {} of the format, and this gentity reads version {}", version, results_version));
  }
}

void require_consistency(const Results& results, std::string_view file) {
  const std::vector<MatchResult>& matches = results.matches;
  if (matches.empty() || matches.size() > most_matches) {
    refuse(file, fmt::format(".matches must have from 1 to {} matches", most_matches));
  }
  const std::size_t teams = results.setup.teams.size();
  if (teams != 0 && teams != 2) refuse(file, ".teams must have two teams or none");
  if (results.floor_plan.size() > most_floor_layers) {
    refuse(file, fmt::format(".floor_plan has more than {} layers", most_floor_layers));
  }
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (matches[i].seed < 0 || (i > 0 && matches[i].seed <= matches[i - 1].seed)) {
      refuse(file, fmt::format(".matches[{}].seed must be 0 or more, and above the seed before it", i));
    }
    if (matches[i].team_scores.size() != teams) {
      refuse(file, fmt::format(".matches[{}].team_scores must have a score for each team", i));
    }
  }
}

}  // namespace

Results read_results(std::string_view text, std::string_view file) {
  const Json document = parse_results(text, file);
  require_known_format(document, file);
  Results results;
  MemberReader reader(document, file);
  Setup::members(results.setup, reader);
  reader("view_arguments", results.view_arguments);
  Tallies::members(results.tallies, reader);
  reader("matches", results.matches);
  reader("death_cells", results.tallies.deaths);
  reader("traffic_cells", results.tallies.traffic);
  reader("floor_plan", results.floor_plan);
  reader("landmarks", results.landmarks);
  require_consistency(results, file);
  return results;
}

Results load_results(const std::filesystem::path& file) {
  return read_results(read_file(file, most_results_bytes), file == "-" ? "standard input" : file.string());
}

}  // namespace gentity::playtest
