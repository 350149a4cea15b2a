// What a load client does with its keys: it runs, turns and jumps at random, and fires half of the time.
#pragma once

#include <utility>

#include "gentity/controller.hpp"
#include "gentity/random.hpp"

namespace gentity::load {

class RandomInput final : public Controller {
 public:
  explicit RandomInput(std::uint32_t seed) : random_(seed) {}

  Command next_command(const PlayerView& view) override {
    const Time now = view.time;
    if (now >= next_change_) change(now);
    keys_.angles[1] += static_cast<std::uint16_t>(turn_ * (now - std::exchange(last_, now)).count());
    return keys_;
  }

 private:
  int below(int end) { return random_.next() % end; }

  void change(Time now) {
    constexpr int machinegun = 2;
    next_change_ = now + Time(300 + below(1200));
    turn_ = below(61) - 30;
    keys_.angles[0] = static_cast<std::uint16_t>(below(4096) - 2048);
    keys_.forward = static_cast<std::int8_t>(below(5) == 0 ? -127 : 127);
    keys_.right = static_cast<std::int8_t>((below(3) - 1) * 127);
    keys_.up = static_cast<std::int8_t>(below(4) == 0 ? 127 : 0);
    keys_.buttons = below(2) == 0 ? button::attack : 0;
    keys_.weapon = machinegun;
  }

  Random random_;
  Command keys_;
  int turn_ = 0;  ///< In 1/65536 turns per millisecond.
  Time next_change_{};
  Time last_{};
};

}  // namespace gentity::load
