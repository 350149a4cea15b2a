#include "nav/graph_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "engine/core/save_format.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/make_level.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/settings.hpp"
#include "engine/level/version.hpp"
#include "nav/build.hpp"
#include "nav/graph_file.hpp"

namespace gentity::nav {
namespace {

constexpr std::size_t most_recipes = 64;
constexpr std::size_t most_graphs_in_memory = 4;

/// The gravity for which the level's jump pads were aimed. They keep their aim when `g_gravity` changes.
float pad_gravity(const Level& level) {
  const float gravity = settings_of(level).gravity;
  if (level.map().game() != GameKind::arena) return gravity;
  for (const Entity pad : level.entities_in(space_of(level).world().model_bounds(0), contents::trigger)) {
    const NetState* net = level.find_net(pad);
    if (net == nullptr || net->type != EntityType::push_trigger || net->origin2.z <= 0) continue;
    const std::vector<Entity> targets = level.named(level.target(pad));
    if (targets.size() != 1) continue;
    const float rise = level.shared(targets.front()).origin.z - center(level.shared(pad).link.bounds).z;
    const float aimed_for = net->origin2.z * net->origin2.z / (2 * rise);
    return !(rise > 0) || std::fabs(aimed_for - gravity) < 0.5F ? gravity : std::round(aimed_for);
  }
  return gravity;
}

/// What a level's survey depends on.
struct Recipe {
  Recipe(const Level& level, Travellers travellers)
      : map_hash(level.map().data().hash),
        edition(level.map().edition()),
        movement(movement_of(level, travellers)),
        gravity(pad_gravity(level)),
        game_type(given_setting(level, "g_gametype")) {
    for (const LuaMod& mod : lua_mods_of(level)) lua_sources.push_back(mod.source);
    if (!cpp_mods_of(level).empty()) definitions = shared_definitions_of(level);
  }

  [[nodiscard]] std::vector<KeyValue> settings() const {
    std::vector<KeyValue> all{{"g_gravity", fmt::format("{}", gravity)}};
    if (game_type) all.push_back({"g_gametype", *game_type});
    return all;
  }

  friend bool operator==(const Recipe& a, const Recipe& b) {
    return a.map_hash == b.map_hash && a.edition == b.edition && a.movement == b.movement && a.gravity == b.gravity &&
           a.game_type == b.game_type && a.lua_sources == b.lua_sources && !a.definitions.owner_before(b.definitions) &&
           !b.definitions.owner_before(a.definitions);
  }

  std::uint64_t map_hash;
  Edition edition;
  Movement movement;
  float gravity;
  std::optional<std::string> game_type;
  std::vector<std::string> lua_sources;
  std::weak_ptr<const Definitions> definitions;  ///< C++ mods cannot be compared, so each level with some is its own.
};

/// The survey holds all that the entities, the script, the edition, the mods and the settings mean for the graph. So a
/// change to those that moves nothing keeps the key.
std::uint64_t key_of(const Map& map, Survey& survey) {
  std::uint64_t geometry = map.data().content().hash;
  std::array versions{simulation_version, graph_version};
  SaveWriter writer(SaveWriter::Keep::hash_only);
  writer.state("geometry", geometry);
  writer.state("versions", versions);
  writer.state("survey", survey);
  return writer.hash();
}

class GraphCache {
 public:
  static GraphCache& of(const Map& map) {
    const LoadedMap& loaded = *map.data().loaded;
    std::call_once(loaded.graph_cache_made, [&] { loaded.graph_cache = std::make_shared<GraphCache>(); });
    return *static_cast<GraphCache*>(loaded.graph_cache.get());
  }

  void set_folder(const std::filesystem::path& folder) {
    const std::scoped_lock lock(mutex_);
    folder_ = folder;
  }

  std::filesystem::path folder() {
    const std::scoped_lock lock(mutex_);
    return folder_;
  }

  std::shared_ptr<const Graph> find(const Recipe& recipe) {
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(keys_, recipe, &std::pair<Recipe, std::uint64_t>::first);
    return known != keys_.end() ? with_key(known->second) : nullptr;
  }

  std::shared_ptr<const Graph> get(const Level& level, Travellers travellers) {
    const Recipe recipe(level, travellers);
    if (auto graph = find(recipe)) return graph;
    const std::scoped_lock building(build_mutex_);
    if (auto graph = find(recipe)) return graph;
    // A mod of the level that is being surveyed has asked for a route.
    if (is_surveying_) return std::make_shared<const Graph>(build_graph(empty_survey(level.map(), recipe.movement), 1));

    Survey survey = survey_of(level, recipe);
    const std::uint64_t key = key_of(level.map(), survey);
    std::unique_lock lock(mutex_);
    std::shared_ptr<const Graph> graph = with_key(key);
    if (!graph) {
      const std::filesystem::path folder = folder_;
      lock.unlock();
      graph = std::make_shared<const Graph>(read_or_build(folder, key, survey));
      lock.lock();
      graphs_.push_front(graph);
      if (graphs_.size() > most_graphs_in_memory) graphs_.pop_back();
    }
    keys_.emplace_front(recipe, key);
    if (keys_.size() > most_recipes) keys_.pop_back();
    return graph;
  }

 private:
  /// The graph moves to the front, so that the one that was unused for longest is dropped.
  std::shared_ptr<const Graph> with_key(std::uint64_t key) {
    const auto graph = std::ranges::find_if(graphs_, [&](const auto& each) { return each->key == key; });
    if (graph == graphs_.end()) return nullptr;
    std::rotate(graphs_.begin(), graph, graph + 1);
    return graphs_.front();
  }

  Survey survey_of(const Level& level, const Recipe& recipe) {
    is_surveying_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> reset(&is_surveying_, [](bool* flag) { *flag = false; });
    Level fresh = make_level_like(level, recipe.settings());
    return take_survey(fresh, recipe.movement);
  }

  static Graph read_or_build(const std::filesystem::path& folder, std::uint64_t key, const Survey& survey) {
    if (std::optional<Graph> cached = folder.empty() ? std::nullopt : read_cached_graph(folder, key, survey))
      return std::move(*cached);
    Graph graph = build_graph(survey);
    graph.key = key;
    if (!folder.empty()) write_cached_graph(folder, graph);
    return graph;
  }

  std::recursive_mutex build_mutex_;  ///< Guards `is_surveying_`, and keeps two threads from building the same graph.
  bool is_surveying_ = false;
  std::mutex mutex_;  ///< Guards the rest, and is never held for long.
  std::filesystem::path folder_;
  std::deque<std::pair<Recipe, std::uint64_t>> keys_;
  std::deque<std::shared_ptr<const Graph>> graphs_;
};

/// A graph traces the map's geometry, so a pointer that leaves the cache keeps the map alive too.
std::shared_ptr<const Graph> with_map(const Map& map, std::shared_ptr<const Graph> graph) {
  if (!graph) return nullptr;
  const Graph* plain = graph.get();
  using Owners = std::pair<std::shared_ptr<const LoadedMap>, std::shared_ptr<const Graph>>;
  return {std::make_shared<const Owners>(map.data().loaded, std::move(graph)), plain};
}

}  // namespace

std::shared_ptr<const Graph> graph_for(const Level& level, Travellers travellers) {
  return with_map(level.map(), GraphCache::of(level.map()).get(level, travellers));
}

std::shared_ptr<const Graph> graph_if_built(const Level& level) {
  return with_map(level.map(), GraphCache::of(level.map()).find(Recipe(level, Travellers::people)));
}

void cache_graphs_in(const Map& map, const std::filesystem::path& folder) { GraphCache::of(map).set_folder(folder); }

std::filesystem::path cache_folder_of(const Map& map) { return GraphCache::of(map).folder(); }

}  // namespace gentity::nav
