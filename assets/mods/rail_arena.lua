-- Elimination with railguns, in which each kill brings back one of the killer's team.

assert(mod.game == "arena", "rail arena is for OpenArena's rules")

mod.set("g_gametype", 22)
mod.set("g_instantgib", 1)

mod.game_type {
  number = 22,
  name = "railarena",
  title = "rail arena",
  base = "elimination",
  rounds = { winning_lead = 1 },

  -- A kill brings one of the killer's team back into the round.
  kill = function(victim, hit)
    if not (hit.attacker.is_living and hit.attacker.team ~= victim.team) then return end
    for _, mate in ipairs(match.ranked_players()) do
      if mate.team == hit.attacker.team and arena.is_eliminated(mate) then
        arena.respawn_quietly(mate)
        arena.lock_weapons(mate, false)
        return
      end
    end
  end,
}
