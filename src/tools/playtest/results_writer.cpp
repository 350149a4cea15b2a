// Writes results as JSON.
#include "tools/playtest/results_file.hpp"
#include "tools/playtest/statistics.hpp"

namespace gentity::playtest {
namespace {

class MemberWriter {
 public:
  explicit MemberWriter(JsonWriter& json) : json_(json) {}

  void operator()(std::string_view name, const auto& member) {
    json_.key(name);
    write(member);
  }
  void group(std::string_view name, const auto& write_members) {
    json_.key(name).begin_object();
    write_members();
    json_.end_object();
  }
  void text_or_null(std::string_view name, const std::string& text) {
    text.empty() ? json_.key(name).raw("null") : json_.member(name, text);
  }

 private:
  void write(const std::string& text) { json_.value(text); }
  void write(bool flag) { json_.raw(flag ? "true" : "false"); }
  void write(int number) { json_.value(number); }
  void write(Count number) { json_.value(number); }
  void write(Time time) { json_.value(static_cast<double>(time.count()) / 1000); }
  void write(const Point& point) { json_.value(point); }
  void write(const CellCount& cell) {
    json_.value(std::array<Count, 4>{cell.x, cell.y, cell.counts[0], cell.counts[1]});
  }

  template <class Row>
  void write(const Table<Row>& table) {
    write(table.rows());
  }
  template <class Item>
  void write(const std::vector<Item>& items) {
    json_.begin_array();
    for (const Item& item : items) write(item);
    json_.end_array();
  }
  template <class Record>
  void write(const Record& record) {
    json_.begin_object();
    Record::members(record, *this);
    json_.end_object();
  }

  JsonWriter& json_;
};

void write_wins(JsonWriter& json, const Results& results) {
  const auto rounded = [](double share) { return std::round(share * 10'000) / 10'000; };
  json.key("wins").begin_array();
  for (const SideWins& side : wins_by_side(results)) {
    json.begin_object().member("side", side.side);
    if (side.skill != 0) json.member("skill", side.skill);
    json.member("wins", side.wins).member("share", rounded(side.share.value));
    json.member("low", rounded(side.share.low)).member("high", rounded(side.share.high)).end_object();
  }
  json.end_array();
}

void write_objectives(JsonWriter& json, const Results& results) {
  MemberWriter writer(json);
  json.key("objectives").begin_array();
  for (const MilestoneTimes& milestone : milestone_times(results)) {
    json.begin_object().member("name", milestone.name).member("matches", milestone.times.size());
    writer("median_seconds", median(milestone.times));
    writer("announcement", milestone.is_announcement);
    json.end_object();
  }
  json.end_array();
}

}  // namespace

void write_summary_members(JsonWriter& json, const Results& results) {
  MemberWriter writer(json);
  Setup::members(results.setup, writer);
  writer("view_arguments", results.view_arguments);
  write_wins(json, results);
  const Figures sum = totals(results);
  Figures::members(sum, writer);
  write_objectives(json, results);
  Tallies::members(results.tallies, writer);
  writer("matches", results.matches);
}

std::string results_file(const Results& results) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("format", "gentity-playtest").member("version", results_version);
  write_summary_members(json, results);
  MemberWriter writer(json);
  writer("death_cells", results.tallies.deaths);
  writer("traffic_cells", results.tallies.traffic);
  writer("floor_plan", results.floor_plan);
  writer("landmarks", results.landmarks);
  json.end_object();
  return text + '\n';
}

}  // namespace gentity::playtest
