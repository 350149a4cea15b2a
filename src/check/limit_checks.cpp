// How near the map is to the stock game's fixed numbers. gentity itself has none of them.
#include <fmt/core.h>

#include "check/passes.hpp"
#include "check/words.hpp"
#include "game/level_state.hpp"
#include "game/map_data.hpp"

namespace gentity::check {
namespace {

using enum Severity;

/// Slots 1022 and 1023 mean the world and nothing.
constexpr std::size_t stock_slots = 1022;
constexpr std::size_t most_indices = 255;
/// A share of a limit that leaves too little for play.
constexpr double crowded = 0.9;

std::string in_words(const Usage& usage) {
  return fmt::format("{}: {}, where the stock game allows {}", usage.what, usage.used, usage.limit);
}

class LimitChecker {
 public:
  explicit LimitChecker(const Inspection& inspection)
      : survey_(inspection.survey), start_up_(inspection.start_up), findings_(inspection.findings) {}

  std::vector<Usage> check() && {
    if (survey_.has_map()) {
      count_slots();
      count_keys();
    }
    count_assets();
    survey_.is_et() ? count_et_classes() : count_for_arena_clients();
    return std::move(usage_);
  }

 private:
  /// `culprit` is the first that does not fit, or the greatest.
  void count(Usage usage, Severity beyond, const Thing* culprit = nullptr, std::string_view rule = "stock-limit") {
    const bool is_over = usage.used > usage.limit;
    const Complaint complaint{is_over ? beyond : warning, is_over ? rule : "near-limit", in_words(usage)};
    // Play adds to what has no culprit.
    if (culprit != nullptr && is_over) findings_.at(*culprit, {}, complaint);
    if (culprit == nullptr && static_cast<double>(usage.used) >= crowded * static_cast<double>(usage.limit)) {
      findings_.at_map(complaint);
    }
    usage_.push_back(std::move(usage));
  }

  void count_class(std::string what, std::initializer_list<std::string_view> classnames, std::size_t limit,
                   Severity beyond) {
    Things all;
    for (const Thing& thing : survey_.things) {
      if (thing.is(classnames) && !thing.left_out) all.push_back(&thing);
    }
    if (!all.empty()) count({std::move(what), all.size(), limit}, beyond, all[std::min(limit, all.size() - 1)]);
  }

  [[nodiscard]] std::size_t greatest(const std::function<std::size_t(const Level&)>& measure) const {
    std::size_t most = 0;
    for (const std::unique_ptr<Rehearsal>& each : start_up_.rehearsals) most = std::max(most, measure(each->level));
    return most;
  }

  void count_slots() {
    const std::size_t mark = greatest([](const Level& level) { return level.state().pool.mark(); });
    count({"entity slots, with the 64 of players", mark > stock_slots ? mark - 2 : mark, stock_slots}, error, nullptr,
          "too-many-entities");
  }

  void count_keys() {
    const auto count_each = [&](const std::string& what, std::size_t limit, const auto& measure) {
      Usage usage{what, 0, limit};
      for (const Thing& thing : survey_.things) {
        const std::size_t used = thing.created ? 0 : measure(thing.source->pairs);
        usage.used = std::max(usage.used, used);
        if (used <= limit) continue;
        findings_.at(thing, {}, {error, "stock-limit", in_words({what, used, limit})});
      }
      usage_.push_back(std::move(usage));
    };
    count_each("keys of one entity", 64, [](const std::vector<KeyValue>& pairs) { return pairs.size(); });
    count_each("bytes of one entity's keys", survey_.is_et() ? 2048 : 4096, [](const std::vector<KeyValue>& pairs) {
      std::size_t bytes = 0;
      for (const auto& [key, value] : pairs) bytes += key.size() + value.size() + 2;
      return bytes;
    });
  }

  /// The distinct words that these actions have at one position, added to `names`.
  std::size_t with_script(std::set<std::string> names, std::initializer_list<std::string_view> actions,
                          std::initializer_list<std::size_t> positions) const {
    for (const Routine& routine : survey_.routines) {
      for (const et::Action& action : routine.handler->actions) {
        if (!is_one_of(action.form().name, actions)) continue;
        for (const std::size_t position : positions) {
          if (position < action.words.size()) names.insert(action.words[position]);
        }
      }
    }
    return names.size();
  }

  [[nodiscard]] std::set<std::string> paths(AssetList Outbox::* list) const {
    std::vector<std::string> longest;
    for (const std::unique_ptr<Rehearsal>& each : start_up_.rehearsals) {
      const std::vector<std::string>& own = (each->level.state().outbox.*list).paths();
      if (own.size() > longest.size()) longest = own;
    }
    return {longest.begin(), longest.end()};
  }

  void count_assets() {
    count({"sounds", with_script(paths(&Outbox::sounds), {"playsound"}, {0}), most_indices}, error);
    count({"models", with_script(paths(&Outbox::models), {"changemodel"}, {0}), most_indices}, error);
  }

  void count_et_classes() {
    constexpr std::size_t most_shaders = 31;
    constexpr std::size_t most_attachments = 63;
    const auto count_fixed = [&](Usage usage) {
      if (usage.used > usage.limit) return count(std::move(usage), error);
      usage_.push_back(std::move(usage));
    };
    count_fixed({"shaders of remapshader", with_script({}, {"remapshader"}, {0, 1}), most_shaders});
    std::set<std::size_t> attaching;
    for (const Routine& routine : survey_.routines) {
      const auto attaches = [](const et::Action& action) { return action.form().name == "attachtotag"; };
      if (std::ranges::any_of(routine.handler->actions, attaches)) attaching.insert(routine.block);
    }
    std::size_t attached = 0;
    for (const std::size_t block : attaching) attached += std::max<std::size_t>(survey_.bearers(block).size(), 1);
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
    const auto brush_models = static_cast<std::size_t>(survey_.map.data().world().model_count() - 1);
    count({"brush entities", brush_models, most_indices}, error, &survey_.things.back());
    count({"bytes of configstrings", greatest(configstring_bytes), 16000}, error);
    count_class("locations", {"target_location"}, 63, warning);
    if (!survey_.is_compiled()) return;
    count({"entities in sight of one spawn point", greatest([&](const Level& level) { return most_in_sight(level); }),
           256},
          warning);
  }

  static std::size_t configstring_bytes(const Level& level) {
    const Outbox& outbox = level.state().outbox;
    std::size_t bytes = 1;
    for (const auto* texts : {&outbox.configstrings(), &outbox.models.paths(), &outbox.sounds.paths()}) {
      for (const std::string& text : *texts) bytes += text.empty() ? 0 : text.size() + 1;
    }
    return bytes;
  }

  [[nodiscard]] std::size_t most_in_sight(const Level& level) const {
    // As many as the stock game chooses among.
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
    for (const Thing& spot : survey_.things) {
      if (!is_spawn_point(spot.classname) || ++viewpoints > most_viewpoints) continue;
      const auto is_seen = [&](Vec3 place) { return level.state().space.in_sight(spot.position, place); };
      most = std::max<std::size_t>(most, std::ranges::count_if(sent, is_seen));
    }
    return most;
  }

  const Survey& survey_;
  const StartUp& start_up_;
  Findings& findings_;
  std::vector<Usage> usage_;
};

}  // namespace

std::vector<Usage> check_limits(const Inspection& inspection) { return LimitChecker(inspection).check(); }

}  // namespace gentity::check
