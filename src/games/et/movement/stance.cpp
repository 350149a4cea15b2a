#include "games/et/movement/stance.hpp"

namespace gentity::et {

void Stance::declare(Fields& fields) {
  fields.state("prone", prone);
  fields.state("crawling", crawling);
  fields.state("crouching", crouching);
  fields.state("on_ladder", on_ladder);
  fields.state("flailing", flailing);
  fields.state("flailed_in_air", flailed_in_air);
  fields.state("on_snow", on_snow);
  fields.state("lean", lean);
  fields.state("lean_sides", lean_sides);
  fields.state("stamina", stamina);
  fields.state("air_ms", air_ms);
  fields.state("next_jump", next_jump);
  fields.state("next_prone_change", next_prone_change);
  fields.state("bob", bob);
  fields.state("lying_down_left_ms", lying_down_left_ms);
  fields.state("limbs_stuck", limbs_stuck);
  fields.state("scoped_in_air_since", scoped_in_air_since);
  fields.state("activity", activity);
}

}  // namespace gentity::et
