#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <bit>
#include <map>
#include <random>

#include "engine/collision/space.hpp"
#include "plain_models.hpp"
#include "shapes.hpp"

namespace gentity::test {
namespace {

/// Draws a whole scene from one seed. Most numbers are round, so that ties and exact contacts are common.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  unsigned below(unsigned limit) { return engine_() % limit; }

  float coordinate(unsigned reach) {
    const float round = 8 * static_cast<float>(below(reach / 4 + 1)) - static_cast<float>(reach);
    return below(4) == 0 ? round + static_cast<float>(below(512)) / 64 : round;
  }

  Vec3 point(unsigned reach) { return {coordinate(reach), coordinate(reach), coordinate(reach)}; }

  Bounds box(unsigned reach, unsigned size) {
    const Vec3 corner = point(reach);
    return {corner, corner + abs(point(below(20) == 0 ? 4 * size : size))};
  }

  Sweep sweep(bool with_rays) {
    const Vec3 start = point(256);
    const Vec3 move = below(8) == 0 ? Vec3{} : point(below(2) == 0 ? 32 : 512);
    return {start, start + move, with_rays && below(2) == 0 ? Bounds{} : player_box,
            below(2) == 0 ? mask::shot : mask::player_solid};
  }

  Shapes scene(unsigned brushes, unsigned patches) {
    Shapes shapes;
    for (SurfaceFlags flags = 0; flags < brushes; ++flags) {
      const Bounds bounds = box(256, 96);
      std::vector<Plane> cuts(below(2) == 0 ? 0 : below(14));
      for (Plane& cut : cuts) {
        cut.normal = normalized(point(64));
        cut.dist = dot(cut.normal, center(bounds)) + static_cast<float>(below(32));
      }
      shapes.brush(bounds, below(4) == 0 ? contents::player_clip : contents::solid, flags, cuts);
    }
    for (SurfaceFlags flags = 0; flags < patches; ++flags) {
      const Vec3 corner = point(256);
      const std::array curve{corner, corner + point(128), corner + point(128)};
      shapes.patch(curve, point(128), flags);
    }
    return shapes;
  }

 private:
  std::mt19937 engine_;
};

/// Runs a property on scenes of growing size. A failure shrinks to the smallest size that shows it.
void check(unsigned largest, void (*property)(Dice& dice, unsigned size)) {
  EXPECT_TRUE(rc::check([&] {
    Dice dice(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>())));
    property(dice, *rc::gen::inRange(1U, largest));
  }));
}

void require(bool holds) { RC_ASSERT(holds); }

bool same_outcome(const Trace& a, const Trace& b) {
  return a.fraction == b.fraction && a.plane.normal == b.plane.normal && a.surface_flags == b.surface_flags &&
         a.contents == b.contents && a.start_solid == b.start_solid && a.all_solid == b.all_solid;
}

auto bits_of(const Trace& trace) {
  const auto [normal, dist] = trace.plane;
  return std::bit_cast<std::array<std::uint32_t, 8>>(
      std::array{trace.fraction, trace.end.x, trace.end.y, trace.end.z, normal.x, normal.y, normal.z, dist});
}

TEST(Properties, TheTreeFindsWhatTestingEverySolidDoes) {
  check(200, [](Dice& dice, unsigned size) {
    const bool with_rays = dice.below(2) == 0;
    Shapes shapes = dice.scene(size, with_rays ? 0 : size / 8);
    // The grid covers these bounds, but must serve what lies outside them too.
    shapes.geometry.models[0].bounds = dice.box(256, 512);
    const CollisionWorld world = shapes.world();
    const PlainWorld plain(shapes.geometry);
    for (int i = 0; i < 100; ++i) {
      const Sweep sweep = dice.sweep(with_rays);
      require(same_outcome(world.trace(sweep), plain.trace(sweep)));
      if (!with_rays) continue;
      const bool is_in_solid = plain.trace({sweep.start, sweep.start}).all_solid;
      require(is_in_solid == (world.point_contents(sweep.start, mask::solid) != 0));
    }
  });
}

TEST(Properties, AskingForLiquidsAloneFindsThoseAmongAllContents) {
  check(40, [](Dice& dice, unsigned size) {
    constexpr std::array kinds{contents::water, contents::lava | contents::detail, contents::slime, contents::solid};
    Shapes shapes;
    std::vector<Bounds> boxes(size);
    for (Bounds& box : boxes) shapes.brush(box = dice.box(512, 128), kinds[dice.below(kinds.size())]);
    shapes.geometry.models[0].bounds = dice.box(512, 1024);
    const CollisionWorld world = shapes.world();
    for (const Bounds& box : boxes) {
      for (const Vec3 point : {box.mins, box.maxs, center(box), box.mins + dice.point(16), dice.point(512)}) {
        require(world.point_contents(point, mask::liquid) == (world.point_contents(point) & mask::liquid));
      }
    }
  });
}

TEST(Properties, VectorAndPortableSearchesGiveTheSameBits) {
  check(200, [](Dice& dice, unsigned size) {
    const Shapes shapes = dice.scene(size, size / 4);
    const GameKind game = dice.below(2) == 0 ? GameKind::arena : GameKind::et;
    const CollisionWorld fast(shapes.geometry, game);
    const CollisionWorld portable(shapes.geometry, game, InstructionSet::portable);
    for (int i = 0; i < 200; ++i) {
      const Sweep sweep = dice.sweep(true);
      const Trace first = fast.trace(sweep);
      const Trace second = portable.trace(sweep);
      require(same_outcome(first, second) && bits_of(first) == bits_of(second));
      require(fast.point_contents(sweep.start) == portable.point_contents(sweep.start));
    }
  });
}

TEST(Properties, TheIndexFindsWhatAScanDoes) {
  check(1200, [](Dice& dice, unsigned size) {
    BoxIndex index(grown({}, 256));
    std::map<std::uint32_t, Bounds> boxes;
    for (unsigned step = 0; step < 3 * size; ++step) {
      const std::uint32_t id = dice.below(size);
      if (dice.below(5) == 0) {
        index.remove(id);
        boxes.erase(id);
      } else {
        const bool nudge = boxes.contains(id) && dice.below(2) == 0;
        const Bounds box = nudge ? boxes[id] + dice.point(8) : dice.box(dice.below(4) == 0 ? 0 : 512, 64);
        index.put(id, boxes[id] = box);
      }
      require(index.empty() == boxes.empty());
      if (step % 32 != 0) continue;

      const Bounds box = dice.box(512, 512);
      std::vector<std::uint32_t> found;
      index.find(box, found);
      std::ranges::sort(found);
      std::vector<std::uint32_t> expected;
      for (const auto& [other, bounds] : boxes) {
        if (overlap(box, bounds)) expected.push_back(other);
      }
      require(found == expected);
    }
  });
}

/// Entities linked, moved and unlinked at random, both in a space and in the engine's kind of lists.
struct Crowd {
  Crowd(Dice& dice, unsigned size) : states(size) {
    constexpr std::array kinds{contents::body, contents::body, contents::corpse, contents::trigger, Contents{}};
    for (unsigned step = 0; step < 2 * size; ++step) {
      const Entity entity{dice.below(size), 1};
      SharedState& state = states[entity.slot];
      cells.unlink(entity);
      if (dice.below(6) == 0) {
        space.unlink(entity, state);
        continue;
      }
      state.origin = dice.point(320);
      state.box = dice.box(16, 48);
      state.contents = kinds[dice.below(kinds.size())];
      space.link(entity, state, 0);
      cells.link(entity, state.link);
    }
  }

  static Shapes bare_world() {
    Shapes shapes;
    shapes.geometry.models[0].bounds = {{-383, -255, -255}, {383, 255, 255}};
    return shapes;
  }

  /// Each entity in turn, in the order of a query over the whole move.
  [[nodiscard]] Trace plain_trace(const Sweep& sweep) const {
    std::vector<Entity> near;
    cells.query(grown(merged(sweep.box + sweep.start, sweep.box + sweep.end), 1), sweep.mask, near);
    Trace result;
    for (const Entity entity : near) {
      const SharedState& state = states[entity.slot];
      Shapes shapes;
      std::vector<BrushSide>& sides = shapes.brush(state.box, contents::body).geometry.sides;
      for (std::size_t side = 0; side < sides.size(); side += 2) std::swap(sides[side], sides[side + 1]);
      const Trace own = PlainWorld(shapes.geometry)
                            .trace({sweep.start - state.origin, sweep.end - state.origin, sweep.box, sweep.mask});
      const bool start_solid = result.start_solid || own.start_solid;
      if (own.fraction < result.fraction) {
        result = own;
        result.entity = entity;
      }
      result.start_solid = start_solid;
      result.all_solid = own.all_solid;
      if (own.all_solid) break;
    }
    return result;
  }

  CollisionWorld world = bare_world().world();
  CollisionSpace space{world};
  PlainCells cells{world.model_bounds(0)};
  std::vector<SharedState> states;
};

TEST(Properties, QueriesListEntitiesAsTheCellListsDoEvenAfterARestore) {
  check(600, [](Dice& dice, unsigned size) {
    const Crowd crowd(dice, size);
    CollisionSpace restored(crowd.world);
    for (std::uint32_t slot = size; slot-- > 0;) restored.reindex({slot, 1}, crowd.states[slot]);
    for (int i = 0; i < 20; ++i) {
      const Bounds box = dice.box(320, 320);
      const Contents wanted = dice.below(2) == 0 ? mask::all : contents::trigger;
      std::vector<Entity> expected;
      crowd.cells.query(box, wanted, expected);
      for (const CollisionSpace* space : {&crowd.space, &std::as_const(restored)}) {
        std::vector<Entity> found;
        space->query(box, {wanted}, found);
        require(found == expected && space->any(box, {wanted}) == !expected.empty());
      }
    }
  });
}

TEST(Properties, TracesMeetEntitiesAsTestingThemInOrderDoes) {
  check(800, [](Dice& dice, unsigned size) {
    const Crowd crowd(dice, size);
    for (int i = 0; i < 40; ++i) {
      const Sweep sweep = dice.sweep(true);
      const Trace trace = crowd.space.trace(sweep);
      const Trace expected = crowd.plain_trace(sweep);
      require(same_outcome(trace, expected) && trace.entity == expected.entity);
    }
  });
}

}  // namespace
}  // namespace gentity::test
