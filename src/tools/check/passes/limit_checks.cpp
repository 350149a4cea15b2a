// Checks the map against the stock game's fixed limits. gentity itself has none of them.
#include <fmt/core.h>

#include "engine/collision/space.hpp"
#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "tools/check/passes/passes.hpp"
#include "tools/check/strings.hpp"

namespace gentity::check {
namespace {

/// The stock game reserves slots 1022 and 1023 for the world and for no entity.
constexpr std::size_t stock_slots = world_entity.slot;
constexpr std::size_t most_indices = 255;
/// Using this share of a limit leaves too little room for play.
constexpr double near_limit_share = 0.9;

std::string describe_usage(const LimitUsage& usage) {
  return fmt::format("{}: {}, where the stock game allows {}", usage.what, usage.used, usage.limit);
}

class LimitChecker {
 public:
  explicit LimitChecker(const CheckContext& context)
      : index_(context.index), dry_runs_(context.dry_runs), findings_(context.findings) {}

  std::vector<LimitUsage> check() && {
    if (index_.has_map()) {
      count_slots();
      count_keys();
    }
    count_assets();
    index_.is_et() ? count_et_classes() : count_for_arena_clients();
    return std::move(usage_);
  }

 private:
  /// Records a usage, and reports an excess with the severity `beyond`. `culprit` is the entity to report it at.
  void count(LimitUsage usage, Severity beyond, const MapEntityInfo* culprit = nullptr,
             std::string_view rule = "stock-limit") {
    const bool is_over = usage.used > usage.limit;
    const Diagnostic finding =
        stops_start(make_finding(is_over ? beyond : warning, is_over ? rule : "near-limit", describe_usage(usage)));
    // A count with no culprit grows during play, so it is reported already when it is near the limit.
    if (culprit != nullptr && is_over) findings_.at(*culprit, {}, finding);
    if (culprit == nullptr && static_cast<double>(usage.used) >= near_limit_share * static_cast<double>(usage.limit)) {
      findings_.at_map(finding);
    }
    usage_.push_back(std::move(usage));
  }

  void count_class(std::string what, std::initializer_list<std::string_view> classnames, std::size_t limit,
                   Severity beyond) {
    MapEntityList all;
    for (const MapEntityInfo& entity : index_.entities) {
      if (entity.is(classnames) && !entity.excluded) all.push_back(&entity);
    }
    if (!all.empty()) count({std::move(what), all.size(), limit}, beyond, all[std::min(limit, all.size() - 1)]);
  }

  [[nodiscard]] std::size_t greatest(const std::function<std::size_t(const Level&)>& measure) const {
    std::size_t most = 0;
    for (const std::unique_ptr<DryRun>& each : dry_runs_.runs) most = std::max(most, measure(each->level));
    return most;
  }

  void count_slots() {
    const std::size_t mark = greatest([](const Level& level) { return slots_used(level); });
    count({"entity slots, with the 64 of players", mark > stock_slots ? mark - 2 : mark, stock_slots}, error, nullptr,
          "too-many-entities");
  }

  void count_keys() {
    const auto count_each = [&](const std::string& what, std::size_t limit, const auto& measure) {
      LimitUsage usage{what, 0, limit};
      for (const MapEntityInfo& entity : index_.entities) {
        const std::size_t used = entity.created ? 0 : measure(entity.source->pairs);
        usage.used = std::max(usage.used, used);
        if (used <= limit) continue;
        findings_.at(entity, {}, stops_start(make_finding(error, "stock-limit", describe_usage({what, used, limit}))));
      }
      usage_.push_back(std::move(usage));
    };
    count_each("keys of one entity", 64, [](const std::vector<KeyValue>& pairs) { return pairs.size(); });
    count_each("bytes of one entity's keys", index_.is_et() ? 2048 : 4096, [](const std::vector<KeyValue>& pairs) {
      std::size_t bytes = 0;
      for (const auto& [key, value] : pairs) bytes += key.size() + value.size() + 2;
      return bytes;
    });
  }

  /// Counts the distinct names in `names` and in these arguments of these actions.
  std::size_t count_with_script(std::set<std::string> names, std::initializer_list<std::string_view> actions,
                                std::initializer_list<std::size_t> positions) const {
    for (const HandlerInfo& handler : index_.handlers) {
      for (const et::ScriptAction& action : handler.source->actions) {
        if (!is_one_of(action.definition().name, actions)) continue;
        for (const std::size_t position : positions) {
          if (position < action.words.size()) names.insert(action.words[position]);
        }
      }
    }
    return names.size();
  }

  [[nodiscard]] std::set<std::string> paths(AssetList Outbox::* list) const {
    std::vector<std::string> longest;
    for (const std::unique_ptr<DryRun>& each : dry_runs_.runs) {
      const std::vector<std::string>& own = (outbox_of(each->level).*list).paths();
      if (own.size() > longest.size()) longest = own;
    }
    return {longest.begin(), longest.end()};
  }

  void count_assets() {
    count({"sounds", count_with_script(paths(&Outbox::sounds), {"playsound"}, {0}), most_indices}, error);
    count({"models", count_with_script(paths(&Outbox::models), {"changemodel"}, {0}), most_indices}, error);
  }

  void count_et_classes() {
    constexpr std::size_t most_shaders = 31;
    constexpr std::size_t most_attachments = 63;
    const auto count_fixed = [&](LimitUsage usage) {
      if (usage.used > usage.limit) return count(std::move(usage), error);
      usage_.push_back(std::move(usage));
    };
    count_fixed({"shaders of remapshader", count_with_script({}, {"remapshader"}, {0, 1}), most_shaders});
    std::set<std::size_t> attaching;
    for (const HandlerInfo& handler : index_.handlers) {
      const auto attaches = [](const et::ScriptAction& action) { return action.definition().name == "attachtotag"; };
      if (std::ranges::any_of(handler.source->actions, attaches)) attaching.insert(handler.block);
    }
    std::size_t attached = 0;
    for (const std::size_t block : attaching)
      attached += std::max<std::size_t>(index_.entities_with_block(block).size(), 1);
    count_fixed({"tag attachments", attached, most_attachments});

    count_class("objective triggers", {"trigger_objective_info"}, 18, error);
    count_class("spawn areas", {"team_WOLF_objective"}, 16, error);
    count_class("limbo cameras", {"info_limbo_camera"}, 32, error);
    count_class("spline nodes", {"info_train_spline_main"}, 512, error);
    count_class("pieces of debris", {"func_debris"}, 256, error);
    count_class("named points", {"path_corner_2", "info_train_spline_control"}, 512, warning);
    count_class("brush models for stages", {"func_brushmodel"}, 128, warning);
  }

  void count_for_arena_clients() {
    const auto brush_models = static_cast<std::size_t>(index_.map.data().world().model_count() - 1);
    count({"brush entities", brush_models, most_indices}, error, &index_.entities.back());
    count({"bytes of configstrings", greatest(configstring_bytes), 16000}, error);
    count_class("locations", {"target_location"}, 63, warning);
    if (!index_.is_compiled()) return;
    count({"entities in sight of one spawn point", greatest([&](const Level& level) { return most_in_sight(level); }),
           256},
          warning);
  }

  static std::size_t configstring_bytes(const Level& level) {
    const Outbox& outbox = outbox_of(level);
    std::size_t bytes = 1;
    for (const auto* texts : {&outbox.configstrings(), &outbox.models.paths(), &outbox.sounds.paths()}) {
      for (const std::string& text : *texts) bytes += text.empty() ? 0 : text.size() + 1;
    }
    return bytes;
  }

  [[nodiscard]] std::size_t most_in_sight(const Level& level) const {
    // The stock game chooses among at most this many spawn points.
    constexpr std::size_t most_viewpoints = 128;
    std::vector<Vec3> sent;
    for (const Entity entity : level.entities()) {
      const SharedState& shared = level.shared(entity);
      if (shared.link.linked && level.find_net(entity) != nullptr &&
          (shared.server_flags & server_flag::no_client) == 0) {
        sent.push_back(center(shared.link.bounds));
      }
    }
    std::size_t most = 0;
    std::size_t viewpoints = 0;
    for (const MapEntityInfo& spot : index_.entities) {
      if (!is_spawn_point(spot.classname) || ++viewpoints > most_viewpoints) continue;
      const auto is_seen = [&](Vec3 place) { return space_of(level).in_sight(spot.position, place); };
      most = std::max<std::size_t>(most, std::ranges::count_if(sent, is_seen));
    }
    return most;
  }

  const MapIndex& index_;
  const DryRunSet& dry_runs_;
  FindingCollector& findings_;
  std::vector<LimitUsage> usage_;
};

}  // namespace

std::vector<LimitUsage> check_limits(const CheckContext& context) { return LimitChecker(context).check(); }

}  // namespace gentity::check
