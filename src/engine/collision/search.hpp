// Finds the solids that a probe meets. Which of them decides the trace is left to `trace_resolver.hpp`.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/collision/prepared_sweep.hpp"
#include "engine/collision/solid_grid.hpp"
#include "engine/collision/solids.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

/// What one solid does to a probe. It has no initializers, so that an empty list of them costs nothing.
struct SolidContact {
  enum class Kind : std::uint8_t {
    hit,
    leaves,  ///< Starts inside and gets out. Its fraction is 1.
    stays,   ///< Starts and ends inside. Its fraction is 0.
  };

  float fraction;
  /// The hit counts only if nothing tested before it has stopped the probe short of this. For a ray at a facet that is
  /// where it crosses the surface; otherwise it is the fraction.
  float crossing;
  std::uint32_t solid;
  std::uint32_t side;
  Kind kind;

  // `TraceResolver` fills these in: at what fraction, and in what order, the engine would test the solid.
  float reached_at;
  std::uint64_t rank;
};

/// A list of contacts. It allocates only for the rare probe that meets a crowd of solids.
class SolidContacts {
 public:
  SolidContacts() {}  // Not defaulted: that would let `SolidContacts{}` clear the whole array.

  void add(SolidContact::Kind kind, std::uint32_t solid, std::uint32_t side, float fraction, float crossing) {
    // Field by field: copying a whole one would have to wait for its parts to be stored.
    SolidContact& contact = count_ < few_.size() ? few_[count_] : spill();
    contact.fraction = fraction;
    contact.crossing = crossing;
    contact.solid = solid;
    contact.side = side;
    contact.kind = kind;
    ++count_;
  }

  void add_holder(std::uint32_t solid, bool stays) {
    const float fraction = stays ? 0 : 1;
    add(stays ? SolidContact::Kind::stays : SolidContact::Kind::leaves, solid, 0, fraction, fraction);
  }

  void clear() { count_ = 0; }
  [[nodiscard]] std::span<SolidContact> all() { return {count_ <= few_.size() ? few_.data() : many_.data(), count_}; }

 private:
  [[gnu::noinline]] SolidContact& spill() {
    if (count_ == few_.size()) many_.assign(few_.begin(), few_.end());
    return many_.emplace_back();
  }

  std::size_t count_ = 0;
  std::array<SolidContact, 64> few_;
  std::vector<SolidContact> many_;
};

/// Up to this length on each axis, plain overlap with the swept box finds solids sooner than following the line does.
inline constexpr float longest_short_move = 128;

/// The solids of one model.
struct ModelSolids {
  const SideBlock* blocks = nullptr;
  const TreeNode* nodes = nullptr;
  std::uint32_t root = 0;
  const SolidGrid* grid = nullptr;  ///< Only the world has one.
};

/// The searches, as compiled for one game, shape and instruction set.
struct SearchFunctions {
  using Function = void (*)(const ModelSolids& scope, const PreparedSweep& probe, SolidContacts& contacts);

  /// Both find every solid that could decide a move, whatever the order of testing. They differ only in speed.
  Function short_move;
  Function long_move;
  /// Finds every solid that a stationary box is in.
  Function stationary;
  /// Finds every brush that holds the probe's start.
  Function point;
};

enum class SweptShape : std::uint8_t { box, capsule };

SearchFunctions portable_search(GameKind game, SweptShape shape);
/// The AVX2 searches if the processor has AVX2, else the portable ones.
SearchFunctions fastest_search(GameKind game, SweptShape shape);

}  // namespace gentity
