#include "replay/checkpoint.hpp"

#include "replay/bytes.hpp"

namespace gentity::replay {

std::uint64_t Checkpoint::hash() const {
  const std::size_t start = save.size() - std::min(save.size(), sizeof(std::uint64_t));
  return ByteReader(std::string_view(save).substr(start)).plain<std::uint64_t>();
}

Chunk pack(const Checkpoint& checkpoint, const Position& position) {
  std::string bytes;
  put_number(bytes, checkpoint.lua_mods ? checkpoint.lua_mods->size() + 1 : 0);
  for (const LuaMod& mod : checkpoint.lua_mods.value_or(std::vector<LuaMod>())) {
    put_text(bytes, mod.name);
    put_text(bytes, mod.source);
  }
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
  constexpr std::uint64_t most_mods = 10'000;
  ByteReader reader(bytes);
  Checkpoint checkpoint;
  if (const std::uint64_t count = reader.number(); count > 0) {
    if (count > most_mods) malformed();
    for (LuaMod& mod : checkpoint.lua_mods.emplace(count - 1)) {
      mod.name = reader.text();
      mod.source = reader.text();
    }
  }
  for (std::uint64_t left = reader.number(); left > 0; --left) {
    auto& [slot, ids] = checkpoint.causes.emplace_back();
    slot = static_cast<std::uint32_t>(reader.number());
    for (std::uint64_t* id : {&ids.think, &ids.motion, &ids.script}) *id = reader.number();
  }
  checkpoint.save = reader.text();
  return checkpoint;
}

bool are_same(std::span<const LuaMod> first, std::span<const LuaMod> second) {
  return std::ranges::equal(first, second,
                            [](const LuaMod& a, const LuaMod& b) { return a.name == b.name && a.source == b.source; });
}

}  // namespace gentity::replay
