#include "replay/checkpoint.hpp"

#include "replay/bytes.hpp"

namespace gentity::replay {

std::uint64_t Checkpoint::hash() const {
  const std::size_t start = save.size() - std::min(save.size(), sizeof(std::uint64_t));
  return ByteReader(std::string_view(save).substr(start)).plain<std::uint64_t>();
}

Chunk pack(const Checkpoint& checkpoint, const RecordingPosition& position) {
  std::string bytes;
  put_number(bytes, checkpoint.causes.size());
  for (const auto& [slot, ids] : checkpoint.causes) {
    for (const std::uint64_t number : {std::uint64_t{slot}, ids.think, ids.motion, ids.script}) {
      put_number(bytes, number);
    }
  }
  put_text(bytes, checkpoint.save);
  return pack(ChunkKind::checkpoint, position, bytes);
}

Checkpoint read_checkpoint(std::string_view bytes) {
  ByteReader reader(bytes);
  Checkpoint checkpoint;
  for (std::uint64_t left = reader.number(); left > 0; --left) {
    auto& [slot, ids] = checkpoint.causes.emplace_back();
    slot = static_cast<std::uint32_t>(reader.number());
    for (std::uint64_t* id : {&ids.think, &ids.motion, &ids.script}) *id = reader.number();
  }
  checkpoint.save = reader.text();
  return checkpoint;
}

}  // namespace gentity::replay
