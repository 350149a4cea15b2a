-- W:ET: each team may arm an eleventh landmine, and a full charge bar lays three where it laid two.
mod.tune_weapon("landmine", { team_limit = 11, charge = 0.33, skilled_charge = 0.25 })

mod.on("deed", function(kind, player, subject)
  if kind == "plant" and player and subject.classname == "landmine" then
    player:tell(("Mines left: %d"):format(weapons.mines_left(player.team)))
  end
end)
