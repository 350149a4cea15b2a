// gentity with one more class. Every command knows it: run, check, serve, view and the rest.
#include <gentity/cli.hpp>

using namespace gentity;

struct Metronome {
  static constexpr std::string_view part_name = "metronome";
  int period_ms = 1000;

  void declare(Fields& fields) { fields.key("period", period_ms, "Milliseconds between two ticks."); }
};

void wind(Level& level, Entity self) { level.think(self, Time(level.get<Metronome>(self).period_ms)); }

void tick(Level& level, Entity self) {
  wind(level, self);
  level.fire_targets(self, self);
}

void metronomes(Registry& registry) {
  registry.add({.name = "misc_metronome",
                .help = "Fires its targets at a steady beat.",
                .parts = {part<Metronome>},
                .spawn = wind,
                .think = tick});
}

int main(int argc, char** argv) { return run_command_line(argc, argv, {metronomes}); }
