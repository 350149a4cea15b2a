// The places that want a look: spawn kills, items that nobody takes, and where bots stick.
#include <algorithm>

#include "engine/core/text.hpp"
#include "tools/playtest/play_observer.hpp"
#include "tools/playtest/report/map_picture.hpp"
#include "tools/playtest/stuck_meter.hpp"

namespace gentity::playtest {
namespace {

constexpr std::size_t most_places = 10;
constexpr std::size_t most_items_marked = 60;
/// Spawn points or items that are this near to each other along each axis share a row.
constexpr int group_reach = 256;
/// A view opens this long before a bot gets stuck.
constexpr Time lead_in = 3s;

/// A table whose rows are numbered on the map.
class MarkedTable {
 public:
  explicit MarkedTable(const Page& page) : page_(page) {}

  void add(const Point& origin, std::string_view tooltip, const Html& cells, const Html& line_below = {}) {
    // Earlier rows matter more, so they are drawn last.
    markers_ = numbered_marker(page_, origin, ++count_, tooltip) + markers_;
    rows_ += html("<tr><td><span class=\"number\">{}</span></td><td><code>{}</code></td>{}</tr>\n", count_,
                  point_text(origin), cells);
    if (!line_below.markup.empty())
      rows_ += html("<tr class=\"below\"><td></td><td colspan=\"9\">{}</td></tr>\n", line_below);
  }

  [[nodiscard]] std::size_t size() const { return count_; }

  [[nodiscard]] Html with_map(const Version& version, std::string_view lead,
                              std::initializer_list<std::string_view> headings) const {
    return html("<div class=\"marked\">{}<div><p class=\"verdict\">{}</p>\n{}</div></div>\n",
                map_picture(page_, version, lead, {}, markers_), lead, table(headings, rows_));
  }

 private:
  const Page& page_;
  std::size_t count_ = 0;
  Html markers_;
  Html rows_;
};

bool are_neighbours(const Point& a, const Point& b) {
  return std::ranges::equal(a, b, [](int first, int second) { return std::abs(first - second) <= group_reach; });
}

/// The groups with the most spawn kills, each at its worst point.
std::vector<SpawnUse> worst_spawn_groups(const Table<SpawnUse>& spawns) {
  std::vector<SpawnUse> groups;
  for (const SpawnUse& spawn : largest_first(spawns.rows(), &SpawnUse::spawn_kills)) {
    const auto group = std::ranges::find_if(groups, [&](const SpawnUse& other) {
      return other.team == spawn.team && are_neighbours(spawn.origin, other.origin);
    });
    if (group != groups.end()) {
      group->add(spawn);
    } else if (spawn.spawn_kills > 0 && groups.size() < 10 * most_places) {
      groups.push_back(spawn);
    }
  }
  groups = largest_first(std::move(groups), &SpawnUse::spawn_kills);
  groups.resize(std::min(groups.size(), most_places));
  return groups;
}

Html spawn_kills_of(const Page& page, const Version& version) {
  MarkedTable marked(page);
  for (const SpawnUse& group : worst_spawn_groups(version.results.tallies.spawns)) {
    const std::string share = percent_text(ratio(group.spawn_kills, group.spawns));
    marked.add(group.origin, fmt::format("{} of the lives that begin here end in a spawn kill", share),
               html(R"(<td>{}</td><td class="n">{}</td><td class="n">{}</td><td class="n">{}</td>)",
                    group.team.empty() ? "any" : group.team, group.spawns, group.spawn_kills, share));
  }
  if (marked.size() == 0) return nothing_found("No bot was killed at a spawn.");
  const Figures& sum = version.sum;
  return marked.with_map(version,
                         fmt::format("{} of {}, or {}.", sum.spawn_kills, count_text(sum.kills, "kill", "kills"),
                                     percent_text(ratio(sum.spawn_kills, sum.kills))),
                         {"", "Spawn point", "Team", "#Lives", "#Spawn kills", "#Share"});
}

/// Neighbours share a row, since their markers would hide each other.
MarkedTable untaken_items(const Page& page, const std::vector<ItemUse>& items) {
  std::vector<std::vector<ItemUse>> groups;
  for (const ItemUse& item : items) {
    if (item.pickups > 0) continue;
    const auto group = std::ranges::find_if(
        groups, [&](const auto& other) { return are_neighbours(item.origin, other.front().origin); });
    if (group != groups.end()) {
      group->push_back(item);
    } else if (groups.size() < most_items_marked) {
      groups.push_back({item});
    }
  }
  MarkedTable marked(page);
  for (const std::vector<ItemUse>& group : groups) {
    std::map<std::string_view, int> counts;
    for (const ItemUse& item : group) ++counts[item.classname];
    std::vector<std::string> names;
    names.reserve(counts.size());
    for (const auto& [name, count] : counts)
      names.push_back(count == 1 ? std::string(name) : fmt::format("{} {}", count, name));
    marked.add(group.front().origin, joined(names, ", "), html("<td>{}</td>", joined(names, ", ")));
  }
  return marked;
}

Html items_of(const Page& page, const Version& version) {
  std::vector<ItemUse> items = version.results.tallies.items.rows();
  if (items.empty()) return nothing_found("The map has no items.");
  std::ranges::sort(items, {}, [](const ItemUse& item) { return std::tie(item.pickups, item.classname, item.entity); });
  const MarkedTable marked = untaken_items(page, items);
  Html all;
  for (const ItemUse& item : items) {
    all += html("<tr><td><code>{}</code></td><td>{}</td><td class=\"n\">{}</td><td class=\"n\">{:.2f}</td></tr>\n",
                point_text(item.origin), item.classname, item.entity, ratio(item.pickups, version.matches()));
  }
  const std::string lead = fmt::format("Nobody took {} of {}.", std::ranges::count(items, 0, &ItemUse::pickups),
                                       count_text(std::ssize(items), "item", "items"));
  return (marked.size() == 0 ? nothing_found("Every item was taken at least once.")
                             : marked.with_map(version, lead, {"", "Place", "Items there"})) +
         html("<details><summary>All items, the least taken first</summary>\n{}</details>\n",
              table({"Place", "Item", "#Entity", "#Taken in a match"}, all));
}

Html time_account(const BotTime& time) {
  Html rows;
  const auto add = [&](std::string_view name, Time part, std::optional<Time> still = {}) {
    rows +=
        html("<tr><td>{}</td><td class=\"n\">{}</td><td class=\"n\">{}</td><td class=\"n\">{}</td></tr>\n", name,
             part / 1s, percent_text(ratio(part, time.total)), still ? percent_text(ratio(*still, time.total)) : "");
  };
  add("Stuck", time.stuck, time.stuck);
  add("Dead or wounded", time.dead);
  add("Not free to move", time.not_free);
  add("Fighting", time.fighting, time.fighting_still);
  add("Working", time.working, time.working_still);
  add("Guarding", time.guarding, time.guarding_still);
  add("All else", time.total - time.stuck - time.dead - time.not_free - time.fighting - time.working - time.guarding,
      time.between_still);
  return html(
      "<details><summary>The time that this measure leaves out</summary>\n{}<p class=\"about\">For {} of the time, a "
      "bot "
      "claimed to fight, work or guard and the level did not bear it out. That time has no excuse.</p></details>\n",
      table({"", "#Seconds", "#Share", "#In one place"}, rows), percent_text(ratio(time.contradicted, time.total)));
}

Html stuck_places_of(const Page& page, const Version& version) {
  MarkedTable marked(page);
  const std::vector<StuckPlace> places = largest_first(version.results.tallies.stuck_places.rows(), &StuckPlace::total);
  for (const StuckPlace& place : std::span(places).first(std::min(places.size(), most_places))) {
    marked.add(place.origin, fmt::format("stuck for {} s", place.total / 1s),
               html(R"(<td class="n">{}</td><td class="n">{}</td><td>{}, {}</td>)", place.total / 1s, place.times,
                    place.bot, place.doing),
               command(view_command(version.results, place.seed, std::max(place.began - lead_in, 0ms))));
  }
  const BotTime& time = version.sum.time;
  const std::string lead = fmt::format("{} of the bots' time, at {}.", percent_text(ratio(time.stuck, time.total)),
                                       count_text(std::ssize(places), "place", "places"));
  return (places.empty() ? nothing_found("No bot was stuck.")
                         : marked.with_map(version, lead, {"", "Place", "#Seconds", "#Times", "The longest"})) +
         time_account(time);
}

}  // namespace

Html spawn_section(const Page& page) {
  return section(
      "spawns", "Spawn kills",
      fmt::format("Kills by an enemy in the first {} s of a life, counted from the end of any spawn protection. "
                  "They are listed by where the victim spawned, with neighbouring points together.",
                  spawn_kill_time / 1s),
      page.columns([&](const Version& version) { return spawn_kills_of(page, version); }));
}

Html items_section(const Page& page) {
  return section("items", "Items that nobody takes",
                 "An item may be out of the way, not worth the trip, or behind a jump that bots cannot make.",
                 page.columns([&](const Version& version) { return items_of(page, version); }));
}

Html stuck_section(const Page& page) {
  return section(
      "stuck", "Where bots stick",
      fmt::format("A bot is stuck if it is alive, free to move, and not fighting, working or guarding, and yet stays "
                  "within {} units for {} s. The fault may be the map's or the bot's: the command shows it happen.",
                  stuck_radius, stuck_time / 1s),
      page.columns([&](const Version& version) { return stuck_places_of(page, version); }));
}

}  // namespace gentity::playtest
