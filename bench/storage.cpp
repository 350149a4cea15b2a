// What storage adds to a frame, and how long a full one takes to open.
#include <fmt/core.h>

#include "app/frame_timer.hpp"
#include "gentity/gentity.hpp"
#include "gentity/storage_file.hpp"
#include "support/outside.hpp"

namespace {

using namespace gentity;
using Clock = std::chrono::steady_clock;

constexpr int frames = 5000;

/// In each frame the mod reads and rewrites the records of 16 players.
void time_frames(std::string_view name, std::shared_ptr<Storage> storage) {
  const LuaMod mod{"records.lua", R"(mod.on("frame", function()
    for player = 1, 16 do
      local record = storage.get("player/" .. player) or { name = "Player " .. player, frames = 0 }
      record.frames = record.frames + 1
      storage.set("player/" .. player, record)
    end
  end))"};
  Level level = open_level(demo_map(), {.lua_mods = {mod}, .storage = std::move(storage)});
  FrameTimer timer;
  for (int frame = 0; frame < frames; ++frame) {
    timer.start();
    level.frame();
    timer.stop();
  }
  fmt::print("{:10} {:8.1f} us mean {:8.1f} us p99  {}\n", name, timer.mean_us(), timer.p99_us(),
             storage_get(level, mod.name, "player/1").value());
}

void time_opening(const std::string& file) {
  Storage::Changes full;
  for (std::size_t key = 0; key < storage_limits::bytes_of_mod / 128; ++key) {
    full[{"full", fmt::format("{:032}", key)}] = std::string(32, 'x');
  }
  open_storage(file)->commit(full);
  const Clock::time_point began = Clock::now();
  const std::shared_ptr<Storage> storage = open_storage(file);
  fmt::print("opening {} entries: {} ms\n", storage->entries("full").size(), (Clock::now() - began) / 1ms);
}

}  // namespace

int main() try {
  const test::ScratchFolder folder;
  time_frames("in memory", nullptr);
  time_frames("in a file", open_storage(folder.file("frames.db")));
  time_opening(folder.file("full.db"));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
