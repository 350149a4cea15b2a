#include "engine/core/part_store.hpp"

#include <utility>

namespace gentity {

using detail::PartHeader;

PartStore::PartStore(const Definitions& definitions, detail::RecordTable& records)
    : definitions_(definitions), records_(records) {
  part_blocks_.reserve(definitions.part_count());
  part_blocks_.emplace_back(sizeof(PartHeader));
  for (std::size_t type = 1; type < definitions.part_count(); ++type) {
    part_blocks_.emplace_back(sizeof(PartHeader) + definitions.part_at(type).size);
  }
}

PartStore::~PartStore() { recycle(); }

void* PartStore::add(detail::Record& record, std::uint16_t type) {
  const PartType& part_type = definitions_.part_at(type);
  auto* header =
      new (part_blocks_[type].take()) PartHeader{record.parts, static_cast<std::uint32_t>(part_type.name.hash), type};
  part_type.construct(header->part(), part_type.schema);
  record.parts = header;
  if (is_world(record)) {
    PartHeader*& filed = records_.world_parts[header->name_hash % records_.world_parts.size()];
    if (filed == nullptr || filed->name_hash == header->name_hash) filed = header;
  }
  return header->part();
}

NetState& PartStore::add_net(detail::Record& record) {
  static_assert(std::is_trivially_destructible_v<NetState>);
  record.net = new (net_blocks_.take()) NetState;
  return *record.net;
}

void PartStore::retire(detail::Record& record) {
  if (is_world(record)) records_.world_parts = {};
  if (record.parts != nullptr) retired_parts_.push_back(std::exchange(record.parts, nullptr));
  if (record.net != nullptr) retired_nets_.push_back(std::exchange(record.net, nullptr));
}

void PartStore::recycle_retired() {
  for (PartHeader* first : retired_parts_) {
    for (PartHeader* header = first; header != nullptr; header = header->next) {
      definitions_.part_at(header->type).destroy(header->part());
      part_blocks_[header->type].give_back(header);
    }
  }
  retired_parts_.clear();
  for (NetState* net : retired_nets_) net_blocks_.give_back(net);
  retired_nets_.clear();
}

void* PartStore::Blocks::take() {
  if (spare_.empty()) {
    const std::size_t count = std::size_t{4} << std::min<std::size_t>(slabs_.size(), 8);
    PartHeader* slab = slabs_.emplace_back(count * headers_per_block_).data();
    // The last block is pushed first, so that blocks are taken in the order of their addresses.
    for (std::size_t block = count; block-- > 0;) spare_.push_back(slab + block * headers_per_block_);
  }
  void* block = spare_.back();
  spare_.pop_back();
  return block;
}

}  // namespace gentity
