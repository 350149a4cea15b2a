// What is known about a level without playing it: its mesh, entity graph and findings. Each is computed on first use,
// on the thread that asks, so that the level's own thread never waits for it.
#pragma once

#include <mutex>

#include "replay/map_identity.hpp"
#include "tools/check/check.hpp"
#include "tools/check/entity_graph.hpp"
#include "tools/inspector/http.hpp"

namespace gentity::inspector {

class MapInfo {
 public:
  /// Copies the level's map, mods, settings and handles. The other members are safe on any thread.
  MapInfo(const Level& level, replay::MapOrigin origin, std::int64_t id);

  /// Differs between the `MapInfo`s of one inspector.
  [[nodiscard]] std::int64_t id() const { return id_; }
  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] const replay::MapOrigin& origin() const { return origin_; }
  [[nodiscard]] const LevelOptions& options() const { return options_; }

  [[nodiscard]] const HttpResponse& geometry() const;
  [[nodiscard]] const check::EntityGraph& wiring() const;
  [[nodiscard]] const check::Report& report() const;

  [[nodiscard]] std::string script_document() const;
  /// The checker's findings, and then what the level has reported in play.
  [[nodiscard]] std::string findings_document(std::span<const Diagnostic> in_play) const;

 private:
  template <class T>
  struct Lazy {
    const T& get(const auto& make) const {
      const std::scoped_lock lock(mutex);
      if (!value) value = make();
      return *value;
    }

    mutable std::mutex mutex;
    mutable std::optional<T> value;
  };

  /// The level's entity that was spawned from one of the map's.
  struct Spawned {
    Entity entity;
    std::string classname;
    std::string name;
  };

  /// A finding numbers its entity by its position in the map's file. This gives it the level's number and name instead.
  [[nodiscard]] std::string renumbered(std::string message, int map_entity) const;

  std::int64_t id_;
  replay::MapOrigin origin_;
  Map map_;
  std::map<int, Spawned> spawned_;  ///< By `MapEntity::index`.
  LevelOptions options_;
  Lazy<HttpResponse> geometry_;
  Lazy<check::EntityGraph> wiring_;
  Lazy<check::Report> report_;
};

}  // namespace gentity::inspector
