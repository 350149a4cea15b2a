// The memory of entities' networked and private parts. A part never moves.
#pragma once

#include <memory>
#include <vector>

#include "engine/core/definitions.hpp"

namespace gentity {

class PartStore {
 public:
  /// It keeps `records.world_parts` up to date.
  PartStore(const Definitions& definitions, detail::RecordTable& records);
  PartStore(const PartStore&) = delete;
  PartStore& operator=(const PartStore&) = delete;
  /// The owner must first `retire` every live record.
  ~PartStore();

  /// Gives the record a new part, with its default values.
  void* add(detail::Record& record, std::uint16_t type);
  NetState& add_net(detail::Record& record);

  /// Detaches the record's parts. They stay readable until `recycle`, since callbacks further up the stack may still
  /// hold them.
  void retire(detail::Record& record);
  void recycle() {
    if (!retired_parts_.empty() || !retired_nets_.empty()) recycle_retired();
  }

 private:
  /// An allocator of equal blocks, cut from slabs that double in size.
  class Blocks {
   public:
    explicit Blocks(std::size_t bytes) : headers_per_block_((bytes - 1) / sizeof(detail::PartHeader) + 1) {}

    void* take();
    void give_back(void* block) { spare_.push_back(block); }

   private:
    std::size_t headers_per_block_;
    std::vector<std::vector<detail::PartHeader>> slabs_;
    std::vector<void*> spare_;
  };

  [[nodiscard]] bool is_world(const detail::Record& record) const { return &record == &records_[world_entity.slot]; }
  void recycle_retired();

  const Definitions& definitions_;
  detail::RecordTable& records_;
  std::vector<Blocks> part_blocks_;  ///< By the index of the part's type.
  Blocks net_blocks_{sizeof(NetState)};
  std::vector<detail::PartHeader*> retired_parts_;  ///< The first part of each retired record's list.
  std::vector<NetState*> retired_nets_;
};

}  // namespace gentity
