#include "net/demo/demo.hpp"

#include <bitset>

#include "engine/content/report.hpp"
#include "engine/content/store.hpp"
#include "net/demo/demo_cursor.hpp"

namespace gentity::net {
namespace {

/// A seek starts from a copy of the cursor. There are about so many, however long the demo is.
constexpr std::size_t most_bookmarks = 64;
constexpr std::size_t fewest_frames_between_bookmarks = 200;
constexpr std::size_t most_events = 200'000;
constexpr int intermission_move_type = static_cast<int>(MoveType::intermission);

constexpr auto kinds_of_commands =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"cpm", "announce"},
                                                                  {"chat", "chat"},
                                                                  {"tchat", "chat"},
                                                                  {"cp", "message"},
                                                                  {"print", "message"},
                                                                  {"map_restart", "restart"}});

template <class Dialect>
class DemoOf final : public Demo {
 public:
  DemoOf(std::string bytes, std::string_view file_name) : bytes_(std::move(bytes)) {
    q3::DemoRecords read = q3::read_demo_records(bytes_, Dialect::format.longest_message, most_messages + 1);
    if (read.records.size() > most_messages) refuse(file_name, fmt::format("has over {} messages", most_messages));
    records_ = std::move(read.records);
    survey();
    std::string why = cursor_.why_it_ended();
    if (why.empty() && !read.is_whole) why = "the file is cut off or damaged";
    if (summary_.times.empty()) {
      refuse(file_name, fmt::format("is no demo of protocol {}, or holds no snapshot{}", Dialect::format.protocol,
                                    why.empty() ? "" : ": " + why));
    }
    if (!why.empty()) summary_.left_out = fmt::format("Only the first part of the demo is shown: {}.", why);
    cursor_ = bookmarks_.front();
  }

  [[nodiscard]] const DemoSummary& summary() const override { return summary_; }

  DemoFrame frame(std::size_t index) override {
    index = std::min(index, summary_.times.size() - 1);
    const Cursor& bookmark = bookmarks_.at(index / frames_between_bookmarks_);
    if (cursor_.frames() > index + 1 || cursor_.frames() < bookmark.frames()) cursor_ = bookmark;
    while (cursor_.frames() <= index && cursor_.advance(records_)) continue;
    return cursor_.frame();
  }

 private:
  using Cursor = DemoCursor<Dialect>;
  using Field = Dialect::Field;

  void survey() {
    frames_between_bookmarks_ = std::max(fewest_frames_between_bookmarks, records_.size() / most_bookmarks);
    std::bitset<q3::no_number + 1> used;
    for (std::vector<std::vector<std::string>> commands; cursor_.advance(records_, &commands); commands.clear()) {
      if (summary_.times.size() % frames_between_bookmarks_ == 0) bookmarks_.push_back(cursor_);
      const auto& snapshot = cursor_.snapshot();
      summary_.times.emplace_back(snapshot.time);
      for (const std::vector<std::string>& words : commands) note_command(words);
      note_snapshot(snapshot);
      used.set(snapshot.player.get(Dialect::PlayerField::client) % max_clients);
      for (const auto& entity : snapshot.entities) used.set(entity.number);
    }
    if (bookmarks_.empty()) return;
    summary_.map = bookmarks_.front().info(q3::configstring::server_info, "mapname");
    for (int number = 0; number <= q3::no_number; ++number) {
      if (used[number]) summary_.numbers.push_back(number);
    }
  }

  void note(DemoEvent event) {
    event.frame = summary_.times.size() - 1;
    if (summary_.events.size() < most_events) summary_.events.push_back(std::move(event));
  }

  void note_command(const std::vector<std::string>& words) {
    for (const auto& [verb, kind] : kinds_of_commands) {
      if (verb == words[0]) note({.kind = kind, .text = words.size() > 1 ? plain_demo_text(words[1]) : ""});
    }
  }

  void note_snapshot(const Dialect::Snapshot& snapshot) {
    std::bitset<q3::no_number + 1> obituaries;
    for (const auto& entity : snapshot.entities) {
      const int victim = entity.get(Field::other);
      const int killer = entity.get(Field::other2);
      if (entity.get(Field::type) != Dialect::first_event_type + Dialect::obituary || victim >= max_clients) continue;
      obituaries.set(entity.number);
      if (last_obituaries_[entity.number]) continue;
      const bool has_killer = killer < max_clients && killer != victim;
      note({.kind = "die",
            .text = fmt::format("means {}{}", entity.get(Field::event_parameter),
                                has_killer ? ", by " + cursor_.name_of(killer) : ""),
            .client = victim,
            .name = cursor_.name_of(victim)});
    }
    last_obituaries_ = obituaries;
    const bool has_ended = snapshot.player.get(Dialect::PlayerField::move_type) == intermission_move_type;
    if (!std::exchange(had_ended_, has_ended) && has_ended) note({.kind = "round_end"});
  }

  std::string bytes_;
  std::vector<q3::DemoRecord> records_;  ///< They point into `bytes_`.
  DemoSummary summary_{.game = Dialect::game};
  Cursor cursor_;
  std::vector<Cursor> bookmarks_;
  std::size_t frames_between_bookmarks_ = 0;

  // During the survey.
  std::bitset<q3::no_number + 1> last_obituaries_;
  bool had_ended_ = false;
};

}  // namespace

std::optional<GameKind> Demo::game_of(const std::filesystem::path& file) {
  std::string name = game_path(file.filename().string());
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  if (name.ends_with(fmt::format(".dm_{}", et::protocol))) return GameKind::et;
  if (name.ends_with(fmt::format(".dm_{}", oa::protocol))) return GameKind::arena;
  return std::nullopt;
}

std::unique_ptr<Demo> Demo::open(std::string bytes, GameKind game, std::string_view file_name) {
  if (game == GameKind::et) return std::make_unique<DemoOf<LegacyDialect>>(std::move(bytes), file_name);
  return std::make_unique<DemoOf<ArenaDialect>>(std::move(bytes), file_name);
}

}  // namespace gentity::net
