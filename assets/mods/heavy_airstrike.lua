-- W:ET: a heavier air strike, which a team can call only about once a minute.
mod.tune_weapon("air_strike", {
  passes = 2, skilled_passes = 3,
  bombs = 16, bomb_spacing = 100, bomb_interval = 60,
  splash_damage = 600, splash_radius = 450,
  planes = 1, most_strikes = 1,
})
