#include "nav/build.hpp"

#include <algorithm>
#include <deque>

#include "nav/prover.hpp"
#include "platform/worker_pool.hpp"

namespace gentity::nav {
namespace {

constexpr unsigned most_threads = 8;
/// Rims in one area and one block of this size are one job, which keeps few of their many alike jumps.
constexpr float job_block = 128;
constexpr int item_rounds = 2;

class Builder {
 public:
  Builder(const Survey& survey, unsigned threads) : survey_(survey), draft_(survey), pool_(threads) {
    for (unsigned i = 0; i < threads; ++i) provers_.emplace_back(draft_);
  }

  Graph build() && {
    plant(survey_.spawns, true);
    flood();
    for (int round = 0; round < item_rounds; ++round) {
      draft_.update_reached();
      run_jobs(survey_.items.size(),
               [&](Prover& prover, std::size_t i, Findings& found) { link_item(prover, survey_.items[i], found); });
      flood();
    }
    plant(survey_.seeds, false);
    flood();
    open_dead_ends();

    fill_gaps();
    draft_.update_areas();
    const Graph& sorted = draft_.sorted();
    run_jobs(survey_.gates.size(), [&](Prover& prover, std::size_t i, Findings& found) {
      if (survey_.gates[i].kind == GateKind::mover_switch) link_switch(prover, sorted, static_cast<GateId>(i), found);
    });
    Graph graph = std::move(draft_).finish();
    index_graph(graph);
    graph.landmarks = choose_landmarks(graph);
    return graph;
  }

 private:
  void run_jobs(std::size_t count, const std::function<void(Prover&, std::size_t, Findings&)>& job) {
    std::vector<Findings> results(count);
    pool_.run(count, [&](std::size_t index, unsigned worker) { job(provers_[worker], index, results[index]); });
    for (Findings& found : results) {
      for (Link& link : found.links) merge(std::move(link));
      rims_.insert(rims_.end(), found.rims.begin(), found.rims.end());
    }
  }

  void merge(Link link) {
    Edge& edge = link.edge;
    if (edge.to == no_id) edge.to = draft_.find(link.place);
    const bool is_elsewhere = edge.to != no_id && length(draft_.nodes()[edge.to].origin - link.place.origin) > 1;
    if (edge.to == no_id || (is_elsewhere && link.is_exact)) {
      if (draft_.is_full()) return;
      edge.to = draft_.add(link.place);
    } else if (is_elsewhere && edge.kind != EdgeKind::ride) {
      // Another job of the same batch has put a node near this link's end.
      if (edge.to != edge.from) doubtful_.push_back(std::move(link));
      return;
    }
    if (edge.kind == EdgeKind::climb) climbs_.push_back(static_cast<EdgeId>(draft_.edges().size()));
    draft_.add(std::move(link));
  }

  /// Makes nodes where players who appear at these points come down, whatever gate they come down on.
  void plant(std::span<const Vec3> points, bool are_spawns) {
    Prover& prover = provers_.front();
    for (const Vec3 point : points) {
      const Bounds column{point - Vec3{24, 24, deepest_fall}, point + Vec3{24, 24, 24}};
      std::vector<std::uint32_t> floors = survey_.gate_cells.find(column);
      std::erase_if(floors, [&](std::uint32_t id) {
        const Gate& gate = survey_.gates[id];
        return gate.kind != GateKind::solid || gate.fixed || !overlap(column, gate.bounds);
      });
      floors.push_back(no_gate);
      for (const std::uint32_t floor : floors) {
        prover.scene.show({static_cast<GateId>(floor), no_gate});
        const std::optional<Node> place = landing_from(prover, point);
        if (!place || draft_.is_full()) continue;
        const Node node = prover.settled(*place);
        const NodeId known = draft_.find(node);
        const NodeId id = known != no_id ? known : draft_.add(node);
        if (are_spawns) draft_.mark_spawn(id);
      }
    }
  }

  /// Walking is exhausted first, since it shows which jumps lead nowhere new.
  void flood() {
    while (walked_ < draft_.nodes().size() || !doubtful_.empty() || !rims_.empty() || !climbs_.empty()) {
      if (walked_ < draft_.nodes().size() || !doubtful_.empty()) {
        walk_once();
      } else if (!rims_.empty()) {
        leap_once();
      } else {
        const std::vector<EdgeId> climbs = std::exchange(climbs_, {});
        run_jobs(climbs.size(), [&](Prover& prover, std::size_t i, Findings& found) {
          link_descent(prover, draft_.edges()[climbs[i]], found);
        });
      }
    }
  }

  void open_dead_ends() {
    constexpr int largest_area = 48;
    draft_.update_areas();
    draft_.update_reached();
    const NodeSet leads_home = draft_.nodes_leading_home();
    std::vector<int> area_sizes(leads_home.size());
    for (NodeId id = 0; id < leads_home.size(); ++id) ++area_sizes[draft_.area_of(id)];
    std::vector<NodeId> dead_ends;
    for (NodeId id = 0; id < leads_home.size(); ++id) {
      if (draft_.is_reached(id) && !leads_home[id] && area_sizes[draft_.area_of(id)] <= largest_area)
        dead_ends.push_back(id);
    }
    run_jobs(dead_ends.size(), [&](Prover& prover, std::size_t i, Findings& found) {
      link_dead_end(prover, dead_ends[i], leads_home, found);
    });
  }

  void walk_once() {
    constexpr std::size_t in_a_job = 8;
    const std::size_t first = std::exchange(walked_, draft_.nodes().size());
    const std::vector<Link> doubtful = std::exchange(doubtful_, {});
    const std::size_t count = doubtful.size() + walked_ - first;
    run_jobs((count + in_a_job - 1) / in_a_job, [&](Prover& prover, std::size_t job, Findings& found) {
      found.links.reserve(in_a_job * compass.size());
      for (std::size_t i = job * in_a_job; i < std::min((job + 1) * in_a_job, count); ++i) {
        if (i < doubtful.size()) {
          relink(prover, doubtful[i], found);
        } else {
          link_neighbours(prover, static_cast<NodeId>(first + i - doubtful.size()), found);
        }
      }
    });
  }

  void fill_gaps() {
    const auto first = static_cast<NodeId>(draft_.nodes().size());
    run_jobs(survey_.gates.size(),
             [](Prover& prover, std::size_t i, Findings& found) { find_gaps(prover, static_cast<GateId>(i), found); });
    run_jobs(draft_.nodes().size() - first, [&](Prover& prover, std::size_t i, Findings& found) {
      link_gap(prover, static_cast<NodeId>(first + i), first, found);
    });
  }

  void leap_once() {
    draft_.update_areas();
    std::map<std::array<int, 4>, std::vector<Rim>> blocks;
    for (const Rim rim : std::exchange(rims_, {})) {
      const Vec3 block = draft_.nodes()[rim.node].origin * (1 / job_block);
      blocks[{static_cast<int>(draft_.area_of(rim.node)), to_int(std::floor(block.x)), to_int(std::floor(block.y)),
              to_int(std::floor(block.z))}]
          .push_back(rim);
    }
    std::vector<std::vector<Rim>> jobs;
    for (auto& [block, rims] : blocks) {
      // A jump straight off an edge is surer than one at a slant, so those get the first tries.
      std::ranges::sort(rims, {}, [](Rim rim) { return std::tuple(rim.direction % 2, rim.node, rim.direction); });
      jobs.push_back(std::move(rims));
    }
    run_jobs(jobs.size(), [&](Prover& prover, std::size_t i, Findings& found) { link_rims(prover, jobs[i], found); });
  }

  static std::optional<Node> landing_from(Prover& prover, Vec3 point) {
    for (const float rise : {9.0F, 1.0F, 25.0F, 48.0F}) {
      if (const auto place = prover.place_below(point + up(rise), deepest_fall)) return place;
    }
    // The point is over a slope or a pad, or partly in a wall.
    for (const Vec3 direction : compass) {
      if (const auto place = prover.place_below(point + direction * 24 + up(25), deepest_fall)) return place;
    }
    return std::nullopt;
  }

  static constexpr float deepest_fall = 4096;

  const Survey& survey_;
  Draft draft_;
  std::deque<Prover> provers_;  ///< One for each worker.
  WorkerPool pool_;

  // What is still to be done.
  std::size_t walked_ = 0;  ///< The nodes from this one on have no links to their neighbours yet.
  std::vector<Link> doubtful_;
  std::vector<Rim> rims_;
  std::vector<EdgeId> climbs_;
};

}  // namespace

Graph build_graph(const Survey& survey, unsigned threads) {
  return Builder(survey, thread_count(threads, most_threads)).build();
}

}  // namespace gentity::nav
