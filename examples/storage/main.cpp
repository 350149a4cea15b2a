// A mod that counts how often it has started, in the file that the command line names.
#include <gentity/gentity.hpp>
#include <gentity/hooks.hpp>
#include <gentity/storage_file.hpp>

#include <iostream>

using namespace gentity;

namespace {

void count_starts(Registry& registry) {
  registry.on<hook::Start>([](Level& level, hook::Start& /*event*/) {
    const int starts = std::stoi(storage_get(level, "counter", "starts").value_or("0")) + 1;
    storage_set(level, "counter", "starts", std::to_string(starts));
    std::cout << "This is start " << starts << '\n';
  });
}

}  // namespace

int main(int argc, char** argv) try {
  const std::shared_ptr<Storage> storage = open_storage(argc > 1 ? argv[1] : "counter.db");
  open_level(demo_map(), {.mods = {count_starts}, .storage = storage}).run(1s);
  storage->flush();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
