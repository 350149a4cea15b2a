import { useState } from "preact/hooks";

import type { LivingEntity } from "../api/types";
import { useStore } from "../hooks";

/** W:ET's objectives yield only to some weapons. */
const means = {
  et: ["dynamite", "satchel", "hand_grenade", "air_strike", "submachine_gun", "knife"],
  arena: ["rocket", "grenade", "railgun", "machinegun", "gauntlet"],
};

export function EntityPokes({ entity }: { entity: LivingEntity }) {
  const store = useStore();
  const [amount, setAmount] = useState("400");
  const [chosen, setChosen] = useState<string>();
  const status = store.status.peek();
  if (!status?.pokes) return null;
  const poke = (kind: string, more = {}) =>
    void store.poke({ kind, entity: entity.entity, generation: entity.generation, ...more });
  const weapon = chosen ?? means[status.game][0];
  return (
    <div class="pokes">
      <button title="Fire it as a target" onClick={() => poke("use")}>
        Use
      </button>
      <button disabled={entity.look === "player" || entity.classname === "worldspawn"} onClick={() => poke("remove")}>
        Remove
      </button>
      <span class="joined" title={entity.damageable ? undefined : "It cannot be hurt now"}>
        <button disabled={!entity.damageable} onClick={() => poke("damage", { amount, means: weapon })}>
          Damage
        </button>
        <input
          aria-label="Amount of damage"
          inputMode="numeric"
          value={amount}
          onInput={(event) => setAmount(event.currentTarget.value)}
        />
        <select aria-label="Means of damage" value={weapon} onChange={(event) => setChosen(event.currentTarget.value)}>
          {means[status.game].map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </span>
    </div>
  );
}
